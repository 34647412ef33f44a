// What a word that the catalog lacks was meant to be.
import { stem, typos, wordsOf } from '../../domain/merchants/words';
import { isEnglish } from './language/english';
import { NUMBER_WORDS } from './language/numbers';
import { DIMENSION_WORDS, PLAINER_WORDS, ROLES } from './language/phrases';
import { unitOf } from './language/units';

/** In a shop with so few categories, "board" may stand for its "whiteboards". */
const FEW_CATEGORIES = 3;
const LONG_WORD = 8;

export const GRAMMAR = new Set([
  ...[...ROLES.keys()].flatMap((phrase) => phrase.split(' ')),
  ...NUMBER_WORDS,
  ...DIMENSION_WORDS.keys(),
]);

export interface Spellings {
  categories: string[];
  brands: string[];
  labels: string[];
  /** What search would read the word as. */
  suggestion?: string;
}

export function respell(word: string, { categories, brands, labels, suggestion = '' }: Spellings): string {
  if (americanized(word) === americanized(suggestion)) return suggestion;
  if (GRAMMAR.has(word) || unitOf(word)) return word;
  const category = categoryFor(word, categories) ?? compoundFor(word, categories);
  if (category || isEnglish(word)) return category ?? word;
  if (suggestion.replace(' ', '') === word) return suggestion;

  const alike = [...categories.flatMap(wordsOf), ...brands].find((name) => soundOf(name) === soundOf(word));
  if (alike) return alike;

  const startsAlike = (known: string): boolean => known[0] === word[0];
  const grammar = [...GRAMMAR].filter(
    (known) => startsAlike(known) && known.length >= Math.min(5, word.length + 1),
  );
  // Of equally near words the earlier wins, and dropping a letter is the likeliest slip.
  const candidates = [
    ...brands.filter(startsAlike),
    ...grammar.filter((known) => known.length > word.length),
    ...labels,
    // "OLED" is no slip for "LED".
    ...(word.endsWith(suggestion) ? [] : [suggestion]),
    ...grammar,
  ];
  const cost = (known: string): number =>
    word.length === 3 ? typos(known, word) : Math.min(typos(word, known), typos(`${word}s`, known));
  return candidates.filter((known) => cost(known) < Infinity).sort((a, b) => cost(a) - cost(b))[0] ?? word;
}

const americanized = (word: string): string =>
  word
    .replace(/(?<=.{3})our/, 'or')
    .replace(/re$/, 'er')
    .replace(/is(?=e)/, 'iz')
    .replace(/^grey$/, 'gray');

const singular = (noun: string): string => noun.replace(/s$/, '');

const bare = (noun: string): string => singular(noun.replace(/^smart/, ''));

/** The same for "fone" and "phone", or "bycicle" and "bicycle". */
function soundOf(word: string): string {
  return bare(word).replaceAll('ph', 'f').replace(/y|ee/g, 'i').replace(/[cq]/g, 'k').replace(/(.)\1/g, '$1');
}

export function initialsOf(words: string[]): string {
  return words.map((word) => word.charAt(0)).join('');
}

/** Whether `short` is some of the word's consonants, in order and from its first letter. */
function contracts(short: string, word: string): boolean {
  const isContraction = /^[b-df-hj-np-tv-z]{2,3}$/.test(short) && word.length >= LONG_WORD;
  return isContraction && new RegExp(`^${short.split('').join('.*')}`).test(word);
}

/** The category that the word is another form of: with or without "smart", contracted, or as initials. */
export function categoryFor(word: string, categories: string[]): string | undefined {
  const names = categories.map(wordsOf);
  if (names.some((name) => stem(name.at(-1) ?? '') === stem(word)) || unitOf(word)) return undefined;
  const isKin = (name: string): boolean =>
    stem(name) !== stem(word) &&
    (bare(name) === bare(word) || contracts(bare(word), name) || contracts(bare(name), word));
  const isSpeltOut = (name: string[]): boolean => name.length > 1 && initialsOf(name) === singular(word);
  return names.flat().find(isKin) ?? names.find(isSpeltOut)?.join(' ');
}

/** The category that is the word with something put before it. */
function compoundFor(word: string, categories: string[]): string | undefined {
  if (word.length < 5 || categories.length > FEW_CATEGORIES) return undefined;
  return categories
    .flatMap(wordsOf)
    .find((name) => stem(name) !== stem(word) && singular(name).endsWith(singular(word)));
}

/** What else to look for: the word's plainer form, or the two halves of "Wi-Fi" and "T-shirt". */
export function otherForms(word: string): string[] {
  const plainer = PLAINER_WORDS.get(word);
  if (plainer) return [plainer];
  if (word.length < 4 || word.length > LONG_WORD || isEnglish(word)) return [];
  return [1, 2].map((cut) => `${word.slice(0, cut)} ${word.slice(cut)}`);
}
