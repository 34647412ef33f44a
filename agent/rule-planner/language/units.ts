import { stem } from '../../../domain/merchants/words';

export interface Unit {
  dimension: string;
  /** How many of the dimension's base unit one of these is. */
  factor: number;
}

const UNITS: Record<string, Record<string, number>> = {
  data: { mb: 1 / 1024, 'gb gbs gig gigs': 1, tb: 1024 },
  mass: {
    mg: 0.001,
    'g gm gms gram grams gr': 1,
    'kg kgs kilo kilos kilogram kilograms': 1000,
    'lb lbs': 453.6,
  },
  volume: { ml: 1, 'l lt ltr ltrs litre litres liter liters': 1000 },
  length: {
    mm: 0.1,
    'cm cms': 1,
    'm metre metres meter meters mtr': 100,
    'in inch inches "': 2.54,
    'ft feet foot': 30.48,
  },
  power: { 'w watt watts': 1, kw: 1000 },
  charge: { mah: 1 },
  frequency: { hz: 1, mhz: 1e6, ghz: 1e9 },
  pixels: { 'mp megapixel megapixels': 1 },
  time: { 'hr hrs hour hours': 1, 'month months': 730, 'yr yrs year years': 8760 },
  loudness: { 'db decibels': 1 },
  rotation: { rpm: 1 },
  grammage: { gsm: 1 },
  tonnage: { 'ton tons tonne': 1 },
};

const BY_NAME = new Map(
  Object.entries(UNITS).flatMap(([dimension, units]) =>
    Object.entries(units).flatMap(([names, factor]) =>
      names.split(' ').map((name): [string, Unit] => [name, { dimension, factor }]),
    ),
  ),
);

const STEMS = new Set([...BY_NAME.keys()].map(stem));

export function isUnitStem(part = ''): boolean {
  return STEMS.has(part);
}

export function unitOf(word = ''): Unit | undefined {
  return BY_NAME.get(word);
}
