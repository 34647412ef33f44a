// Finding a shop's products. Its own search may be literal, so it is also asked word by word, and we judge the match.
import { DAY_MS } from '../../../domain/basics/duration';
import type { Product, ProductSearch } from '../../../domain/merchants/catalog';
import { matcherFor, passesFilters, rankingFor } from '../../../domain/merchants/matching';
import type { OutsideShop } from '../../../domain/merchants/outside';
import { ucpProductsSchema } from '../../../domain/merchants/ucp/catalog';
import { complaintOf } from '../../../domain/merchants/ucp/pricing';
import { productsOf } from '../../../domain/merchants/ucp/products';
import { CONTEXT } from '../../../domain/merchants/ucp/requests';
import { stem, wordsOf } from '../../../domain/merchants/words';
import type { Connection } from './connection';
import { shopOutage } from './http';
import { Memo } from './memo';

const PAGE_SIZE = 50;
const MOST_PAGES = 3;
const MOST_PRODUCTS = 500;
const MOST_WORDS = 4;
const LOOKUPS_AT_ONCE = 10;
/** Long enough for one plan, which asks about the same words many times. */
const FRESH_MS = 10_000;

export class Shelves {
  private readonly answers = new Memo<Product[]>(FRESH_MS, 200);
  /** A shop that offers no lookup can be asked about a SKU only by its title. */
  private readonly titles = new Memo<string>(DAY_MS, 5_000);

  constructor(
    private readonly connection: Connection,
    private readonly shop: OutsideShop,
    private readonly profileUrl: string | null,
  ) {}

  /** Every match, best first. */
  async find(search: ProductSearch): Promise<Product[]> {
    const { query = '', match = 'any' } = search;
    const words = wordsOf(query)
      .sort((a, b) => b.length - a.length)
      .slice(0, MOST_WORDS);
    const title = await this.titles.peek(query);
    const [offered, ...others] = await Promise.all([
      title ? this.bySku([{ sku: query, title }]) : this.byText(query),
      ...(title ? [] : words.filter((word) => word.length > 2).map((word) => this.byWord(word))),
      ...(!title && /^\S*[\d_:/-]\S*$/.test(query) ? [this.lookUp([query])] : []),
    ]);
    const judge = matcherFor(query);
    // The shop may know a synonym that we do not, which counts only when nothing has the words themselves.
    const found = [...new Map([offered, ...others].flat().map((product) => [product.sku, product])).values()];
    const matching = found.filter((product) =>
      match === 'all' || !query ? judge(product).hasAll : judge(product).score > 0,
    );
    return (matching.length > 0 || match === 'all' ? matching : offered)
      .filter((product) => passesFilters(product, search))
      .sort(rankingFor(search));
  }

  /** Those that the shop's catalog can be made to show. */
  async bySku(wanted: { sku: string; title: string }[]): Promise<Product[]> {
    const found: Product[] = [];
    for (let at = 0; at < wanted.length; at += LOOKUPS_AT_ONCE) {
      const some = wanted.slice(at, at + LOOKUPS_AT_ONCE);
      found.push(...(await this.lookUp(some.map(({ sku }) => sku))));
      const missing = some.filter(({ sku }) => !found.some((product) => product.sku === sku));
      found.push(...(await Promise.all(missing.map((line) => this.byTitle(line)))).flat());
    }
    return found.filter((product) => wanted.some(({ sku }) => sku === product.sku));
  }

  private async byTitle({ sku, title }: { sku: string; title: string }): Promise<Product[]> {
    for (const text of [title, ...wordsOf(title).slice(0, 2)]) {
      const product = (await this.byText(text)).find((candidate) => candidate.sku === sku);
      if (product) return [product];
    }
    return [];
  }

  private async byWord(word: string): Promise<Product[]> {
    const found = await this.byText(word);
    return found.length > 0 || stem(word) === word ? found : this.byText(stem(word).replace(/i$/, ''));
  }

  private byText(query: string): Promise<Product[]> {
    return this.answers.get(`search ${query}`, async () => {
      if (!(await this.offers('catalog.search'))) return [];
      const found: Product[] = [];
      let cursor: string | undefined;
      for (
        let page = 0;
        page < MOST_PAGES && (page === 0 || cursor) && found.length < MOST_PRODUCTS;
        page++
      ) {
        const body = { query, context: CONTEXT, pagination: { limit: PAGE_SIZE, cursor } };
        const answer = await this.connection.ask('search_catalog', ucpProductsSchema, {
          body,
          profileUrl: this.profileUrl,
        });
        // A shop need not let anyone browse all that it has.
        if (!answer.value && query && page === 0)
          throw shopOutage(`would not search. ${complaintOf(answer.messages)}`);
        found.push(...this.read(answer.value));
        cursor = (answer.value?.pagination?.has_next_page && answer.value.pagination.cursor) || undefined;
      }
      return found.slice(0, MOST_PRODUCTS);
    });
  }

  private lookUp(ids: string[]): Promise<Product[]> {
    return this.answers.get(`lookup ${JSON.stringify(ids)}`, async () => {
      if (!(await this.offers('catalog.lookup'))) return [];
      const request = { body: { ids, context: CONTEXT }, profileUrl: this.profileUrl };
      return this.read((await this.connection.ask('lookup_catalog', ucpProductsSchema, request)).value);
    });
  }

  private async offers(capability: string): Promise<boolean> {
    return (await this.connection.service()).capabilities.includes(capability);
  }

  private read(reply: ReturnType<typeof ucpProductsSchema.parse> | undefined): Product[] {
    const products = (reply?.products ?? [])
      .slice(0, MOST_PRODUCTS)
      .flatMap((product) => (product ? productsOf(this.shop, product) : []))
      .slice(0, MOST_PRODUCTS);
    for (const { sku, title } of products) void this.titles.put(sku, Promise.resolve(title));
    return products;
  }
}
