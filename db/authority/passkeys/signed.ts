// The worker's check before it signs a mandate. Rows only bring the evidence; the trust is from outside them.
import type { Authority } from '../../../domain/authority/mandate';
import {
  amountOf,
  type Flaw,
  judgeSignatures,
  seenAlone,
} from '../../../domain/authority/passkeys/approvals';
import { codeOf, signatureSchema } from '../../../domain/authority/passkeys/statement';
import {
  isAboveLine,
  mayPayInto,
  type Trust,
  trustedRoot,
  UNSIGNED_ACCOUNT,
} from '../../../domain/authority/passkeys/trust';
import type { Cart } from '../../../domain/merchants/cart';
import { seenWhole, type Terms } from '../../../domain/requisitions/proposal';
import type { Db } from '../../basics/connect';

/** The codes of the pinned keys that the cart's approvals rest on: none at or below the line. Or why it must not be paid. */
export async function checkSignatures(
  db: Db,
  trust: Trust,
  { purchaseId, cart, authority }: { purchaseId: string; cart: Cart; authority: Authority },
): Promise<Flaw | string[]> {
  if (trust.linePaise === null) return [];
  // A payout's account is checked when it is sent, where a missing signature can still be given.
  if (cart.account?.rail === 'checkout' && !mayPayInto(trust, cart.merchantId, cart.account))
    return UNSIGNED_ACCOUNT;
  const sum = authority.requisition && (await readSum(db, authority.requisition));
  if (!isAboveLine(trust, Math.max(amountOf([cart]), amountOf(sum?.carts ?? [])))) return [];

  const carts = await db.selectFrom('carts').select('cart').where('purchaseId', '=', purchaseId).execute();
  const own = carts.map((row) => seenAlone(purchaseId, row.cart));
  const rows = await db
    .selectFrom('approvals')
    .select(['id', 'signature'])
    .where('id', 'in', ['', ...authority.approvals.map(({ id }) => id)])
    .execute();
  const approvals = authority.approvals.map((approval) => ({
    ...approval,
    signature: signatureSchema.safeParse(rows.find(({ id }) => id === approval.id)?.signature).data ?? null,
    seen: sum ? seenWhole(sum) : own.find(({ hash }) => hash === approval.cartHash),
  }));
  const verdict = judgeSignatures(purchaseId, cart, approvals, (signature) =>
    trustedRoot(trust, signature, 'approve'),
  );
  return Array.isArray(verdict) ? [...new Set(verdict.map(codeOf))] : verdict;
}

async function readSum(db: Db, { id, hash }: { id: string; hash: string }): Promise<Terms | undefined> {
  const row = await db
    .selectFrom('proposals')
    .select(['revision', 'proposal'])
    .where('requisitionId', '=', id)
    .where('hash', '=', hash)
    .executeTakeFirst();
  return (
    row && {
      version: 1,
      requisitionId: id,
      revision: row.revision,
      carts: row.proposal.parts.map(({ cart }) => cart),
    }
  );
}
