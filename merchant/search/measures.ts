import type { Attributes } from '../../domain/merchants/catalog';

const MEASURE = /^(\d{1,9}(?:\.\d+)?) ?([a-z]{1,6})$/i;

/** Each spelling, with the unit that it is compared in and how many of it make one. */
const UNITS = new Map(
  (
    [
      ['gb', { mb: 1024, gb: 1, tb: 1 / 1024 }],
      ['kg', { g: 1000, gm: 1000, gms: 1000, kg: 1, kgs: 1 }],
      ['l', { ml: 1000, l: 1, ltr: 1, litre: 1, litres: 1 }],
      ['cm', { mm: 10, cm: 1, m: 1 / 100 }],
      ['inch', { in: 1, inch: 1, inches: 1 }],
      ...['w', 'v', 'mah', 'hz', 'ghz', 'mp'].map((unit) => [unit, { [unit]: 1 }] as const),
    ] as const
  ).flatMap(([unit, spellings]) =>
    Object.entries<number>(spellings).map(([spelling, perUnit]) => [spelling, { unit, perUnit }] as const),
  ),
);

/** The attributes, with a number for each that is a measure: `storage: "1 TB"` adds `storage_gb: 1024`. */
export function withMeasures(attributes: Attributes): Attributes {
  const measures = Object.entries(attributes).flatMap(([name, value]) => {
    const [, amount, spelling = ''] = (typeof value === 'string' && MEASURE.exec(value)) || [];
    const known = UNITS.get(spelling.toLowerCase());
    if (!known) return [];
    const inUnit = Number((Number(amount) / known.perUnit).toPrecision(12));
    return [[name.endsWith(`_${known.unit}`) ? name : `${name}_${known.unit}`, inUnit] as const];
  });
  return measures.length > 0 ? { ...attributes, ...Object.fromEntries(measures) } : attributes;
}
