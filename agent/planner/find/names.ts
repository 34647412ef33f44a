// Whether a listing is the thing that was named, and what else the name may mean.
import { partsOf, wordsOf } from '../../../domain/merchants/words';
import type { WantedLine } from '../../../domain/shopping/request';
import { EVERYDAY_WORDS, phraseKey, type Word } from '../../../domain/shopping/words';
import { isEnglish, isIn, isSlipFor, termOf } from '../language';
import type { Listing } from './listing';

const LONGEST_PHRASE = 4;
const MOST_MEANINGS = 4;

export type Dictionary = (phrase: string) => Word | undefined;

const byKey = (words: Word[]): Map<string, Word> =>
  new Map(words.map((word) => [phraseKey(word.phrase), word]));
const EVERYDAY = byKey(EVERYDAY_WORDS);

export function dictionaryOf(own: Word[] = []): Dictionary {
  const edited = byKey(own.filter(({ product }) => !product));
  return (phrase) => edited.get(phraseKey(phrase)) ?? EVERYDAY.get(phraseKey(phrase));
}

/** An owner's phrase may have words that reading set aside, as "big marker" has. It then replaces the whole name. */
export function ownNames({ text, what }: WantedLine, own: Word[]): string[] {
  const has = (said: string, phrase: string): boolean =>
    ` ${phraseKey(said)} `.includes(` ${phraseKey(phrase)} `);
  const word = own.find(
    ({ phrase, product }) =>
      !product && has(text, phrase) && what.every((name) => has(phrase, name) && !has(name, phrase)),
  );
  return word?.means?.split(',').slice(0, 1) ?? what;
}

/** What to look for, in order: the name with its phrases replaced by their meanings, and then as it was said. */
export function meaningsOf(name: string, dictionary: Dictionary): string[] {
  const words = wordsOf(name);
  let meanings = [''];
  for (let at = 0, length = 1; at < words.length; at += length) {
    let choices: string[] = [];
    for (length = Math.min(LONGEST_PHRASE, words.length - at); ; length -= 1) {
      const phrase = words.slice(at, at + length).join(' ');
      choices = dictionary(phrase)?.means?.split(',') ?? [];
      // "Paper" alone is copier paper, but not in "paper cups".
      const narrows =
        choices[0] !== undefined &&
        wordsOf(phrase).every((word) =>
          ` ${phraseKey(choices[0] ?? '')} `.includes(` ${phraseKey(word)} `),
        ) &&
        wordsOf(choices[0]).length > length;
      if (narrows && length < words.length) choices = [];
      if (choices.length === 0 && length === 1) choices = [phrase];
      if (choices.length > 0) break;
    }
    meanings = meanings
      .flatMap((start) => choices.map((choice) => `${start} ${choice}`))
      .slice(0, MOST_MEANINGS);
  }
  // A bottle of sanitiser is seldom listed as one.
  const unpacked =
    isIn('packaging', words.at(-1)) && words.length > 1
      ? meaningsOf(words.slice(0, -1).join(' '), dictionary).slice(0, 1)
      : [];
  const distinct = new Map(
    [...meanings, name, ...unpacked].map((one) => [phraseKey(one), [...new Set(wordsOf(one))].join(' ')]),
  );
  return [...distinct.values()];
}

/** `thing`: it is one. `named`: it has the brand or model, and no thing was named. `mentions`: it only has the words. */
export interface Likeness {
  kind: 'thing' | 'named' | 'mentions' | 'partly';
  missing: string[];
  /** Nothing in its name was not asked for. */
  isPlain: boolean;
}

/** Mends each word that no listing has, if one has a word that it is a slip for. */
export function respell(name: string, listings: Listing[]): string[] {
  return wordsOf(name).map((word) => {
    if (isEnglish(word) || listings.some((listing) => lacks(listing, [word]).length === 0)) return word;
    for (const { words } of listings) {
      const meant = words.find((own) => isSlipFor(word, own));
      if (meant) return meant;
    }
    return word;
  });
}

export function lacks({ terms }: Listing, words: string[]): string[] {
  const has = (word: string): boolean => terms.has(termOf(word)) || terms.has(word.replace(/(?<!s)s$/, ''));
  return words.filter((word, at) => {
    const isJoined =
      (at > 0 && has(`${words[at - 1]}${word}`)) || (at + 1 < words.length && has(`${word}${words[at + 1]}`));
    // The 7 of "Ryzen 7" is not just any 7.
    const isModelNumber = /^\d+$/.test(word) && at > 0 && !isIn('goods', words[at - 1]);
    return word !== 'with' && word !== 'and' && !isJoined && (isModelNumber || !has(word));
  });
}

export function likenessOf(listing: Listing, words: string[]): Likeness {
  const { name, heads, category, product } = listing;
  const missing = lacks(listing, words);
  const brand = wordsOf(product.brand ?? '');
  const said = words.includes('with') ? words.slice(0, words.indexOf('with')) : words;
  const asked = new Set([...said, ...said.slice(1).map((word, at) => `${said[at]}${word}`)].map(termOf));
  const isAsked = (word: string): boolean =>
    asked.has(termOf(word)) ||
    words.some(
      (own) =>
        own.length > word.length + 2 && (own.startsWith(word) || own.endsWith(word)) && !isEnglish(own),
    );
  const isCategory =
    category !== null && asked.has(category) && !isIn('goods', heads[0] === category ? '' : name.at(-1));
  const isPlain =
    (isCategory && heads[0] !== category) ||
    (isCategory && said.length > 0 && product.category.toLowerCase().includes(said.at(-1) ?? '')) ||
    (name.every(isAsked) && heads.slice(1, -1).every((form) => asked.has(form)));
  if (missing.length > 0) return { kind: 'partly', missing, isPlain };

  // The last plain word is the thing: "tea cups" are not "Royal Cup Tea".
  const noun = said.findLast(
    (word) => !isIn('kinds', word) && !brand.includes(word) && partsOf(word).length === 1 && !/\d/.test(word),
  );
  const isMisplaced =
    noun !== undefined &&
    isIn('goods', noun) &&
    !heads.includes(termOf(noun)) &&
    name.some((word) => termOf(word) === termOf(noun));
  // "Coconut milk" is not milk.
  const pairs = [name.slice(-2), [name.at(-1) ?? '', heads[1] ?? '']];
  // Nor is a "Keyboard and Mouse" a mouse.
  const isHalf = name.at(-2) === 'and' && isIn('goods', name.at(-3)) && !isAsked(name.at(-3) ?? '');
  const isOther =
    isHalf ||
    pairs.some(
      (pair) =>
        isIn('others', pair.join(' ')) &&
        !asked.has(termOf(pair.join(''))) &&
        !pair.every((word) => asked.has(word) || isAsked(word)),
    );
  const isHead =
    asked.has(heads[0] ?? '') ||
    asked.has(heads.at(-1) ?? '') ||
    heads.some((head) => asked.has(head) && isIn('goods', head));
  if (isCategory || (isHead && !isMisplaced && !isOther)) return { kind: 'thing', missing, isPlain };
  const isName =
    said.every((word) => !isIn('goods', word)) &&
    said.some((word) => brand.includes(word) || !isEnglish(word));
  // A "Premix for Vending Machine" is no machine.
  const isAside = wordsOf(product.title.split(/ (?:for|with) /i)[1] ?? '').some(
    (word) => termOf(word) === termOf(noun ?? ''),
  );
  const isWholeName = said.length > 1 && noun !== undefined && !isIn('goods', noun) && !isAside;
  return { kind: !isOther && (isName || isWholeName) ? 'named' : 'mentions', missing, isPlain };
}
