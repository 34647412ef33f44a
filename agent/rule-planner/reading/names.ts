// Recognises the names in a request that look like numbers or grammar: "i5", "Ryzen 7", "M3 Max", "yoga mat".
import { NUMBER_WORDS, readNumber } from '../language/numbers';
import { ALL_IN_ONE, ALSO_NAMES, COLOURS, ROLES } from '../language/phrases';
import { unitOf } from '../language/units';
import type { Lexicon } from '../lexicon';
import { is, type Token, use } from './token';

/** The pieces of a clause from some point on, and the tokens before that point. */
export interface Place {
  words: string[];
  /** How many of `words` touch one another. */
  touching: number;
  earlier: Token[];
}

/** How many pieces make the name that starts here; 0 if none does. */
export function nameLength(place: Place, lexicon: Lexicon): number {
  return (
    brandLength(place, lexicon) ||
    modelLength(place, lexicon) ||
    denialLength(place, lexicon) ||
    prefixedLength(place, lexicon) ||
    Number(isAlsoName(place, lexicon) || startsName(place, lexicon) || endsModel(place, lexicon))
  );
}

function brandLength({ words }: Place, lexicon: Lexicon): number {
  const isBrand = (length: number): boolean =>
    length <= words.length && lexicon.isBrand(words.slice(0, length).join(' '));
  return [4, 3, 2].find(isBrand) ?? 0;
}

/** "i5", "rtx4050", "13th", "5G" and "2 in 1", but not "16GB", "rs500" or "10pens". */
function modelLength({ words, touching, earlier }: Place, lexicon: Lexicon): number {
  const [word = '', next = ''] = words;
  const inOne = /^(?:\d|all)(?: -)? in(?: -)? (?:\d|one)\b/.exec(words.join(' '))?.[0];
  if (inOne && (word !== 'all' || lexicon.hasPhrase(ALL_IN_ONE))) return inOne.split(' ').length;
  if (touching === 1) return 0;
  if (/^\p{L}/u.test(word)) {
    // "Pens x6" counts them, unless the catalog has a "Pens X6".
    const isTimes = word === 'x' && !lexicon.hasPhrase(`${earlier.at(-1)?.text ?? ''} x${next}`);
    const isGrammar = isTimes || (ROLES.has(word) && word.length > 1);
    return isGrammar || (word.length > 2 && lexicon.isLabel(word)) ? 0 : touching;
  }
  if (/^[345]g$/.test(word + next)) return touching;
  if (/^[48]k$/.test(word + next)) {
    const isPrice = is(
      earlier.at(-1),
      'max',
      'min',
      'currency',
      'budget',
      'price',
      'around',
      'between',
      'dash',
    );
    return !isPrice && lexicon.hasPhrase(word + next) ? touching : 0;
  }
  if (next === 'x') return touching > 2 ? touching : 0;
  const isAmount = unitOf(next) !== undefined || ROLES.has(next) || (readNumber(words, 0)?.length ?? 0) > 1;
  return isAmount || (next.length > 2 && lexicon.knows(next)) ? 0 : touching;
}

/** "Sugar free", "non-stick" and "No. 10" name something, where "no HP" rules something out. */
function denialLength({ words }: Place, lexicon: Lexicon): number {
  const length = words[1] === '-' ? 3 : 2;
  const [first = '', last = ''] = [words[0], words[length - 1]];
  if (last === 'free' && !ROLES.has(first)) return length;
  const mayBeName = first === 'non' || (first === 'no' && /^\d/.test(last));
  return mayBeName && lexicon.hasPhrase(`${first} ${last}`) ? length : 0;
}

/** "Two-hole" counts nothing, "over-ear" is no limit, and "T-shirt" is one word. */
function prefixedLength({ words }: Place, lexicon: Lexicon): number {
  const length = words[1] === '-' ? 3 : 2;
  const [first = '', last = ''] = [words[0], words[length - 1]];
  const isPrefix = /^\p{L}$/u.test(first) || NUMBER_WORDS.includes(first) || ROLES.has(first);
  if (!isPrefix || !/^\p{L}+$/u.test(first + last) || last === '' || ROLES.has(last)) return 0;
  const phrase = `${first} ${last}`;
  return (length === 3 ? lexicon.hasPhrase(phrase) : lexicon.isWholeValue(phrase)) ? length : 0;
}

