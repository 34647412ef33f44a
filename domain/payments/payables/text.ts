import { type Payable, WAIT_TEXT } from './payable';
import type { PayoutStatus } from './payout';

const PAYOUT_TEXT: Partial<Record<PayoutStatus, string>> = {
  pending: 'It waits for approval in RazorpayX.',
  queued: 'RazorpayX has queued it until the account has enough money.',
};

/** Where a payable stands, in a sentence or two. */
export function payableText({ state, waitsFor, payoutStatus, failure, trouble, reference }: Payable): string {
  if (state === 'paid') return reference ? `Reference ${reference}.` : 'The bank has given no UTR yet.';
  const sending = (payoutStatus && PAYOUT_TEXT[payoutStatus]) ?? 'It is on its way.';
  return [failure, waitsFor && WAIT_TEXT[waitsFor], state === 'sending' && (trouble ?? sending)]
    .filter(Boolean)
    .join(' ');
}
