// Every merchant's products in one catalog: the merchant service's, and those of each outside shop that answers in time.
import { setTimeout as sleep } from 'node:timers/promises';
import { Outage } from '../../domain/basics/outage';
import type {
  Catalog,
  Merchant,
  Product,
  ProductSearch,
  SearchResult,
  Vocabulary,
} from '../../domain/merchants/catalog';
import { facetsWith, interleave, rankingFor, vocabularyOf } from '../../domain/merchants/matching';
import type { Outside, OutsideShop } from '../../domain/merchants/outside';
import type { OutsideShops } from './ucp';

/** How long one search waits for a shop, and how long one task does in all. */
const PATIENCE_MS = 3_000;
const ALLOWANCE_MS = 6_000;
/** A shop that kept a search waiting is not asked again for this long. */
const REST_MS = 30_000;
/** Outside products are placed among this many of the merchant service's. */
const WINDOW = 1_000;

type LeftOut = NonNullable<SearchResult['leftOut']>;

interface Task {
  /** The merchant that it cannot do without. That one is waited for. */
  insistOn?: string | null;
  /** For a process with no database. */
  outside?: Outside;
}

export class CombinedCatalog implements Catalog {
  private readonly firstAsked = new Map<string, number>();

  constructor(
    private readonly hosted: Catalog,
    private readonly shops: OutsideShops,
    private readonly readOutside: () => Promise<Outside>,
    private readonly task?: Task,
    private readonly restingUntil = new Map<string, number>(),
  ) {}

  /** For work of many searches, such as a plan, which a slow shop must not hold up over and over. */
  forTask(task: Task): CombinedCatalog {
    const { outside } = task;
    const read = outside ? () => Promise.resolve(outside) : this.readOutside;
    return new CombinedCatalog(this.hosted, this.shops, read, task, this.restingUntil);
  }

  async listMerchants(): ReturnType<Catalog['listMerchants']> {
    const [hosted, { shops }] = await Promise.all([this.hosted.listMerchants(), this.readOutside()]);
    const isHosted = ({ id }: Merchant): boolean => !shops.some((shop) => shop.id === id);
    return [...hosted.filter(isHosted), ...shops.map(({ id, name }) => ({ id, name, isOutside: true }))];
  }

  async vocabulary(merchantId: string): Promise<Vocabulary> {
    const { shops, profileUrl } = await this.readOutside();
    const shop = shops.find(({ id }) => id === merchantId);
    return shop
      ? vocabularyOf((await this.ask(shop, profileUrl, {})).products)
      : this.hosted.vocabulary(merchantId);
  }

  /** A search of all merchants goes without a shop that does not answer. A search of that shop is an Outage. */
  async search(search: ProductSearch): Promise<SearchResult> {
    const { merchantId, offset = 0, limit = 20 } = search;
    const { shops: all, profileUrl } = await this.readOutside();
    const shops = all.filter(({ id }) => id === (merchantId ?? id));
    if (shops.length === 0) return this.hosted.search(search);

    const [hosted, ...answers] = await Promise.all([
      merchantId
        ? NOTHING
        : this.hosted.search({ ...search, offset: 0, limit: Math.min(offset + limit, WINDOW) }),
      ...shops.map((shop) => this.ask(shop, profileUrl, search)),
    ]);
    const rank = rankingFor(search);
    const outside = answers.flatMap(({ products }) => products).sort(rank);
    const leftOut = answers.flatMap((answer) => answer.leftOut ?? []);
    const items = interleave(hosted.items, outside, rank).slice(offset, offset + limit);
    if (items.length < limit && hosted.total > WINDOW) {
      const rest = { offset: Math.max(WINDOW, offset - outside.length), limit: limit - items.length };
      items.push(...(await this.hosted.search({ ...search, ...rest })).items);
    }

    const total = hosted.total + outside.length;
    const emptiedBy = hosted.emptiedBy ?? { filter: 'query', detail: 'The shop has nothing that matches.' };
    return {
      items,
      total,
      ...(search.facets && { facets: facetsWith(hosted.facets, outside) }),
      ...(hosted.corrections && outside.length === 0 && { corrections: hosted.corrections }),
      ...(total === 0 && { emptiedBy }),
      ...(leftOut.length > 0 && { leftOut }),
    };
  }

  private async ask(
    shop: OutsideShop,
    profileUrl: string | null,
    search: ProductSearch,
  ): Promise<{ products: Product[]; leftOut?: LeftOut[number] }> {
    const find = (): Promise<Product[]> => this.shops.shelvesOf(shop, profileUrl).find(search);
    if (shop.id === this.task?.insistOn) return { products: await find() };
    try {
      return { products: await this.inTime(shop, find) };
    } catch (error) {
      if (!(error instanceof Outage) || search.merchantId) throw error;
      const leftOut = { merchantId: shop.id, detail: `${shop.name} was left out. ${error.message}` };
      return { products: [], leftOut };
    }
  }

  private async inTime({ id }: OutsideShop, find: () => Promise<Product[]>): Promise<Product[]> {
    const slow = new Outage('merchant', 'The shop is slow to answer.');
    const now = Date.now();
    if (now < (this.restingUntil.get(id) ?? 0)) throw slow;
    const since = this.firstAsked.get(id) ?? now;
    if (this.task) this.firstAsked.set(id, since);
    const waitMs = Math.max(0, Math.min(PATIENCE_MS, since + ALLOWANCE_MS - now));
    const products = await Promise.race([find(), sleep(waitMs, null, { ref: false })]);
    if (products) return products;
    if (waitMs === PATIENCE_MS) this.restingUntil.set(id, Date.now() + REST_MS);
    throw slow;
  }
}

const NOTHING: SearchResult = { items: [], total: 0 };
