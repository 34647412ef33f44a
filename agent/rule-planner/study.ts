// Fills a lexicon, by searching the catalog for each word of a request.
import type { Catalog } from '../../domain/merchants/catalog';
import { fold, partsOf, wordsOf } from '../../domain/merchants/words';
import { isEnglish } from './language/english';
import { ALL_IN_ONE } from './language/phrases';
import { isPlainFiller, Lexicon } from './lexicon';
import { ProductText } from './product-text';
import { categoryFor, GRAMMAR, initialsOf, otherForms, respell } from './spelling';

const SAMPLE_SIZE = 100;
const MAXIMUM_WORDS = 300;
const LONGEST_WORD = 100;
const SEARCHES_AT_ONCE = 8;

type Search = (phrase: string) => Promise<{ texts: ProductText[]; suggestion?: string }>;

export async function learnLexicon(catalog: Catalog, merchantId: string, text: string): Promise<Lexicon> {
  const lexicon = new Lexicon(await catalog.vocabulary(merchantId));
  const search: Search = async (phrase) => {
    const query = wordsOf(phrase).flatMap(partsOf).join(' ');
    const { items, corrections } = await catalog.search({
      merchantId,
      query,
      match: 'all',
      limit: SAMPLE_SIZE,
    });
    return { texts: items.map((item) => new ProductText(item)), suggestion: corrections?.[0]?.read };
  };
  const isPlain = (word: string): boolean =>
    /^\D+$/.test(word) && word.length <= LONGEST_WORD && (!isPlainFiller(word) || lexicon.isBrand(word));
  const parts = wordsOf(text).flatMap(partsOf);
  const models = wordsOf(text).filter((word) => /^\p{L}{1,3}\d/u.test(word) && word.length <= LONGEST_WORD);
  if (parts.join(' ').includes(ALL_IN_ONE)) models.push(ALL_IN_ONE);
  const pairs = parts.map((word, at) => [word, parts[at + 1] ?? '']).filter((pair) => pair.every(isPlain));

  await inBatches([...new Set([...parts.filter(isPlain), ...models])], (word) =>
    studyWord(word, lexicon, search),
  );
  await inBatches(pairs, (pair) => studyPair(pair, lexicon, search));
  return lexicon;
}

async function studyWord(word: string, lexicon: Lexicon, search: Search): Promise<void> {
  const { brands, corrections, measuredNames: labels } = lexicon;
  const { categories } = lexicon.vocabulary;
  const { texts, suggestion } = await search(word);
  if (lexicon.isFlag(word) || /\d/.test(word) || (suggestion === undefined && texts.length > 0)) {
    lexicon.keep(word, texts);
    // A few titles with "phone" in them must not hide a whole category of smartphones.
    const category = lexicon.isBrand(word) ? undefined : categoryFor(word, categories);
    if (category && lexicon.keep(category, (await search(category)).texts)) lexicon.kin.set(word, category);
    return;
  }
  for (const form of otherForms(word))
    if (lexicon.keep(form, (await search(form)).texts)) return void corrections.set(word, form);

  const read = respell(word, { categories, brands, labels, suggestion });
  if (read === word || read === suggestion) {
    if (lexicon.keep(read, texts) && read !== word) corrections.set(word, read);
    return;
  }
  corrections.set(word, read);
  if (!GRAMMAR.has(read) && !corrections.has(read)) await studyWord(read, lexicon, search);
}

/** "Smart watch" where the catalog has "smartwatch", and "air conditioner" where its category is "AC". */
async function studyPair(pair: string[], lexicon: Lexicon, search: Search): Promise<void> {
  const known = pair.filter((word) => lexicon.knows(word));
  if (known.length === pair.length || lexicon.hasPhrase(pair.join(' '))) return;
  const initials = initialsOf(pair);
  const isCategory =
    known.length === 0 &&
    lexicon.vocabulary.categories.some(
      (name) => /^(..)s?$/.exec(fold(name))?.[1] === initials && !isEnglish(initials),
    );
  const read = isCategory ? initials : pair.join('');
  if (!lexicon.keep(read, (await search(read)).texts) && !lexicon.isFlag(read)) return;
  for (const word of pair) lexicon.corrections.delete(word);
  lexicon.corrections.set(pair.join(' '), read);
}

async function inBatches<T>(items: T[], work: (item: T) => Promise<void>): Promise<void> {
  const pending = items.slice(0, MAXIMUM_WORDS);
  while (pending.length > 0) await Promise.all(pending.splice(0, SEARCHES_AT_ONCE).map(work));
}
