import { z } from 'zod';
import {
  type Catalog,
  type Merchant,
  merchantSchema,
  type ProductSearch,
  type SearchResult,
  searchResultSchema,
  type Vocabulary,
  vocabularySchema,
} from '../domain/catalog';
import { pageOf } from '../domain/fields';
import {
  type ConsoleLink,
  consoleLinkSchema,
  type VariantChange,
  type VariantsChanged,
  variantsChangedSchema,
} from '../domain/merchant-admin';
import {
  type MerchantRecords,
  merchantRecordsSchema,
  type OfferOutcome,
  offerOutcomeSchema,
  type OfferRedemption,
  type OfferRequest,
  type OrderOutcome,
  orderOutcomeSchema,
  type OrderRequest,
  type Quote,
  type QuoteRequest,
  quoteSchema,
  type StockHold,
  type StockHoldRequest,
  stockHoldSchema,
  type StockRelease,
} from '../domain/merchant-orders';
import { Outage } from '../domain/outage';
import { problemSchema, Refusal } from '../domain/refusal';

const TIMEOUT_MS = 8_000;
const CALLERS_MISTAKES = [400, 404, 409];

/** The merchant service, as far as the key's scopes allow. Every call may be repeated safely. */
export class MerchantClient implements Catalog {
  constructor(
    private readonly baseUrl: string,
    private readonly key: string,
  ) {}

  async listMerchants(): Promise<Merchant[]> {
    return (await this.call('/v1/merchants', pageOf(merchantSchema))).items;
  }

  vocabulary(merchantId: string): Promise<Vocabulary> {
    return this.call(`/v1/merchants/${encodeURIComponent(merchantId)}/vocabulary`, vocabularySchema);
  }

  search(search: ProductSearch): Promise<SearchResult> {
    return this.call('/v1/search', searchResultSchema, search);
  }

  quote(request: QuoteRequest): Promise<Quote> {
    return this.call('/v1/quotes', quoteSchema, request);
  }

  requestOffer(request: OfferRequest): Promise<OfferOutcome> {
    return this.call('/v1/offers', offerOutcomeSchema, request);
  }

  /** Uses the offer up. From then on the purchase is quoted, and its stock held, at the offer's prices. */
  redeemOffer(redemption: OfferRedemption): Promise<Quote> {
    return this.call('/v1/offer-redemptions', quoteSchema, redemption);
  }

  holdStock(request: StockHoldRequest): Promise<StockHold> {
    return this.call('/v1/stock-holds', stockHoldSchema, request);
  }

  async releaseStock(release: StockRelease): Promise<void> {
    await this.call('/v1/stock-releases', z.object({}), release);
  }

  placeOrder(request: OrderRequest): Promise<OrderOutcome> {
    return this.call('/v1/orders', orderOutcomeSchema, request);
  }

  cancelOrder(merchantId: string, purchaseId: string): Promise<OrderOutcome> {
    return this.call('/v1/order-cancellations', orderOutcomeSchema, { merchantId, purchaseId });
  }

  records(purchaseIds: string[]): Promise<MerchantRecords> {
    return this.call('/v1/purchase-records', merchantRecordsSchema, { purchaseIds });
  }

  consoleLink(merchantId: string): Promise<ConsoleLink> {
    const path = `/v1/merchants/${encodeURIComponent(merchantId)}/console-links`;
    return this.call(path, consoleLinkSchema, {}, CALLERS_MISTAKES);
  }

  changeProducts(merchantId: string, changes: VariantChange[]): Promise<VariantsChanged> {
    const path = `/v1/merchants/${encodeURIComponent(merchantId)}/product-changes`;
    return this.call(path, variantsChangedSchema, { changes }, CALLERS_MISTAKES);
  }

  /** Streams a catalog file to the merchant, and hands back its reply as it is. */
  importCatalog(
    merchantId: string,
    options: URLSearchParams,
    file: AsyncIterable<Uint8Array>,
  ): Promise<Response> {
    const path = `/v1/merchants/${encodeURIComponent(merchantId)}/imports?${options.toString()}`;
    return this.send(path, 'application/octet-stream', { method: 'POST', body: file, duplex: 'half' });
  }

  /** A problem whose status is in `passedOn` becomes our own refusal. Any other is an outage. */
  private async call<T>(
    path: string,
    schema: z.ZodType<T>,
    body?: object,
    passedOn: number[] = [],
  ): Promise<T> {
    const request = body ? { method: 'POST', body: JSON.stringify(body) } : {};
    const response = await this.send(path, 'application/json', {
      ...request,
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const reply: unknown = await response.json().catch(() => undefined);
    if (!response.ok) {
      const { code, detail = '', errors } = problemSchema.safeParse(reply).data ?? {};
      if (code && passedOn.includes(response.status))
        throw new Refusal(response.status, code, detail, errors);
      throw new Outage(
        'merchant',
        `The merchant service answered ${response.status}${code ? ` (${code})` : ''}.`,
      );
    }
    const parsed = schema.safeParse(reply);
    if (!parsed.success) throw new Outage('merchant', "The merchant service's reply could not be read.");
    return parsed.data;
  }

  private async send(path: string, contentType: string, request: RequestInit): Promise<Response> {
    const headers = { authorization: `Bearer ${this.key}`, 'content-type': contentType };
    try {
      return await fetch(this.baseUrl + path, { ...request, headers, redirect: 'error' });
    } catch {
      throw new Outage('merchant', 'The merchant service did not answer.');
    }
  }
}
