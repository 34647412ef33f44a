// What a word that the catalog lacks was meant to be.
import { stem, typos, wordsOf } from '../../domain/words';
import { isEnglish } from './language/english';
import { NUMBER_WORDS } from './language/numbers';
import { DIMENSION_WORDS, ROLES } from './language/phrases';
import { unitOf } from './language/units';

/** In a shop with so few categories, "board" may stand for its "whiteboards". */
const FEW_CATEGORIES = 3;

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
  if (GRAMMAR.has(word) || unitOf(word)) return word;
  const category = categoryFor(word, categories);
  if (category || isEnglish(word)) return category ?? word;
  if (suggestion.replace(' ', '') === word) return suggestion;

  const startsAlike = (known: string): boolean => known[0] === word[0];
  const grammar = [...GRAMMAR].filter(
    (known) => startsAlike(known) && known.length >= Math.min(5, word.length + 1),
  );
  // Of equally near words the earlier wins, and dropping a letter is the likeliest slip.
  const candidates = [
    ...brands.filter(startsAlike),
    ...grammar.filter((known) => known.length > word.length),
    ...labels,
    suggestion,
    ...grammar,
  ];
  const cost = (known: string): number =>
    word.length === 3 ? typos(known, word) : Math.min(typos(word, known), typos(`${word}s`, known));
  return candidates.filter((known) => cost(known) < Infinity).sort((a, b) => cost(a) - cost(b))[0] ?? word;
}

/** The category that is the word with something put before it, or without its "smart". */
function categoryFor(word: string, categories: string[]): string | undefined {
  const singular = (noun: string): string => noun.replace(/s$/, '');
  const names = categories.flatMap(wordsOf).filter((name) => stem(name) !== stem(word));
  const isSmartKin = (name: string): boolean =>
    singular(name.replace(/^smart/, '')) === singular(word.replace(/^smart/, ''));
  const endsInIt = (name: string): boolean => word.length >= 5 && singular(name).endsWith(singular(word));
  return names.find(isSmartKin) ?? (categories.length <= FEW_CATEGORIES ? names.find(endsInIt) : undefined);
}
