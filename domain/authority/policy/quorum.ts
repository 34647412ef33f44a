import type { Cart } from '../../merchants/cart';
import type { Facts } from './facts';
import type { Policy } from './schema';

/** How many different people must approve this cart, if anyone must. */
export function quorumFor({ secondApprovalAbovePaise }: Policy, { totalPaise }: Cart): number {
  return totalPaise > (secondApprovalAbovePaise ?? Infinity) ? 2 : 1;
}

export function countedApprovers(
  { forbidSelfApproval }: Policy,
  { approverIds, requestedBy }: Pick<Facts, 'approverIds' | 'requestedBy'>,
): number {
  return new Set(approverIds.filter((id) => !(forbidSelfApproval && id === requestedBy))).size;
}
