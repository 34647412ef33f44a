import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import type { Readable } from 'node:stream';
import { json } from 'node:stream/consumers';
import { z } from 'zod';
import { type SignedCheckout, signedCheckoutSchema } from '../../domain/basics/es256';
import { pageOf } from '../../domain/basics/fields';
import { Outage } from '../../domain/basics/outage';
import { problemSchema, Refusal } from '../../domain/basics/refusal';
import {
  type Catalog,
  type ProductSearch,
  type SearchResult,
  searchResultSchema,
  type Vocabulary,
  vocabularySchema,
} from '../../domain/merchants/catalog';
import {
  type ConsoleLink,
  consoleLinkSchema,
  type ShopTerms,
  type ShopTermsChange,
  shopTermsSchema,
  type Storefront,
  storefrontSchema,
  type VariantChange,
  type VariantsChanged,
  variantsChangedSchema,
} from '../../domain/merchants/merchant-admin';
import {
  type DeclinedOrder,
  declinedOrderSchema,
  type MerchantRecords,
  merchantRecordsSchema,
  type MerchantRefusal,
  type OfferOutcome,
  offerOutcomeSchema,
  type OfferRedemption,
  type OfferRequest,
  offerStandingSchema,
  type OrderOutcome,
  orderOutcomeSchema,
  type OrderRefunds,
  type OrderRequest,
  type QuoteRequest,
  quoteSchema,
  type ShopQuote,
  type StockHold,
  type StockHoldRequest,
  stockHoldSchema,
  type StockRelease,
} from '../../domain/merchants/merchant-orders';
import { traceCall } from '../tracing';

const TIMEOUT_MS = 8_000;
const CALLERS_MISTAKES = [400, 404, 409];
/** The service has read the request, and will never take it. */
const LASTING = [400, 404, 422];

function asRefused(error: unknown): MerchantRefusal {
  if (!(error instanceof Refusal)) throw error;
  return { outcome: 'refused', code: 'order_refused', detail: `The merchant refused it: ${error.message}` };
}

interface Sending {
  headers: Record<string, string>;
  timeoutMs?: number;
  method?: string;
}

interface Reply {
  status: number;
  stream: IncomingMessage;
}

/** The merchant service, as far as the key's scopes allow. Every call may be repeated safely. */
export class MerchantClient implements Catalog {
  constructor(
    private readonly baseUrl: string,
    private readonly key: string,
  ) {}

  async listMerchants(): Promise<ShopTerms[]> {
    return (await this.call('/v1/merchants', pageOf(shopTermsSchema))).items;
  }

  vocabulary(merchantId: string): Promise<Vocabulary> {
    return this.call(`/v1/merchants/${encodeURIComponent(merchantId)}/vocabulary`, vocabularySchema);
  }

  search(search: ProductSearch): Promise<SearchResult> {
    return this.call('/v1/search', searchResultSchema, search);
  }

  quote(request: QuoteRequest): Promise<ShopQuote> {
    return this.call('/v1/quotes', quoteSchema, request);
  }

  requestOffer(request: OfferRequest): Promise<OfferOutcome> {
    return this.call('/v1/offers', offerOutcomeSchema, request);
  }

  async hasWithdrawn(merchantId: string, offerId: string): Promise<boolean> {
    return (await this.call('/v1/offer-standings', offerStandingSchema, { merchantId, offerId })).isWithdrawn;
  }

  /** Uses the offer up. From then on the purchase is quoted, and its stock held, at the offer's prices. */
  redeemOffer(redemption: OfferRedemption): Promise<ShopQuote> {
    return this.call('/v1/offer-redemptions', quoteSchema, redemption);
  }

  holdStock(request: StockHoldRequest): Promise<StockHold> {
    return this.call('/v1/stock-holds', stockHoldSchema, request);
  }

  signCheckout(merchantId: string, purchaseId: string): Promise<SignedCheckout> {
    return this.call('/v1/signed-checkouts', signedCheckoutSchema, { merchantId, purchaseId });
  }

  async releaseStock(release: StockRelease): Promise<void> {
    await this.call('/v1/stock-releases', z.object({}), release);
  }

  placeOrder(request: OrderRequest): Promise<OrderOutcome> {
    return this.call('/v1/orders', orderOutcomeSchema, request, LASTING).catch(asRefused);
  }

  cancelOrder(merchantId: string, purchaseId: string): Promise<OrderOutcome> {
    return this.call(
      '/v1/order-cancellations',
      orderOutcomeSchema,
      { merchantId, purchaseId },
      LASTING,
    ).catch(asRefused);
  }

