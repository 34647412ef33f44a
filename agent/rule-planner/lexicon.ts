// Everything the planner knows about products, learned from one merchant's catalog for one request.
import type { Vocabulary } from '../../domain/merchants/catalog';
import { fold, stem, wordsOf } from '../../domain/merchants/words';
import { ALSO_NAMES, COLOURS, DIMENSION_WORDS, ROLES } from './language/phrases';
import { isUnitStem, unitOf } from './language/units';
import { contains, flagOf, type ProductText, type Term, termOf } from './product-text';

/** What share of the products that mention a word must show a trait, for the word to have it. */
const SHARES = { noun: 0.1, takesNumber: 0.3, followsNumber: 0.7, plural: 0.5 };

export const isPlainFiller = (word: string): boolean =>
  ROLES.has(word) && ROLES.get(word) !== 'container' && !ALSO_NAMES.has(word);

export class Lexicon {
  /** What each misspelt word was read as. */
  readonly corrections = new Map<string, string>();
  /** The category that a word also stands for. */
  readonly kin = new Map<string, string>();
  readonly brands: string[];
  private readonly flags: Term[];
  /** By stem: some of the products that mention it. */
  private readonly samples = new Map<string, ProductText[]>();
  private readonly values: Term[];
  readonly measuredNames: string[];
  private readonly attributeNames: Set<string>;

  constructor(readonly vocabulary: Vocabulary) {
    const { brands, attributes } = vocabulary;
    this.brands = brands.map((brand) => wordsOf(brand).join(' '));
    const texts = attributes.flatMap((attribute) => (attribute.type === 'text' ? attribute.values : []));
    const flags = attributes
      .filter((attribute) =>
        attribute.type === 'text'
          ? attribute.values.every((value) => flagOf(value) !== undefined)
          : attribute.min === 0 && attribute.max === 1,
      )
      .map(({ name }) => name);
    this.flags = flags.map(termOf);
    this.values = [...brands, ...flags, ...texts.filter((value) => value.length <= 40)].map(termOf);
    this.attributeNames = new Set(attributes.flatMap(({ name }) => termOf(name)));
    this.measuredNames = attributes
      .filter((attribute) => attribute.type === 'number' || /^[\d.]+ ?\p{L}/u.test(attribute.values[0] ?? ''))
      .filter(({ name }) => !flags.includes(name))
      .flatMap(({ name }) =>
        wordsOf(name)
          .filter((word) => !unitOf(word) && !isPlainFiller(word))
          .map(stem),
      );
  }

  knows(word: string): boolean {
    return this.sample(termOf(word)).length > 0 || this.isBrand(word) || this.isFlag(word);
  }

  /** Whether the phrase names a yes-or-no attribute, which a search by words does not find. */
  isFlag(phrase: string): boolean {
    const term = termOf(phrase);
    return this.flags.some((flag) => contains(flag, term));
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
    if (this.kin.has(word)) return true;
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

  isWholeValue(phrase: string): boolean {
    const term = termOf(phrase).join();
    return this.values.some((value) => value.join() === term);
  }

  /** Whether the phrase is a whole value of an attribute that the word names. */
  isValueOf(phrase: string, word: string): boolean {
    return this.vocabulary.attributes.some(
      (attribute) =>
        attribute.type === 'text' &&
        termOf(attribute.name).includes(stem(word)) &&
        attribute.values.some((value) => fold(value) === phrase),
    );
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
      parts[at] === stem(word) && /^\d/.test(parts[at + 1] ?? '') && !isUnitStem(parts[at + 2]);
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

  /** Whether an attribute, or a title that the request's words found, counts this: "seats", or "6 Seater". */
  counts(label: string): boolean {
    const isCounted = (part: string, at: number, title: Term): boolean =>
      sameLabel(part, label) && /^\d/.test(title[at - 1] ?? '');
    return (
      this.isLabel(label) || [...this.samples.values()].flat().some(({ title }) => title.some(isCounted))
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
    const [a = [], b = []] = [first, second].map((word) => termOf(this.kin.get(word) ?? word));
    return [...this.sample(a), ...this.sample(b)].some((text) => text.mentions(a) && text.mentions(b));
  }

  private sample(term: Term): ProductText[] {
    return this.samples.get(term.join(' ')) ?? term.flatMap((part) => this.samples.get(part) ?? []);
  }

  private share(term: Term, test: (text: ProductText) => boolean): number {
    const sample = this.sample(term);
    return sample.filter(test).length / Math.max(1, sample.length);
  }

  /** Keeps the products that do mention the phrase, and says whether there are any. */
  keep(phrase: string, texts: ProductText[]): boolean {
    const term = termOf(phrase);
    const mentioning = texts.filter(
      (text) => text.spells(term) || text.mentions(term) || text.describes(term),
    );
    if (mentioning.length > 0) this.samples.set(term.join(' '), mentioning);
    return mentioning.length > 0;
  }
}

/** "seat" and "seater", or "weigh" and "weight". */
export function sameLabel(a: string, b: string): boolean {
  return a === b || (Math.min(a.length, b.length) >= 4 && (a.startsWith(b) || b.startsWith(a)));
}
