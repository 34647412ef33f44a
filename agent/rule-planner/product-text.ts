// What a product's own words say about it.
import type { Attributes, Product } from '../../domain/merchants/catalog';
import { fold, partsOf, stem, wordsOf } from '../../domain/merchants/words';
import { COLOURS, PACKAGING } from './language/phrases';
import { unitOf } from './language/units';

/** The stems of a phrase's parts: "RTX4050" is ["rtx", "4050"]. */
export type Term = string[];

const DENIALS = new Set(['no', 'non', 'without', 'zero']);
const FILLING = new Set([...PACKAGING, ...COLOURS].map(stem));
/** Where the name of the thing ends and its details begin. */
const DETAILS = /[,([|:]|\s[-–]|-\s|\sno\. ?\d|\s(?:with|without|for|in|by|from|(?:pack|set|box) of)\s/;
/** "Salt / Sugar" and "Tea & Coffee" are shelves, and do not say which of the two a product is. */
const SHELF = /[,&]| \/ /;
const KIND_ATTRIBUTE = /category|type|kind/;
/** "139 cm (55 inch) TV" says its size twice, and the name goes on. */
const RESTATED = /(?<=\d ?\p{L}{1,6}) \([\d.]+ ?[\p{L}"]+\)/gu;

/** A T-shirt is no shirt. */
const LETTER_PREFIX = /(?<=(?:^| ))(\p{L})-(?=\p{L}{3})/gu;

/** What a yes-or-no attribute says, in any of the ways that shops write one. */
export function flagOf(value: Attributes[string]): boolean | undefined {
  if (/^(?:true|yes|y|1)$/i.test(String(value))) return true;
  return /^(?:false|no|n|0)$/i.test(String(value)) ? false : undefined;
}

export function termOf(text: string): Term {
  return wordsOf(text).flatMap(partsOf).map(stem);
}

/** Whether the term's parts stand side by side. "Sugar free" and "no sugar" have no sugar. */
export function contains(parts: Term, term: Term): boolean {
  const joined = term.join('');
  return parts.some((part, at) => {
    const isSpelled = term.every((wanted, offset) => parts[at + offset] === wanted);
    const length = isSpelled
      ? term.length
      : term.length === 1 && part + parts[at + 1] === joined && !/\d/.test(joined)
        ? 2
        : 0;
    return length > 0 && !DENIALS.has(parts[at - 1] ?? '') && parts[at + length] !== 'free';
  });
}

/** The noun that a name ends in: "pad" for "Keyfern Mouse Pad, 20 cm". */
function headOf(name: string): string | undefined {
  const words = wordsOf(
    fold(name).replace(RESTATED, '').replace(LETTER_PREFIX, '$1').split(DETAILS)[0] ?? '',
  );
  return (
    words.findLast((word) => !/\d/.test(word) && !unitOf(word) && !FILLING.has(stem(word))) ?? words.at(-1)
  );
}

export class ProductText {
  readonly title: Term;
  /** By attribute name, with the brand and the category. */
  readonly fields = new Map<string, Term>();
  private readonly heads: Set<string>;

  constructor(readonly product: Product) {
    const { title, brand, category, attributes } = product;
    this.title = termOf(title);
    const kinds = [category];
    const models: string[] = [];
    for (const [name, value] of Object.entries(attributes)) {
      if (flagOf(value)) this.fields.set(name, termOf(name));
      if (typeof value !== 'string' || flagOf(value) !== undefined) continue;
      if (/category|crumb/.test(name) && SHELF.test(value)) continue;
      this.fields.set(name, termOf(value));
      if (KIND_ATTRIBUTE.test(name)) kinds.push(value);
      else if (/\d/.test(value) && value.length <= 30) models.push(...termOf(value));
    }
    this.fields.set('brand', termOf(brand ?? '')).set('category', termOf(category));

    const names = [
      title,
      ...kinds.filter((kind) => !SHELF.test(kind)),
      ...(/\(([\p{L} ]+)\)/u.exec(title)?.slice(1) ?? []),
    ];
    // A title that ends in the name of a part, such as "M3 Pro", has not said what the thing is.
    this.heads = new Set(
      names
        .flatMap((name) => headOf(name) ?? [])
        .map(stem)
        .filter((head) => !models.includes(head)),
    );
  }

  mentions(term: Term): boolean {
    return contains(this.title, term) || this.fieldsWith(term).length > 0;
  }

  /** Whether the title has the words at all, even to deny them. */
  spells(term: Term): boolean {
    return ` ${this.title.join(' ')} `.includes(` ${term.join(' ')} `);
  }

  describes(term: Term): boolean {
    return contains(termOf(this.product.description), term);
  }

  fieldsWith(term: Term): string[] {
    return [...this.fields].filter(([, parts]) => contains(parts, term)).map(([name]) => name);
  }

  hasValue(term: Term): boolean {
    return [...this.fields.values()].some((value) => value.join() === term.join());
  }

  /** Whether the product is one of these, and does not merely mention them. */
  isA(term: Term): boolean {
    return this.heads.has(term.at(-1) ?? '') || this.heads.has(term.join(''));
  }

  /** Whether it is a T-shirt, where the term is "shirt". */
  isPrefixed(term: Term): boolean {
    return [...this.heads].some(
      (head) => head.slice(1) === term.join('') && this.title.includes(head.charAt(0)),
    );
  }

  /** Whether the title has the term only as what the product goes with: "Sleeve for Laptop". */
  onlyAccompanies(term: Term): boolean {
    const cut = this.title.findIndex((part) => part === 'for' || part === 'with');
    return (
      cut > 0 && contains(this.title, term) && !contains(this.title.slice(0, cut), term) && !this.isA(term)
    );
  }

  /** How many pieces one unit holds, where the title says so. */
  get pieces(): number {
    const [, count, pieces] =
      /\b(?:pack|box|set|roll|ream|bundle|case) of (\d+)\b(?! ?(?:kg|g|ml|l)\b)|\b(\d+) ?(?:pcs|pieces)\b/i.exec(
        this.product.title,
      ) ?? [];
    return Number(count ?? pieces ?? 1) || 1;
  }
}
