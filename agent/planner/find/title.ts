// title = [brand] {word} thing {form} {detail | figure}
// Finds the thing in "Camlin White Board Marker Refillable Blue", and in "Tata Tea Premium 1 kg Pouch".
import { wordsOf } from '../../../domain/merchants/words';
import { CONTAINERS, isEnglish, isIn, LABELS, ROLES, termOf, UNITS } from '../language';

export interface Title {
  /** Its words up to the thing itself, without the brand: "ballpoint pen". */
  name: string[];
  /** What it may be called: the last word of `name`, and any form that it comes in, such as "powder". */
  heads: string[];
}

export const FIGURE = /(?<![\p{L}\d.])(\d+(?:\.\d+)?)[ -]?(\p{L}+|")(?: (\p{L}+))?/gu;
const END_OF_NAME = /[,(|:[]| [-–] | (?:with|for|by|in) | (?:pack|box|set) of | \p{L}+ of \d/u;
const ADJECTIVE = /^\p{L}{2,}(?:[^e]ed|[ai]ble|less|proof|ous)$/u;
/** Stands where a size or a count stood. */
const SIZE = '0';

const isPlural = (word: string): boolean => /[^su]s$/.test(word);
const isGoods = (word = ''): boolean => word.length > 2 && isIn('goods', word) && !ADJECTIVE.test(word);
/** English has a plural for it. */
const isNoun = (word: string): boolean =>
  /(?:[^s]s|[eo]r|^and)$/.test(word) ||
  [`${word}s`, `${word}es`, word.replace(/y$|$/, 'ies')].some(isEnglish);

export function readTitle(title: string, brand: string[]): Title {
  const part =
    title.split(END_OF_NAME).find((one) => wordsOf(one).some((word) => !brand.includes(word))) ?? title;
  const all = wordsOf(
    part
      .replace(/\bno\.? ?\d+/g, '')
      .replace(/ [&+] /g, ' and ')
      .replace(FIGURE, (whole, _, word: string, next = '') =>
        [UNITS, CONTAINERS, LABELS].some((words) => words.has(word)) || /^x$|s$|^dozen$/.test(word)
          ? `${SIZE} ${isGoods(word) ? word : ''} ${next}`
          : whole,
      ),
  ).filter((word, at, { length }) => !(brand.includes(word) && at < brand.length && at < length - 1));
  const name = withoutDetails(beforeSize(all)).filter((word) => !/\d/.test(word));
  const isForm = (word = ''): boolean =>
    isIn('forms', word) ||
    isIn('things', name.slice(-2).join(' ')) ||
    // A jar of coffee is coffee, but a pencil box is no pencil, and a steel oil can no oil.
    ((isIn('packaging', word) || word === 'refill') &&
      isIn('stuff', name.at(-2)) &&
      !name.some((one) => isIn('materials', one)));
  const heads: string[] = [];
  while (name.length > 1 && isForm(name.at(-1))) heads.push(name.pop() ?? '');
  return { name, heads: [...name.slice(-1), ...heads, name.slice(-2).join('')].map(termOf) };
}

/** A size ends the name, unless it stands before the thing: "Seagate Expansion 1 TB Disk", "Laptop 65 W Charger". */
function beforeSize(words: string[]): string[] {
  const first = words.findIndex(isGoods);
  const leadsOn = (next = ''): boolean =>
    isGoods(next) &&
    !isIn('parts', next) &&
    !isIn('stuff', next) &&
    !next.endsWith('s') &&
    !CONTAINERS.has(next);
  const end = words.findIndex(
    (word, at) => word === SIZE && at > (first < 0 ? 1 : first) && !leadsOn(words[at + 1]),
  );
  return end < 0 ? words : words.slice(0, end);
}

function withoutDetails(words: string[]): string[] {
  const first = words.findIndex(isGoods);
  const thing = words.findLastIndex(
    (word, at) => at === first || (isGoods(word) && !isIn('parts', word) && !isEcho(words, at)),
  );
  const last = words.findLastIndex((_, at) => at === thing || !isDetail(words, at));
  const whole = last < 0 ? words : words.slice(0, last + 1);
  if (thing < 0) return whole;
  const [goods = '', next = '', final = ''] = [words[thing], words[thing + 1], words[last]];
  const [isStuff, isHost] = [isIn('stuff', goods), isIn('hosts', goods)];
  // "Cheese Flavoured Crackers", "Honey Roasted Makhana" and "Laptop Anti Glare Guard" end in the thing.
  const isRecipe = isStuff && isHost && next.endsWith('ed');
  if (isRecipe || ((isStuff || isHost) && (isPlural(final) || isIn('accessories', final)))) return whole;

  const mayFollow = (word: string): boolean => isNoun(word) || (isHost && (isStuff || isEnglish(word)));
  const end = words.findIndex((word, at) => at > thing && (isDetail(words, at) || !mayFollow(word)));
  // "Milk Bikis" and a "Pen Torch" are other things, and a "Dustbin Swing Lid" is not.
  const isAnother =
    isGoods(next) ||
    /[eo]rs?$|^and$/.test(next) ||
    (['accessories', 'forms', 'packaging'] as const).some((list) => isIn(list, next)) ||
    (!isPlural(goods) && (isHost || (!isStuff && words.length === thing + 2)));
  return words.slice(0, isAnother ? (end < 0 ? undefined : end) : thing + 1);
}

/** It only says more of the goods before it: "Marker Pen", "Mouse Trap Iron", and after a plural, "Biscuits Cashew". */
function isEcho(words: string[], at: number): boolean {
  const [goods = '', word = ''] = [words.slice(0, at).findLast(isGoods), words[at]];
  const isFlavour =
    words.slice(0, at).some((one) => isPlural(one) && isGoods(one)) &&
    !isPlural(word) &&
    (isIn('stuff', word) || isIn('kinds', word));
  const isMaterial = goods !== '' && isIn('materials', word) && !isIn('hosts', words[at - 1]);
  return isFlavour || isMaterial || isIn('doubles', `${goods} ${word}`);
}

function isDetail(words: string[], at: number): boolean {
  const word = words[at] ?? '';
  if (/^(?!a$).{1,2}$|\d/.test(word) || ADJECTIVE.test(word) || UNITS.has(word) || isEcho(words, at))
    return true;
  if (isIn('details', word) || isIn('aspects', word) || isIn('aspects', words[at + 1])) return true;
  const isAdjective = isIn('kinds', word) || ROLES.get(word) === 'soft' || isEnglish(`${word}ly`);
  return (isAdjective || isIn('models', word)) && !isIn('parts', word) && !isIn('accessories', word);
}