/** "Mat" is Hindi for "don't" and "cap" is a limit, except in a shop that sells them. */
function isAlsoName({ words: [word = '', next = '', third], earlier }: Place, lexicon: Lexicon): boolean {
  if (!ALSO_NAMES.has(word)) return false;
  const previous = earlier.at(-1);
  // "Colour printer" asks for something, where "black colour" and "any colour" do not.
  if (/^colou?r$/.test(word))
    return (
      lexicon.isInTitles(word) &&
      ![next, previous?.text ?? ''].some((near) => near === 'any' || COLOURS.has(near))
    );
  // A coffee machine is no coffee, even in a shop that has no machines. A gaming machine is whatever is for gaming.
  const isCompound = ROLES.get(word) === 'filler' && word.length > 3 && previous?.role === 'word';
  if (isCompound && !lexicon.isValue(previous.text)) return true;

  const isByAmount =
    /^(?:\d{3}|(?:₹|rs|of|at|is)$)/.test(next) || third === 'k' || (previous?.scale ?? 1) > 1;
  const isCommand = /^(?:dena|do|lena|lo|lana|dikhao|bhejo)$/.test(next);
  if (isByAmount || isCommand || !lexicon.isInTitles(word)) return false;
  return (
    lexicon.isNoun(word) ||
    ROLES.get(word) === 'with' ||
    (next !== '' && lexicon.hasPhrase(`${word} ${next}`))
  );
}

/** A brand may be called "Nothing", and a title may say "work table". */
function startsName({ words: [word = '', next = ''] }: Place, lexicon: Lexicon): boolean {
  if (!ROLES.has(word)) return false;
  if (lexicon.isBrand(word))
    return !is({ role: ROLES.get(next) ?? 'word' }, 'min', 'max', 'most', 'with', 'filler');
  const isTelling = ROLES.get(word) === 'filler' && word.length > 3 && lexicon.isNoun(next);
  return isTelling && lexicon.hasPhrase(`${word} ${next}`);
}

/** "Max" is a limit, except in the catalog's own "M3 Max" or "Spark 7 Max". */
function endsModel({ words: [word = ''], earlier }: Place, lexicon: Lexicon): boolean {
  if (!/^(?:max|plus|one|go|work|only)$/.test(word) || !is(earlier.at(-1), 'word', 'number')) return false;
  const name = earlier.slice(is(earlier.at(-1), 'number') ? -2 : -1).map(({ text }) => text);
  return lexicon.hasPhrase([...name, word].join(' '));
}

/** Joins the number at `at` to a neighbour where the two make a name, as in "Ryzen 7" and "3 seater". */
export function joinNumberToName(tokens: Token[], at: number, lexicon: Lexicon): boolean {
  const [before, number, after] = [tokens[at - 1], tokens[at], tokens[at + 1]];
  const hasUnit = unitOf(after?.text) && (after?.text !== 'in' || after.isJoined);
  if (!number || hasUnit || is(after, 'currency', 'container')) return false;
  if (!/^[\d.]+$/.test(number.text)) {
    // Titles write "six seater" in digits.
    const takesDigits =
      after?.role === 'word' && !after.text.endsWith('s') && isCountedPart(after.text, lexicon);
    if (!takesDigits || number.scale !== 1) return false;
    number.text = String((number.milli ?? 0) / 1_000);
  }

  const next = after?.role === 'word' ? after.text : undefined;
  const belongsToNext = next !== undefined && (lexicon.isLabel(next) || isCountedPart(next, lexicon));
  if (before?.role === 'word' && !belongsToNext && isModelNumber(before.text, number.text, lexicon))
    return join(before, number);
  if (!after || !belongsToNext || lexicon.isLabel(next) || lexicon.isBrand(next) || is(before, 'min', 'max'))
    return false;
  // "12 bottles", with no other word near, counts them.
  const isCount =
    next.endsWith('s') &&
    !is(tokens[at + 2], 'word') &&
    !tokens.slice(0, at).some((token) => is(token, 'word'));
  return !isCount && join(number, after);
}

/** "Seater" is one. "Laptop" is not, though titles may say "Breeze 14 Laptop". */
function isCountedPart(word: string, lexicon: Lexicon): boolean {
  return lexicon.followsNumber(word) && !lexicon.isNoun(word);
}

/** A series keeps its number even where the shop lacks that model, so "RTX 5090" is not 5,090 of any RTX. */
function isModelNumber(word: string, number: string, lexicon: Lexicon): boolean {
  if (lexicon.isLabel(word) || (word.endsWith('s') && lexicon.isNoun(word))) return false;
  const looksLikePrice = /^\d+[05]00$/.test(number) && Number(number) >= 5_000;
  return (
    lexicon.hasPhrase(`${word} ${number}`) ||
    (!looksLikePrice && !/\d/.test(word) && lexicon.takesNumber(word))
  );
}

function join(first: Token, second: Token): true {
  Object.assign(second, { role: 'word', text: `${first.text} ${second.text}` });
  use(first);
  return true;
}