  async noteRefunds(refunds: OrderRefunds): Promise<void> {
    await this.call('/v1/order-refunds', z.object({}), refunds, LASTING).catch(asRefused);
  }

  /** Up to 100 orders that their merchants declined, after the purchase named. One leaves the list when we cancel it too, or refund all of it. */
  async declinedOrders(after = ''): Promise<DeclinedOrder[]> {
    const path = `/v1/order-declines?after=${encodeURIComponent(after)}`;
    return (await this.call(path, z.object({ items: z.array(declinedOrderSchema) }))).items;
  }

  records(purchaseIds: string[]): Promise<MerchantRecords> {
    return this.call('/v1/purchase-records', merchantRecordsSchema, { purchaseIds });
  }

  consoleLink(merchantId: string): Promise<ConsoleLink> {
    const path = `/v1/merchants/${encodeURIComponent(merchantId)}/console-links`;
    return this.call(path, consoleLinkSchema, {}, CALLERS_MISTAKES);
  }

  async changeTerms(merchantId: string, change: ShopTermsChange): Promise<void> {
    await this.call(
      `/v1/merchants/${encodeURIComponent(merchantId)}`,
      z.object({}),
      change,
      CALLERS_MISTAKES,
      'PATCH',
    );
  }

  /** Reads it, or with a change, sets it first. */
  storefront(merchantId: string, change?: { isPublic: boolean }): Promise<Storefront> {
    const path = `/v1/merchants/${encodeURIComponent(merchantId)}/storefront`;
    return this.call(path, storefrontSchema, change, CALLERS_MISTAKES, change && 'PUT');
  }

  changeProducts(merchantId: string, changes: VariantChange[]): Promise<VariantsChanged> {
    const path = `/v1/merchants/${encodeURIComponent(merchantId)}/product-changes`;
    return this.call(path, variantsChangedSchema, { changes }, CALLERS_MISTAKES);
  }

  /** Streams a catalog file to the merchant, and hands back its reply as it is. */
  importCatalog(merchantId: string, options: URLSearchParams, file: string | Readable): Promise<Reply> {
    return this.send(`/v1/merchants/${encodeURIComponent(merchantId)}/imports?${options.toString()}`, file, {
      headers: { 'content-type': 'application/octet-stream' },
    });
  }

  /** A problem whose status is in `passedOn` becomes our own refusal. Any other is an outage. */
  private async call<T>(
    path: string,
    schema: z.ZodType<T>,
    body?: object,
    passedOn: number[] = [],
    method?: string,
  ): Promise<T> {
    const { status, stream } = await traceCall('Merchant service', () =>
      this.send(path, body && JSON.stringify(body), {
        headers: { 'content-type': 'application/json' },
        timeoutMs: TIMEOUT_MS,
        method,
      }),
    );
    const reply = await json(stream).catch(() => undefined);
    if (status >= 300) {
      const { code, detail = '', errors } = problemSchema.safeParse(reply).data ?? {};
      if (code && passedOn.includes(status)) throw new Refusal(status, code, detail, errors);
      throw new Outage('merchant', `The merchant service answered ${status}${code ? ` (${code})` : ''}.`);
    }
    const parsed = schema.safeParse(reply);
    if (!parsed.success) throw new Outage('merchant', "The merchant service's reply could not be read.");
    return parsed.data;
  }

  /** Not `fetch`, which costs several times as much, and is called three times a purchase. */
  private send(path: string, body: string | Readable | undefined, options: Sending): Promise<Reply> {
    const headers = { ...options.headers, authorization: `Bearer ${this.key}` };
    const method = options.method ?? (body === undefined ? 'GET' : 'POST');
    return new Promise((resolve, reject) => {
      const request = (this.baseUrl.startsWith('https:') ? https : http)
        .request(this.baseUrl + path, { method, headers })
        .on('response', (stream) => resolve({ status: stream.statusCode ?? 502, stream }))
        .on('error', () => reject(new Outage('merchant', 'The merchant service did not answer.')));
      if (options.timeoutMs) {
        const timer = setTimeout(() => request.destroy(), options.timeoutMs);
        request.once('close', () => clearTimeout(timer));
      }
      // A file that breaks off must not arrive looking whole.
      if (typeof body === 'object') body.on('error', () => request.destroy()).pipe(request);
      else request.end(body);
    });
  }
}
