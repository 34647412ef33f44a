// A purchase that a requisition opened asks nobody. It stands on what was said to the whole, or it ends.
import { approvalCovers, type Cart } from '../merchants/cart';
import type { FixedRoute } from './approvals/route';
import { isAnswered, type Question } from './approvals/turn';

/** One purchase's part of the proposal that was authorized. */
export interface Share {
  version: 1;
  requisitionId: string;
  revision: number;
  hash: string;
  cart: Cart;
  route: FixedRoute | null;
  /** How many people the sum needed; 0 if envelopes covered it. */
  quorum: number;
}

/** Why the share no longer stands behind this cart; null if it does. */
export function findShareFlaw(
  share: Share,
  cart: Cart,
  question: Question,
): { code: string; detail: string } | null {
  if (!approvalCovers(share.cart, cart))
    return {
      code: 'terms_changed',
      detail: "The merchant's price or terms are no longer those that were agreed.",
    };
  return share.quorum === 0 || isAnswered({ ...question, quorum: share.quorum })
    ? null
    : {
        code: 'approval_outdated',
        detail: 'Someone who approved the requisition has since lost that power.',
      };
}
