import { fold } from '../../../domain/merchants/words';
import { readNumber } from '../language/numbers';
import { ROLES } from '../language/phrases';
import { unitOf } from '../language/units';
import type { Lexicon } from '../lexicon';
import { nameLength, type Place } from './names';
import { is, type Token } from './token';

const PIECE =
  /\d{1,3}(?:,\d{2,3})*,\d{3}(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?|[\p{L}\p{M}]+|\/-|[<>]=?|[₹+/~×≤≥",-]/gu;
/** "8/128" and "8GB+128GB" are two sizes in gigabytes. */
const SHARED_GIGABYTES = /\b(\d{1,2}) ?(?:gb)? ?[/+] ?(64|128|256|512)(?: ?gb)?\b/g;
/** No name, number or phrase is longer than this many pieces. */
const LOOK_AHEAD = 12;
/** These are numbers only before something to count, as each is also an everyday word. */
const DOUBTFUL_NUMBERS = /^(?:do|one|saath|sath|single|half|char|das|tees|bees|sade|grand)$/;
const BEFORE_PLAIN_DO =
  /^(?:de|dila|dilwa|bhej|kar|la|laa|manga|mangwa|dikha|bata|i|we|you|to|will|would|should|can|please)$/;

type Found = Pick<Token, 'role' | 'milli' | 'scale'> & { length: number };

export function tokenize(clause: string, lexicon: Lexicon): Token[] {
  const pieces = piecesOf(clause, lexicon);
  const tokens: Token[] = [];
  for (let at = 0; at < pieces.length;) {
    const ahead = pieces.slice(at, at + LOOK_AHEAD);
    const words = ahead.map(({ text }) => text);
    const apart = ahead.findIndex(
      ({ text, isJoined }, index) => !/^[\p{L}\d]/u.test(text) || (index > 0 && !isJoined),
    );
    const { length, ...found } = readToken(
      { words, touching: apart < 0 ? ahead.length : Math.max(1, apart), earlier: tokens },
      lexicon,
    );

    const spaced = words.slice(0, length).join(' ');
    const asTyped = ahead.slice(0, length).map(({ text, isJoined }) => (isJoined ? text : ` ${text}`));
    const text = found.role === 'word' && !lexicon.isBrand(spaced) ? asTyped.join('').trim() : spaced;
    tokens.push({ text, isJoined: ahead[0]?.isJoined ?? false, ...found });
    at += length;
  }
  // A hyphen matters only in a range, and an inch mark only after a number.
  return tokens.filter(({ text }, at) => {
    if (text === '"') return is(tokens[at - 1], 'number');
    const followsNumber = is(tokens[at - 1], 'number') || is(tokens[at - 2], 'number');
    return text !== '-' || (followsNumber && is(tokens[at + 1], 'number', 'currency'));
  });
}

function joinPairs(text: string, { corrections }: Lexicon): string {
  return [...corrections]
    .filter(([typed]) => typed.includes(' '))
    .reduce(
      (joined, [pair, read]) => joined.replace(new RegExp(`\\b${pair.replace(' ', '[ -]')}\\b`, 'g'), read),
      text,
    );
}

/** Runs of letters, runs of digits and signs, with typos mended. */
function piecesOf(clause: string, lexicon: Lexicon): Pick<Token, 'text' | 'isJoined'>[] {
  const text = joinPairs(fold(clause), lexicon)
    .replace(SHARED_GIGABYTES, '$1gb $2gb')
    .replace(/\bw\/(o\b)?/g, (_all, out?: string) => (out ? 'without ' : 'with '))
    .replace(/[–—]/g, '-')
    .replace(/[”″]|''/g, '"');
  let end = -1;
  return [...text.matchAll(PIECE)].map(({ 0: piece, index }) => {
    const isJoined = index === end;
    end = index + piece.length;
    return { text: lexicon.corrections.get(piece) ?? piece, isJoined };
  });
}

function readToken(place: Place, lexicon: Lexicon): Found {
  const { words } = place;
  const [word = ''] = words;
  const name = nameLength(place, lexicon);
  if (name > 0) return { role: 'word', length: name };
  for (let length = Math.min(4, words.length); length > 1; length -= 1) {
    const role = ROLES.get(words.slice(0, length).join(' '));
    if (role) return { role, length };
  }
  if (/^(?:pair|couple|jodi)$/.test(word)) return { role: 'number', milli: 2_000, scale: 1, length: 1 };
  const [, half, unit] = /^(half )?a (\S+)/.exec(words.join(' ')) ?? [];
  if (/^(?:kilo|kg|lit|ltr)/.test(unit ?? '') && unitOf(unit))
    return { role: 'number', milli: half ? 500 : 1_000, scale: 1, length: half ? 2 : 1 };
  const number = readNumber(words, 0);
  const isDoubtful = number?.length === 1 && DOUBTFUL_NUMBERS.test(word);
  if (number && (!isDoubtful || isCounting(place, lexicon))) return { role: 'number', ...number };
  if (word === '-') return { role: 'dash', length: 1 };
  return { role: ROLES.get(word) ?? (isDoubtful && !lexicon.knows(word) ? 'filler' : 'word'), length: 1 };
}

/** "Do laptop" is two of them, and "laptop de do" is one. */
function isCounting({ words: [word = '', next = ''], earlier }: Place, lexicon: Lexicon): boolean {
  if (unitOf(next) && next !== 'in') return true;
  if (
    !/^(?:do|one|char|das|tees|bees)$/.test(word) ||
    next === '' ||
    (word !== 'one' && lexicon.isNoun(word))
  )
    return false;
  if (word === 'do' && BEFORE_PLAIN_DO.test(earlier.at(-1)?.text ?? '')) return false;
  return (
    lexicon.knows(next) ||
    /^(?:same|identical|ek|naye|acche|saste)$/.test(next) ||
    ROLES.get(next) === 'container'
  );
}
