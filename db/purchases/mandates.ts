import { cartHash } from '../../domain/cart';
import { newId } from '../../domain/ids';
import { type Signer, unixSeconds, type Verifier } from '../../domain/jws';
import {
  checkMandate,
  type MandateCheck,
  type MandateClaims,
  type MandateTerms,
  signMandate,
} from '../../domain/mandate';
import { formatRupees } from '../../domain/money';
import { deliveryOf } from '../addresses';
import type { Db } from '../connect';
import type { Row } from '../schema';
import { currentCart } from './carts';
import { type PurchaseChange, WORK_WINDOW_MS } from './change';
import { endPurchase } from './end';
import { type Hold, standingHold } from './holds';

/** Signs for the live hold, once. */
export async function issueMandate(change: PurchaseChange, signer: Signer): Promise<void> {
  const { transaction, purchase } = change;
  const hold = await standingHold(transaction, purchase.id);
  if (hold?.status !== 'held') return endPurchase(change, 'failed', NO_HOLD);
  if (await findMandate(transaction, hold)) return;

  const terms = await readTerms(transaction, hold, newId('man'));
  if (cartHash(terms.cart) !== hold.cartHash) {
    return endPurchase(change, 'failed', {
      code: 'cart_tampered',
      detail: 'The stored cart is not the one that was authorized.',
    });
  }
  const { jti, purchaseId, revision } = terms;
  const jws = signMandate(terms, purchase.now, new Date(purchase.now.getTime() + WORK_WINDOW_MS), signer);
  await transaction.insertInto('mandates').values({ jti, purchaseId, revision, jws }).execute();
  const summary = `The stock is held, and a mandate for ${formatRupees(hold.amountPaise)} was signed.`;
  change.record('mandate.signed', summary, { revision, jti, mandate: jws });
}

/**
 * The two locks before a Razorpay order: a live hold, and a mandate that verifies against the stored cart.
 * Returns the mandate's claims, or ends the purchase and returns null. Only its own purchase can present a
 * consumed mandate again, to finish the one order that it allows.
 */
export async function consumeMandate(
  change: PurchaseChange,
  verifier: Verifier,
): Promise<MandateClaims | null> {
  const { transaction, purchase } = change;
  const refuse = async (code: string, detail: string): Promise<null> => {
    await endPurchase(change, 'failed', { code, detail });
    return null;
  };

  const hold = await standingHold(transaction, purchase.id);
  if (hold?.status !== 'held' || hold.revision !== purchase.revision)
    return refuse(NO_HOLD.code, NO_HOLD.detail);
  const mandate = await findMandate(transaction, hold);
  if (!mandate) return null;
  const check = await verifyMandate(transaction, verifier, hold, mandate);
  if (!check.valid) return refuse('mandate_invalid', check.detail);

  if (!mandate.consumedAt) {
    if (check.claims.exp <= unixSeconds(purchase.now))
      return refuse('mandate_expired', 'The mandate expired before it was used.');
    await transaction
      .updateTable('mandates')
      .set({ consumedAt: purchase.now })
      .where('jti', '=', mandate.jti)
      .execute();
    change.record('mandate.consumed', 'The mandate was verified against the stored cart, and used.', {
      jti: mandate.jti,
    });
  }
  return check.claims;
}

export async function verifyMandate(
  db: Db,
  verifier: Verifier,
  hold: Hold,
  mandate: Row<'mandates'>,
): Promise<MandateCheck> {
  const terms = await readTerms(db, hold, mandate.jti);
  const check = checkMandate(mandate.jws, terms, verifier);
  if (!check.valid) return check;
  if (check.claims.amountPaise !== hold.amountPaise)
    return { valid: false, detail: "The mandate's amount is not the amount held." };
  if (!(await deliveryOf(db, terms.cart)))
    return { valid: false, detail: 'The address is not the one that was authorized.' };
  return check;
}

export function findMandate(
  db: Db,
  { purchaseId, revision }: Pick<Hold, 'purchaseId' | 'revision'>,
): Promise<Row<'mandates'> | undefined> {
  return db
    .selectFrom('mandates')
    .selectAll()
    .where('purchaseId', '=', purchaseId)
    .where('revision', '=', revision)
    .executeTakeFirst();
}

const NO_HOLD = { code: 'hold_missing', detail: 'No budget is held for this cart.' };

async function readTerms(db: Db, hold: Hold, jti: string): Promise<MandateTerms> {
  const { purchaseId, revision, agentId, policyVersion, authority } = hold;
  const { cart } = await currentCart(db, { id: purchaseId, revision });
  return { jti, purchaseId, revision, agentId, cart, policyVersion, authority };
}
