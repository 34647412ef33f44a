import type { Cart } from '../../merchants/cart';
import type { Policy } from './schema';

/** How many different people must approve this cart, if anyone must. */
export function quorumFor(
  { secondApprovalAbovePaise }: Policy,
  { totalPaise }: Pick<Cart, 'totalPaise'>,
): number {
  return totalPaise > (secondApprovalAbovePaise ?? Infinity) ? 2 : 1;
}
