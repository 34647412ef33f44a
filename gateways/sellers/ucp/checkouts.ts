// One shop's checkouts, for one buyer.
import { canonicalJson, sha256Hex } from '../../../domain/basics/canonical';
import type { SignedCheckout } from '../../../domain/basics/es256';
import type { Item } from '../../../domain/merchants/cart';
import type { Buyer } from '../../../domain/merchants/outside';
import type { Deal } from '../../../domain/merchants/seller';
import { type UcpCheckout, ucpCheckoutSchema } from '../../../domain/merchants/ucp/checkout';
import { findGoodsFlaw } from '../../../domain/merchants/ucp/pricing';
import type { UcpOperation } from '../../../domain/merchants/ucp/protocol';
import { type Asked, checkoutRequest, isArranged } from '../../../domain/merchants/ucp/requests';
import type { Delivery } from '../../../domain/people/address';
import { asSignedCheckout, authorizedCheckoutSchema } from './ap2';
import type { Answer, Connection, Request } from './connection';

/** An address, its selection and an option can take one each, and a shop may then offer other options. */
const MOST_UPDATES = 4;

type Reply = Promise<Answer<UcpCheckout>>;

export class Checkouts {
  constructor(
    private readonly connection: Connection,
    private readonly buyer: Buyer,
  ) {}

  async asking(items: Item[], delivery: Delivery | null): Promise<Asked> {
    const { version, capabilities } = await this.connection.service();
    return { items, delivery, email: this.buyer.email, version, ships: capabilities.includes('fulfillment') };
  }

  async create(asked: Asked): Reply {
    const answer = await this.ask('create_checkout', { body: checkoutRequest(asked) });
    return answer.value ? this.arrange(asked, answer.value) : answer;
  }

  /** Updates it until it goes to our address by the cheapest shipping, or there is nothing new to say. */
  async arrange(asked: Asked, checkout: UcpCheckout): Reply {
    const said = new Set<string>();
    while (
      said.size < MOST_UPDATES &&
      !isArranged(asked, checkout) &&
      !findGoodsFlaw(asked.items, checkout)
    ) {
      const body = checkoutRequest(asked, checkout);
      if (said.has(canonicalJson(body))) break;
      said.add(canonicalJson(body));
      const answer = await this.ask('update_checkout', { id: checkout.id, body });
      // One that only a person can finish may take no more updates.
      if (!answer.value) return checkout.status === 'requires_escalation' ? { value: checkout } : answer;
      checkout = answer.value;
    }
    return { value: checkout };
  }

  read(deal: Deal): Reply {
    return this.ask('get_checkout', { id: idOf(deal) });
  }

  async signed(deal: Deal): Promise<SignedCheckout | null> {
    const { ap2Keys } = await this.connection.service();
    if (ap2Keys.length === 0) return null;
    const request = { id: idOf(deal), profileUrl: this.buyer.profileUrl };
    const { value } = await this.connection.ask('get_checkout', authorizedCheckoutSchema, request);
    return value?.id === request.id ? asSignedCheckout(value, ap2Keys) : null;
  }

  /** With no instrument: Countersign never holds a means of paying a shop. Every try has the same key. */
  complete(deal: Deal, ap2Mandate?: string): Reply {
    const idempotencyKey = uuidOf([deal.purchaseId, deal.revision, deal.reference]);
    return this.ask('complete_checkout', {
      id: idOf(deal),
      body: { payment: { instruments: [] }, ...(ap2Mandate && { ap2: { checkout_mandate: ap2Mandate } }) },
      idempotencyKey,
    });
  }

  cancel(deal: Deal): Reply {
    return this.ask('cancel_checkout', { id: idOf(deal) });
  }

  private async ask(operation: UcpOperation, request: Omit<Request, 'profileUrl'>): Reply {
    const answer = await this.connection.ask(operation, ucpCheckoutSchema, {
      ...request,
      profileUrl: this.buyer.profileUrl,
    });
    const isAnother = answer.value && request.id !== undefined && answer.value.id !== request.id;
    return isAnother
      ? { messages: [{ type: 'error', content: 'something about another checkout' }] }
      : answer;
  }
}

function idOf({ reference, purchaseId }: Deal): string {
  if (reference === null) throw new Error(`The cart of ${purchaseId} names no checkout.`);
  return reference;
}

function uuidOf(value: unknown): string {
  return sha256Hex(canonicalJson(value)).replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5');
}
