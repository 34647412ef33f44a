// Do the signatures say yes to this cart? Nothing here believes a row: every hash is worked out again.
import { encodeTime } from 'ulid';
import { canonicalJson, hashJson } from '../../basics/canonical';
import { approvalCovers, type Cart, cartHash, totalOf } from '../../merchants/cart';
import type { Given } from '../approvals/seat';
import { type Passkey, shownCart, type Signature } from './statement';

/** What an approval was given for: one of the purchase's own carts, or a requisition's sum. */
export interface Seen {
  subjectId: string;
  hash: string;
  carts: Cart[];
}

export function seenAlone(purchaseId: string, cart: Cart): Seen {
  return { subjectId: purchaseId, hash: cartHash(cart), carts: [cart] };
}

export interface SignedApproval extends Given {
  signature: Signature | null;
  seen: Seen | undefined;
}

export interface Flaw {
  code: string;
  detail: string;
}

export function amountOf(carts: Cart[]): number {
  return carts.reduce((sum, { lines, charges }) => sum + totalOf(lines, charges), 0);
}

/** A signed sum opens one purchase at each merchant, under an id that follows from it, so it cannot be spent twice. */
export function sharePurchaseId(hash: string, merchantId: string, signatures: Signature[]): string {
  const at = Math.max(...signatures.map(({ statement }) => statement.at));
  return `pur_${encodeTime(at, 10).toLowerCase()}${hashJson([hash, merchantId]).slice(0, 16)}`;
}

/** The pinned keys that the approvals rest on, or why they do not stand. */
export function judgeSignatures(
  purchaseId: string,
  cart: Cart,
  approvals: SignedApproval[],
  findRoot: (signature: Signature) => Passkey | null,
): Flaw | Passkey[] {
  const signatures = approvals.flatMap(({ signature }) => signature ?? []);
  if (approvals.length === 0 || signatures.length < approvals.length)
    return { code: 'passkey_missing', detail: 'It needs approvals signed by passkeys, and one is not.' };
  if (!approvals.every((approval) => isFor(approval, purchaseId, cart, signatures)))
    return { code: 'passkey_mismatch', detail: 'An approval was signed for another purchase, cart or step.' };
  const roots = signatures.flatMap((signature) => findRoot(signature) ?? []);
  if (roots.length < signatures.length)
    return {
      code: 'passkey_untrusted',
      detail:
        'An approval is not signed by a passkey that is pinned or vouched for, or that passkey was revoked.',
    };
  const people = new Set(approvals.map(({ personId }) => personId)).size;
  if (signatures.some(({ statement }) => statement.type === 'approval' && statement.of > people))
    return { code: 'passkey_missing', detail: 'Someone signed expecting more approvers than there are.' };
  return roots;
}

function isFor(approval: SignedApproval, purchaseId: string, cart: Cart, all: Signature[]): boolean {
  const { signature, seen, personId, seat } = approval;
  if (signature?.statement.type !== 'approval' || !seen) return false;
  const { statement } = signature;
  const { subjectId, hash, carts } = seen;
  return (
    statement.subjectId === subjectId &&
    statement.hash === hash &&
    statement.personId === personId &&
    statement.step === (seat?.step ?? null) &&
    canonicalJson(statement.carts) === canonicalJson(carts.map(shownCart)) &&
    carts.some((agreed) => approvalCovers(agreed, cart)) &&
    purchaseId === (subjectId.startsWith('pur_') ? subjectId : sharePurchaseId(hash, cart.merchantId, all))
  );
}
