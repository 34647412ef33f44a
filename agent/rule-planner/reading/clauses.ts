// Cuts text at its commas, full stops and "and"s, and reads each clause.
import { partsOf, wordsOf } from '../../../domain/merchants/words';
import { NUMBER_WORDS } from '../language/numbers';
import { ROLES } from '../language/phrases';
import { unitOf } from '../language/units';
import type { Lexicon } from '../lexicon';
import { emptyWant, type PriceLimit, type Want } from '../want';
import { readNumbers } from './numbers';
import type { Token } from './token';
import { tokenize } from './tokenize';
import { readWords } from './words';

const BREAK = new RegExp(
  [
    // Not the comma in "60,000", nor the stop in "Rs. 500".
    String.raw`(?<!\d),|,(?!\d{2,3}(?!\d))|[;\n!?•]`,
    String.raw`(?<!\b(?:rs|no|min|max|approx|qty|re))\.(?=\s|$)`,
    String.raw`\s(?:&|\+|plus)\s(?=\D|\d+\s+\p{L}{3})`,
    String.raw`\b(?<!(?:anything|any|all)\s)(?:but|lekin|magar)\b`,
    // A space before a number, which `startsNextItem` judges.
    String.raw`(?<=\p{L}) (?=\d+ ?\p{L})`,
    // Not the "and" in "one and a half" or "16GB and above".
    String.raw`\b(?:aur|and(?!\s+(?:a half|(?:above|below|up|over|under)\b(?!\s*[\d₹r]))))\b`,
  ].join('|'),
  'giu',
);
const BULLET = /^[ \t]*(?:[-*]|\d{1,2}[.)])\s+/gm;

export interface Clause {
  want: Want;
  /** As they were before any was read. */
  tokens: Token[];
  /** What stood between it and the clause before. */
  joiner: string;
}

export function readClauses(request: string, lexicon: Lexicon): Clause[] {
  const clauses: Clause[] = [];
  for (const { text, joiner } of cut(request.replace(BULLET, ''), lexicon)) {
    const tokens = tokenize(text, lexicon);
    if (tokens.length === 0) continue;
    const isOpening = clauses.every(({ want }) => want.required.length === 0);
    const want = emptyWant(text);
    clauses.push({ want, tokens: structuredClone(tokens), joiner });
    readNumbers(tokens, want, lexicon);
    readLooseScope(tokens, clauses);
    readWords(tokens, want, lexicon, isOpening);
  }
  return clauses;
}

function* cut(text: string, lexicon: Lexicon): Generator<{ text: string; joiner: string }> {
  let [start, joiner] = [0, ''];
  for (const { 0: mark, index } of text.matchAll(BREAK)) {
    const [before, after] = [text.slice(start, index), text.slice(index + mark.length)];
    const isAnd = /^(?:and|aur)$/i.test(mark);
    if (mark === ' ' && !startsNextItem(before, after, lexicon)) continue;
    if (mark === ',' && listsChoices(before, after, lexicon)) continue;
    if (isAnd && (joinsNumbers(before, after) || sharesNegation(before, after, lexicon))) continue;
    if (isAnd && lexicon.isValue(`${wordsOf(before).at(-1)} and ${wordsOf(after)[0]}`)) continue;
    yield { text: before.trim(), joiner };
    [start, joiner] = [index + mark.length, /^[,;.!?]$/.test(mark) ? `${mark} ` : ` ${mark.trim() || ';'} `];
  }
  yield { text: text.slice(start).trim(), joiner };
}

/** "10 pens 5 erasers" and "2 kg sugar 1 kg rice" are lists, though they have no commas. */
function startsNextItem(before: string, after: string, lexicon: Lexicon): boolean {
  if (!/\d/.test(before) || !lexicon.isNoun(wordsOf(before).at(-1) ?? '')) return false;
  const [, ...words] = wordsOf(after.slice(0, 80).split(/[,;\n]/)[0] ?? '').flatMap(partsOf);
  const isAmount = (word?: string): boolean =>
    /^(?:mass|volume)$/.test(unitOf(word)?.dimension ?? '') || ROLES.get(word ?? '') === 'container';
  const name = isAmount(words[0]) ? words.slice(1) : words;
  const end = name.findIndex((word) => !lexicon.knows(word) || unitOf(word) || lexicon.followsNumber(word));
  return lexicon.hasNoun(end < 0 ? name : name.slice(0, end));
}

/** "Between 40 and 50k", "40 aur 50 ke beech", "two hundred and fifty". */
function joinsNumbers(before: string, after: string): boolean {
  if (/\bbetween\b(?!.*\b(?:and|to|them|us)\b)/i.test(before)) return true;
  if (/\d/.test(before) && /^\s*\d[^,;]{0,20}\bke b(?:ee|i)ch/i.test(after)) return true;
  return wordsOf(before).at(-1) === 'hundred' && NUMBER_WORDS.includes(wordsOf(after)[0] ?? '');
}

/** "HP aur Dell nahi chahiye". */
function sharesNegation(before: string, after: string, lexicon: Lexicon): boolean {
  const [brand = '', ...rest] = wordsOf(after.split(/[,;.]/)[0] ?? '');
  const isNegated = rest.slice(0, 3).some((word) => ROLES.get(word) === 'notAfter');
  return isNegated && lexicon.isBrand(brand) && lexicon.isBrand(wordsOf(before).at(-1) ?? '');
}

/** "HP, Dell or Acer". */
function listsChoices(before: string, after: string, lexicon: Lexicon): boolean {
  const next = /^\s*(?:([\w-]+)(?:,\s*[\w-]+){0,8},?\s+)?(?:or|nor|ya)\b/i.exec(after);
  if (!next) return false;
  const [last = '', choice = last] = [wordsOf(before).at(-1), next[1]];
  const isBrand = (word: string): boolean => lexicon.isBrand(word.toLowerCase());
  return (
    lexicon.isValue(last) &&
    lexicon.isValue(choice) &&
    isBrand(last) === isBrand(choice) &&
    !lexicon.isNoun(last)
  );
}

/** An "each" or "in total" that stands apart from its amount belongs to the nearest one before it. */
function readLooseScope(tokens: Token[], clauses: Clause[]): void {
  const scope = tokens.map(({ role }) => role).find((role) => role === 'each' || role === 'total');
  const limitsOf = ({ want }: Clause): PriceLimit[] => [
    ...want.prices,
    ...want.measures.flatMap(({ orPrice }) => orPrice ?? []),
  ];
  for (const price of clauses.map(limitsOf).findLast((prices) => prices.length > 0) ?? [])
    price.scope ??= scope;
}
