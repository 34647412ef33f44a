import { fold } from '../../../domain/words';
import { readNumber } from '../language/numbers';
import { ALSO_NAMES, type Role, ROLES } from '../language/phrases';
import { unitOf } from '../language/units';
import type { Lexicon } from '../lexicon';

const PIECE =
  /\d{1,3}(?:,\d{2,3})*,\d{3}(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?|[\p{L}\p{M}]+|\/-|[<>]=?|[₹+/~×≤≥",-]/gu;
const LONGEST_PHRASE = 4;
/** These words count only before something to count, as each is also an everyday word. */
const DOUBTFUL_NUMBERS = /^(?:do|one|saath|sath|single|half|char|das|tees|bees|sade|grand)$/;
const BEFORE_PLAIN_DO =
  /^(?:de|dila|dilwa|bhej|kar|la|laa|manga|mangwa|dikha|bata|i|we|you|to|will|would|should|can|please)$/;

export interface Token {
  text: string;
  /** A "word" may name a product. A token that has been read is "used". */
  role: Role | 'word' | 'number' | 'dash' | 'used';
  /** Whether no space stands before it. */
  isJoined: boolean;
  milli?: number;
  scale?: number;
}

export function tokenize(clause: string, lexicon: Lexicon): Token[] {
  const text = fold(clause)
    .replace(/\bw\/(o\b)?/g, (_all, out?: string) => (out ? 'without ' : 'with '))
    .replace(/[–—]/g, '-')
    .replace(/[”″]|''/g, '"');
  let end = -1;
  const pieces = [...text.matchAll(PIECE)].map(({ 0: piece, index }) => {
    const isJoined = index === end;
    end = index + piece.length;
    return { text: lexicon.corrections.get(piece) ?? piece, isJoined };
  });
  const words = pieces.map((piece) => piece.text);
  const tokens: Token[] = [];
  for (let at = 0; at < pieces.length;) {
    const { length, ...token } = readToken(pieces, words, at, tokens.at(-1), lexicon);
    const own = pieces.slice(at, at + length);
    const spaced = own.map((piece) => piece.text).join(' ');
    const asTyped = own
      .map((piece, index) => (piece.isJoined || index === 0 ? '' : ' ') + piece.text)
      .join('');
    const isName = token.role === 'word' && !lexicon.isBrand(spaced);
    tokens.push({ text: isName ? asTyped : spaced, isJoined: own[0]?.isJoined ?? false, ...token });
    at += length;
  }
  // A hyphen matters only in a range, and an inch mark only after a number.
  return tokens.filter(({ text: mark }, at) => {
    const follows = (back: number): boolean => tokens[at - back]?.role === 'number';
    if (mark === '"') return follows(1);
    return (
      mark !== '-' || ((follows(1) || follows(2)) && /^(?:number|currency)$/.test(tokens[at + 1]?.role ?? ''))
    );
  });
}

function readToken(
  pieces: { isJoined: boolean }[],
  words: string[],
  at: number,
  previous: Token | undefined,
  lexicon: Lexicon,
): Pick<Token, 'role' | 'milli' | 'scale'> & { length: number } {
  const [word = '', next = ''] = words.slice(at, at + 2);
  const phrase = (length: number): string => words.slice(at, at + length).join(' ');
  const lengths = [LONGEST_PHRASE, 3, 2].filter((length) => at + length <= words.length);
  const brand = lengths.find((length) => lexicon.isBrand(phrase(length)));
  if (brand) return { role: 'word', length: brand };

  const beforeNumber = /^\d/.test(next);
  const model = modelLength(pieces, words, at, previous, lexicon);
  if (model) return { role: 'word', length: model };
  if (word === 'non' || next === 'free' || (word === 'no' && beforeNumber)) {
    const length = words[at + 1] === '-' ? 3 : 2;
    if (next === 'free' || lexicon.hasPhrase(phrase(length))) return { role: 'word', length };
  }
  if (next === '-' && words[at + 2] === 'free') return { role: 'word', length: 3 };

  const long = lengths.find((length) => ROLES.has(phrase(length)));
  if (long) return { role: ROLES.get(phrase(long)) ?? 'filler', length: long };
  if (/^(?:pair|couple|jodi)$/.test(word)) return { role: 'number', milli: 2_000, scale: 1, length: 1 };
  const number = readNumber(words, at);
  if (
    number &&
    (number.length > 1 || !DOUBTFUL_NUMBERS.test(word) || isCounting(word, next, previous, lexicon))
  )
    return { role: 'number', ...number };
  if (word === '-') return { role: 'dash', length: 1 };

  if (isProductWord(words, at, previous, lexicon)) return { role: 'word', length: 1 };
  const isSpare =
    word === 'and' || word === 'aur' || (/^(?:saath|sath|single|half)$/.test(word) && !lexicon.knows(word));
  return { role: ROLES.get(word) ?? (isSpare ? 'filler' : 'word'), length: 1 };
}

/** "Max" is a limit, except in the catalog's own "M3 Max". "Mat" is Hindi for "don't", except in "yoga mat". */
function isProductWord(words: string[], at: number, previous: Token | undefined, lexicon: Lexicon): boolean {
  const [word = '', next = ''] = words.slice(at, at + 2);
  if (ALSO_NAMES.has(word)) {
    // A coffee machine is no coffee, even in a shop that has no machines.
    if (
      ROLES.get(word) === 'filler' &&
      word.length > 3 &&
      previous?.role === 'word' &&
      !lexicon.isValue(previous.text)
    )
      return true;
    const isByAmount =
      /^(?:\d{3}|₹|rs$|of$|at$|is$)/.test(next) || words[at + 2] === 'k' || (previous?.scale ?? 1) > 1;
    return (
      lexicon.isInTitles(word) &&
      !isByAmount &&
      !/^(?:dena|do|lena|lo|lana|dikhao|bhejo)$/.test(next) &&
      (lexicon.isNoun(word) || (lexicon.hasPhrase(`${word} ${next}`) && next !== ''))
    );
  }
  const name =
    previous?.role === 'word'
      ? previous.text
      : previous?.role === 'number'
        ? `${words[at - 2]} ${previous.text}`
        : '';
  return name !== '' && /^(?:max|plus|one|go|work)$/.test(word) && lexicon.hasPhrase(`${name} ${word}`);
}

/** Letters and digits that make one name, such as "i5", "rtx4050", "13th", "5G" or "2 in 1", and not an amount. */
function modelLength(
  pieces: { isJoined: boolean }[],
  words: string[],
  at: number,
  previous: Token | undefined,
  lexicon: Lexicon,
): number {
  const [word = '', next = ''] = words.slice(at, at + 2);
  const pair = /^\d(?: -)? in(?: -)? \d\b/.exec(words.slice(at, at + 5).join(' '))?.[0];
  if (pair) return pair.split(' ').length;
  let length = 1;
  while (pieces[at + length]?.isJoined && /^[\p{L}\d]/u.test(words[at + length] ?? '')) length += 1;
  if (length === 1 || !/^[\p{L}\d]/u.test(word)) return 0;
  if (/^\p{L}/u.test(word)) {
    const isGrammar = ROLES.has(word) && (word.length > 1 || word === 'x');
    return isGrammar || (word.length > 2 && lexicon.isLabel(word)) ? 0 : length;
  }
  const isPriced =
    previous !== undefined && /^(?:max|min|currency|budget|price|around|between|dash)$/.test(previous.role);
  if (/^(?:[345]g|[48]k)$/.test(word + next))
    return (!isPriced && lexicon.hasPhrase(word + next)) || (next === 'g' && length === 2) ? length : 0;
  const isAmount = unitOf(next) ?? ROLES.get(next) ?? ((readNumber(words, at)?.length ?? 0) > 1 || undefined);
  return (isAmount && !(next === 'x' && length > 2)) || (next.length > 2 && lexicon.knows(next)) ? 0 : length;
}

function isCounting(word: string, next: string, previous: Token | undefined, lexicon: Lexicon): boolean {
  if (unitOf(next) && next !== 'in') return true;
  if (!/^(?:do|one|char|das)$/.test(word) || next === '') return false;
  if (word === 'do' && BEFORE_PLAIN_DO.test(previous?.text ?? '')) return false;
  return (
    lexicon.knows(next) ||
    /^(?:same|identical|ek|naye|acche|saste)$/.test(next) ||
    ROLES.get(next) === 'container'
  );
}
