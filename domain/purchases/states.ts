export const OPEN_STATES = [
  'searching',
  'awaiting_fit',
  'authorizing',
  'awaiting_approval',
  'ordering',
  'awaiting_payment',
  'finalizing',
] as const;

export const END_STATES = [
  'confirmed',
  'no_match',
  'denied',
  'rejected',
  'expired',
  'cancelled',
  'failed',
  'refunded',
] as const;

export const PURCHASE_STATES = [...OPEN_STATES, ...END_STATES] as const;

export type OpenState = (typeof OPEN_STATES)[number];
export type EndState = (typeof END_STATES)[number];
export type PurchaseState = OpenState | EndState;

export function isOpen(state: PurchaseState): state is OpenState {
  return (OPEN_STATES as readonly string[]).includes(state);
}

/** Open, and no payment has been accepted: the purchase can still be called off for free. */
export function isUnpaid(state: PurchaseState): boolean {
  return isOpen(state) && state !== 'finalizing';
}

/** Paid, but every try at giving the merchant the order has failed so far. */
export function isStuckAtMerchant(purchase: {
  state: PurchaseState;
  trouble: { step: string } | null;
}): boolean {
  return purchase.state === 'finalizing' && purchase.trouble?.step === 'fulfilOrder';
}
