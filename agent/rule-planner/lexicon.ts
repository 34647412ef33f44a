// Everything the planner knows about products, learned from one merchant's catalog for one request.
import type { Catalog, Vocabulary } from '../../domain/catalog';
import { partsOf, stem, wordsOf } from '../../domain/words';
import { ALSO_NAMES, COLOURS, DIMENSION_WORDS, ROLES } from './language/phrases';
import { unitOf } from './language/units';
import { contains, ProductText, type Term, termOf } from './product-text';
import { GRAMMAR, respell } from './spelling';

const SAMPLE_SIZE = 100;
const MAXIMUM_WORDS = 300;
const LONGEST_WORD = 100;
const SEARCHES_AT_ONCE = 8;
/** What share of the products that mention a word must show a trait, for the word to have it. */
const SHARES = { noun: 0.1, takesNumber: 0.3, followsNumber: 0.7, plural: 0.5 };

const isPlainFiller = (word: string): boolean =>
  ROLES.has(word) && ROLES.get(word) !== 'container' && !ALSO_NAMES.has(word);

export class Lexicon {
  /** What each misspelt word was read as. */
  readonly corrections = new Map<string, string>();
  readonly brands: string[];
  /** By stem: some of the products that mention it. */
  private readonly samples = new Map<string, ProductText[]>();
  private readonly values: Term[];
  private readonly measuredNames: string[];
  private readonly attributeNames: Set<string>;

  private constructor(readonly vocabulary: Vocabulary) {
    const { brands, attributes } = vocabulary;
    this.brands = brands.map((brand) => wordsOf(brand).join(' '));
    const texts = attributes.flatMap((attribute) => (attribute.type === 'text' ? attribute.values : []));
    this.values = [...brands, ...texts.filter((value) => value.length <= 40)].map(termOf);
    this.attributeNames = new Set(attributes.flatMap(({ name }) => termOf(name)));
    this.measuredNames = attributes
      .filter((attribute) => attribute.type === 'number' || /^[\d.]+ ?\p{L}/u.test(attribute.values[0] ?? ''))
      .flatMap(({ name }) =>
        wordsOf(name)
          .filter((word) => !unitOf(word) && !isPlainFiller(word))
          .map(stem),
      );
  }

  static async learn(catalog: Catalog, merchantId: string, text: string): Promise<Lexicon> {
    const lexicon = new Lexicon(await catalog.vocabulary(merchantId));
    const plain = wordsOf(text)
      .flatMap(partsOf)
      .filter((word) => !/\d/.test(word) && !isPlainFiller(word));
    const words = new Set([...plain, ...wordsOf(text).filter((word) => /^\p{L}{1,3}\d/u.test(word))]);
    const pending = [...words].slice(0, MAXIMUM_WORDS);
    while (pending.length > 0)
      await Promise.all(
        pending.splice(0, SEARCHES_AT_ONCE).map((word) => lexicon.study(catalog, merchantId, word)),
      );
    return lexicon;
  }

  knows(word: string): boolean {
    return this.sample(termOf(word)).length > 0 || this.isBrand(word);
  }

  /** Whether some product has these words side by side. */
  hasPhrase(phrase: string): boolean {
    const term = termOf(phrase);
    return this.isValue(phrase) || this.sample(term).some((text) => text.mentions(term));
  }

  isInTitles(word: string): boolean {
    const term = termOf(word);
    return this.sample(term).some(({ title }) => contains(title, term));
  }

  /** Whether the word is a kind of thing, like "pen", and not a quality, like "blue". */
  isNoun(word: string): boolean {
    const term = termOf(word);
    return (
      !/\d/.test(word) &&
      !COLOURS.has(word) &&
      !this.isBrand(word) &&
      this.share(term, (text) => text.isA(term)) >= SHARES.noun
    );
  }

  hasNoun(phrases: string[]): boolean {
    return phrases.some((phrase) => this.isNoun(phrase));
  }

  isBrand(phrase: string): boolean {
    return this.brands.includes(phrase);
  }

  /** Whether the phrase is in a brand or in the value of an attribute. */
  isValue(phrase: string): boolean {
    const term = termOf(phrase);
    return this.values.some((value) => contains(value, term));
  }

  namesAttribute(word: string): boolean {
    return this.attributeNames.has(stem(word));
  }

  /** Whether the word says what a number measures, as "RAM" and "weighing" do. */
  isLabel(word: string): boolean {
    return (
      DIMENSION_WORDS.has(word) ||
      (!this.isNoun(word) && this.measuredNames.some((name) => sameLabel(name, stem(word))))
    );
  }

  /** Like "Ryzen" in "Ryzen 7". */
  takesNumber(word: string): boolean {
    const isModel = (parts: Term, at: number): boolean =>
      parts[at] === stem(word) && /^\d/.test(parts[at + 1] ?? '') && !unitOf(parts[at + 2]);
    return (
      this.share(termOf(word), ({ title }) => title.some((_, at) => isModel(title, at))) >= SHARES.takesNumber
    );
  }

  /** Like "seater" in "3 seater". */
  followsNumber(word: string): boolean {
    const isCounted = (parts: Term, at: number): boolean =>
      parts[at] === stem(word) && /^\d/.test(parts[at - 1] ?? '');
    return (
      this.share(termOf(word), ({ title }) => title.some((_, at) => isCounted(title, at))) >=
      SHARES.followsNumber
    );
  }

  /** Like "scissors", of which a pair is one. */
  isSoldAsPlural(word: string): boolean {
    return (
      word.endsWith('s') &&
      this.share(termOf(word), ({ product }) => wordsOf(product.title).includes(word)) >= SHARES.plural
    );
  }

  goTogether(first: string, second: string): boolean {
    const [a, b] = [termOf(first), termOf(second)];
    return [...this.sample(a), ...this.sample(b)].some((text) => text.mentions(a) && text.mentions(b));
  }

  private sample(term: Term): ProductText[] {
    return this.samples.get(term.join(' ')) ?? term.flatMap((part) => this.samples.get(part) ?? []);
  }

  private share(term: Term, test: (text: ProductText) => boolean): number {
    const sample = this.sample(term);
    return sample.filter(test).length / Math.max(1, sample.length);
  }

  private async study(catalog: Catalog, merchantId: string, word: string): Promise<void> {
    if (word.length > LONGEST_WORD) return;
    const query = partsOf(word).join(' ');
    const { items, corrections = [] } = await catalog.search({
      merchantId,
      query,
      match: 'all',
      limit: SAMPLE_SIZE,
    });
    const suggestion = corrections[0]?.read;
    const isKnown = /\d/.test(word) || (suggestion === undefined && items.length > 0);
    const { brands, measuredNames: labels, vocabulary } = this;
    const read = isKnown
      ? word
      : respell(word, { categories: vocabulary.categories, brands, labels, suggestion });
    if (read !== word && read !== suggestion) {
      this.corrections.set(word, read);
      if (!GRAMMAR.has(read) && !this.corrections.has(read)) await this.study(catalog, merchantId, read);
      return;
    }
    const term = termOf(read);
    const mentioning = items
      .map((item) => new ProductText(item))
      .filter((text) => text.spells(term) || text.mentions(term) || text.describes(term));
    if (mentioning.length === 0) return;
    this.samples.set(term.join(' '), mentioning);
    if (read !== word) this.corrections.set(word, read);
  }
}

/** "seat" and "seater", or "weigh" and "weight". */
export function sameLabel(a: string, b: string): boolean {
  return a === b || (Math.min(a.length, b.length) >= 4 && (a.startsWith(b) || b.startsWith(a)));
}
