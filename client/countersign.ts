import createClient, { type Client } from 'openapi-fetch';
import type { AuditEvent } from '../domain/audit/event';
import type { Receipt } from '../domain/audit/receipt/verify';
import type { Envelope, NewEnvelope } from '../domain/authority/envelope';
import type { Policy, PolicyVersion } from '../domain/authority/policy/schema';
import type { Page } from '../domain/basics/fields';
import type { Merchant, Product } from '../domain/merchants/catalog';
import type { Refund } from '../domain/payments/refund';
import type { ApprovalAnswer, FitAnswer, NewPurchase, Purchase } from '../domain/purchases/purchase';
import { isOpen, type PurchaseState } from '../domain/purchases/states';
import { ApiClient, path, withQuery } from './api-client';
import type { paths } from './openapi';

/** A call that the server turns down rejects with a `Refusal`, which has its `status` and `code`. */
export class Countersign {
  /** Every route, typed from the OpenAPI document. These calls resolve to `{ data, error }`. */
  readonly rest: Client<paths>;
  private readonly api: ApiClient;

  constructor({ url, token }: { url: string; token: string }) {
    this.api = new ApiClient(url, { token });
    this.rest = createClient({ baseUrl: this.api.url, headers: { authorization: `Bearer ${token}` } });
  }

  merchants(): Promise<Merchant[]> {
    return this.api.all('/v1/merchants');
  }

  products(
    search: { q?: string; merchantId?: string; limit?: number; cursor?: string } = {},
  ): Promise<Page<Product>> {
    return this.api.get(withQuery('/v1/products', search));
  }

  /** Repeating a key gives the same purchase, so make the key before the first try and reuse it on every retry. */
  startPurchase(purchase: NewPurchase, idempotencyKey: string): Promise<Purchase> {
    return this.api.post('/v1/purchases', purchase, idempotencyKey);
  }

  purchase(id: string): Promise<Purchase> {
    return this.api.get(path`/v1/purchases/${id}`);
  }

  purchases(
    filter: {
      state?: PurchaseState;
      agentId?: string;
      merchantId?: string;
      limit?: number;
      cursor?: string;
    } = {},
  ): Promise<Page<Purchase>> {
    return this.api.get(withQuery('/v1/purchases', filter));
  }

  /** Resolves once the purchase is in one of the states, or has ended. */
  async waitFor(id: string, ...states: PurchaseState[]): Promise<Purchase> {
    for (;;) {
      const purchase = await this.api.get<Purchase>(
        withQuery(path`/v1/purchases/${id}`, { until: [...states, 'confirmed'].join() }),
      );
      if (states.includes(purchase.state) || !isOpen(purchase.state)) return purchase;
    }
  }

  answerFit(id: string, answer: FitAnswer): Promise<Purchase> {
    return this.api.post(path`/v1/purchases/${id}/fit`, answer);
  }

  answerApproval(id: string, answer: ApprovalAnswer): Promise<Purchase> {
    return this.api.post(path`/v1/purchases/${id}/approval`, answer);
  }

  cancel(id: string): Promise<Purchase> {
    return this.api.post(path`/v1/purchases/${id}/cancel`);
  }

  refund(id: string, refund: { amountPaise?: number }, idempotencyKey: string): Promise<Refund> {
    return this.api.post(path`/v1/purchases/${id}/refunds`, refund, idempotencyKey);
  }

  async timeline(id: string): Promise<AuditEvent[]> {
    return (await this.api.get<Page<AuditEvent>>(path`/v1/purchases/${id}/timeline`)).items;
  }

  receipt(id: string): Promise<Receipt> {
    return this.api.get(path`/v1/purchases/${id}/receipt`);
  }

  setPolicy(agentId: string, policy: Policy): Promise<PolicyVersion> {
    return this.api.put(path`/v1/agents/${agentId}/policy`, policy);
  }

  createEnvelope(envelope: NewEnvelope): Promise<Envelope> {
    return this.api.post('/v1/envelopes', envelope);
  }

  envelope(id: string): Promise<Envelope> {
    return this.api.get(path`/v1/envelopes/${id}`);
  }

  revokeEnvelope(id: string): Promise<Envelope> {
    return this.api.post(path`/v1/envelopes/${id}/revoke`);
  }
}
