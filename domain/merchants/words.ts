// How search and the planner cut text into words, so that the two agree on what matches.
import { distance } from 'fastest-levenshtein';
import { stem as porterStem } from 'porter2';

const WORD = /(?:[\p{L}\p{M}\d]|(?<=\d)[./](?=\d+(?!\d)))+/gu;
/** ASCII with no apostrophe, as most text is. */
const PLAIN = /^[ -&(-~]*$/;
const PART = /\d+(?:[./]\d+)*|[\p{L}\p{M}]+/gu;

/** Lower case, without accents or apostrophes. */
export function fold(text: string): string {
  if (PLAIN.test(text)) return text.toLowerCase();
  return text
    .replace(/[™®]/g, ' ')
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]|(?<=\p{L})['’](?=\p{L})/gu, '')
    .toLowerCase();
}

/** "RTX4050, 1.5 kg" has the words "rtx4050", "1.5" and "kg". */
export function wordsOf(text: string): string[] {
  return fold(text).match(WORD) ?? [];
}

/** The runs of letters and of digits: "rtx4050" has the parts "rtx" and "4050". */
export function partsOf(word: string): string[] {
  return word.match(PART) ?? [];
}

export function stem(word: string): string {
  return /^[a-z]{3,40}$/.test(word) ? porterStem(word) : word;
}

/** How many slips of the finger turn `word` into `typed`. Infinity when it is too many for a word so short. */
export function typos(typed: string, word: string): number {
  if (typed === word) return 0;
  const allowed = typed.length >= 8 ? 2 : typed.length >= 4 ? 1 : 0;
  if (Math.abs(typed.length - word.length) > allowed) return Infinity;
  const edits = distance(typed, word);
  const slips = edits === 2 && isSwap(typed, word) ? 1 : edits;
  return slips <= allowed ? slips : Infinity;
}

function isSwap(a: string, b: string): boolean {
  let at = 0;
  while (a[at] === b[at]) at += 1;
  return a[at] === b[at + 1] && a[at + 1] === b[at] && a.slice(at + 2) === b.slice(at + 2);
}
