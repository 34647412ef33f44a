// Numbers as Indians write them. Values are whole thousandths, so that 1.2 lakh is exact.

const listed = (words: string, first: number, step: number): [string, number][] =>
  words
    .split(' ')
    .flatMap((names, at) => names.split('/').map((name): [string, number] => [name, first + at * step]));

const SMALL = new Map([
  ...listed(
    'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen',
    0,
    1_000,
  ),
  ...listed('twenty thirty forty/fourty fifty sixty seventy eighty ninety', 20_000, 10_000),
  ...listed(
    'ek do teen char/chaar paanch/panch chhe/cheh/chhah saat aath nau das/dus gyarah barah/baarah terah chaudah',
    1_000,
    1_000,
  ),
  ...listed(
    'pandrah bees pachees/pachis/pacchis tees paintees/paintis chalis/chaalis/chalees paintalis pachas/pachaas/pachhas',
    15_000,
    5_000,
  ),
  ...listed('pachpan saath painsath sattar pachattar/pachhattar assi pachasi nabbe', 55_000, 5_000),
  ...Object.entries({
    half: 500,
    aadha: 500,
    adha: 500,
    dedh: 1_500,
    derh: 1_500,
    dhai: 2_500,
    dhaai: 2_500,
    single: 1_000,
  }),
]);
/** "sawa lakh" is 1.25 lakh, and "sadhe teen" is 3.5. */
const SHIFTS = new Map(
  Object.entries({ sawa: 250, sava: 250, sadhe: 500, saade: 500, sade: 500, paune: -250 }),
);
const SCALES = new Map([
  ...listed('dozen/dozens/doz/dzn/darjan', 12, 0),
  ...listed('hundred/sau', 100, 0),
  ...listed('k/thousand/thousands/hazar/hazaar/hajar/hajaar/grand', 1_000, 0),
  ...listed('lakh/lakhs/lac/lacs/laakh', 100_000, 0),
  ...listed('crore/crores/cr/karod', 10_000_000, 0),
]);

export interface ReadNumber {
  milli: number;
  /** The largest multiplier named, such as 1,000 for "60k"; else 1. */
  scale: number;
  /** How many words it took. */
  length: number;
}

function digitsOf(word: string): number | undefined {
  const [, whole, fraction = ''] = /^(\d[\d,]*)(?:\.(\d+))?$/.exec(word) ?? [];
  return whole === undefined
    ? undefined
    : Number(whole.replaceAll(',', '') + fraction.padEnd(3, '0').slice(0, 3));
}

/** The number that starts at `words[start]`: "60 k", "one and a half lakh", "1 lakh 20 thousand", "half a dozen". */
export function readNumber(words: string[], start: number): ReadNumber | undefined {
  let [total, pending, shift, scale, lastScale] = [0, undefined as number | undefined, 0, 1, Infinity];
  let at = start;
  for (; at < words.length; at += 1) {
    const [word = '', next = '', third] = words.slice(at, at + 3);
    const digits = digitsOf(word);
    const value = digits ?? SMALL.get(word);
    const multiplier = SCALES.get(word);
    if (multiplier && (word !== 'k' || pending !== undefined)) {
      const count = (pending ?? (total > 0 && multiplier > lastScale ? 0 : 1_000)) + shift;
      total = multiplier > lastScale ? (total + count) * multiplier : total + count * multiplier;
      [pending, shift, scale, lastScale] = [undefined, 0, Math.max(scale, multiplier), multiplier];
    } else if (value !== undefined && pending === undefined) {
      // After a scale, digits carry on only with a smaller scale of their own: "50k 16 GB" is two numbers.
      const carriesOn =
        at === start ||
        shift !== 0 ||
        (SCALES.get(next) ?? (digits === undefined ? 1 : Infinity)) < lastScale;
      if (!carriesOn || (at > start && word === 'do' && !SCALES.has(next))) break;
      pending = value;
    } else if (digits === undefined && value !== undefined && value < 10_000 && isTens(words[at - 1]))
      pending = (pending ?? 0) + value;
    else if (SHIFTS.has(word) && at === start) shift = SHIFTS.get(word) ?? 0;
    else if (word === 'and' && next === 'a' && third === 'half' && at > start) {
      if (pending === undefined) total += 500 * lastScale;
      else pending += 500;
      at += 2;
    } else if (word === 'point' && pending !== undefined && (SMALL.get(next) ?? Infinity) < 10_000) {
      pending += (SMALL.get(next) ?? 0) / 10;
      at += 1;
    } else if (word === '-' && isTens(words[at - 1]) && (SMALL.get(next) ?? Infinity) < 10_000) {
      pending = (pending ?? 0) + (SMALL.get(next) ?? 0);
      at += 1;
    } else if (
      !(word === 'a' && SCALES.has(next)) &&
      !(word === 'and' && lastScale === 100 && pending === undefined && SMALL.has(next))
    )
      break;
  }
  if (at === start) return undefined;
  return { milli: total + (pending ?? (shift ? 1_000 : 0)) + shift, scale, length: at - start };
}

function isTens(word = ''): boolean {
  return word.endsWith('ty') && SMALL.has(word);
}
