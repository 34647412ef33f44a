// How a submitted checkout stands, read from its purchases alone.
import type { UcpCheckout } from '../../../domain/merchants/ucp/checkout';
import type { UcpMessage } from '../../../domain/merchants/ucp/protocol';
import type { Purchase } from '../../../domain/purchases/purchase';
import { isOpen } from '../../../domain/purchases/states';
import { recoverable } from '../../../domain/shopping/ucp/replies';

export type Outcome = Pick<UcpCheckout, 'status' | 'continue_url' | 'order'> & { messages: UcpMessage[] };

/** Stays true if the order is later cancelled or refunded, because a completed checkout never changes. */
export function wasOrdered({ state, merchantOrderId }: Purchase): boolean {
  return state === 'confirmed' || (!isOpen(state) && merchantOrderId !== null);
}

/** `unstarted` names the merchants whose purchase was not started, and still may be. */
export function outcomeOf(purchases: Purchase[], unstarted: string[], publicUrl: string): Outcome {
  const pageOf = ({ id }: Purchase): string => `${publicUrl}/purchases/${id}`;
  const lost = purchases
    .filter((purchase) => !isOpen(purchase.state) && !wasOrdered(purchase))
    .map(({ merchantId, state, reason }) => ({
      type: 'warning',
      code: reason?.code ?? state,
      content: `Nothing was bought from ${merchantId}. ${reason?.detail ?? ''}`.trim(),
    }));
  if (unstarted.length > 0) {
    const content = `Nothing has started at ${unstarted.join(', ')}. Complete the checkout again, or cancel it.`;
    return { status: 'incomplete', messages: [recoverable('not_started', content), ...lost] };
  }

  const waits = purchases.flatMap((purchase) => {
    const { state, merchantId, payment } = purchase;
    if (state === 'awaiting_approval')
      return {
        url: pageOf(purchase),
        code: 'approval_required',
        severity: 'requires_buyer_review',
        content: `A person must approve the purchase from ${merchantId}.`,
      };
    if (state !== 'awaiting_payment') return [];
    return {
      url: payment?.url ?? pageOf(purchase),
      code: 'payment_required',
      severity: 'requires_buyer_input',
      content: `A person must pay ${merchantId}.`,
    };
  });
  if (waits[0]) {
    const messages = [...waits.map(({ url, ...wait }) => ({ type: 'error', ...wait })), ...lost];
    return { status: 'requires_escalation', continue_url: waits[0].url, messages };
  }
  if (purchases.some(({ state }) => isOpen(state))) return { status: 'complete_in_progress', messages: lost };
  const first = purchases.find(wasOrdered);
  return first
    ? { status: 'completed', order: { id: first.id, permalink_url: pageOf(first) }, messages: lost }
    : { status: 'canceled', messages: lost };
}
