import { sql } from 'kysely';
import { type MandateClaims, signMandate } from '../../domain/authority/mandate';
import type { Trust } from '../../domain/authority/passkeys/trust';
import { newId } from '../../domain/basics/ids';
import { type Signer, unixSeconds, type Verifier } from '../../domain/basics/jws';
import { formatRupees } from '../../domain/basics/money';
import { cartHash } from '../../domain/merchants/cart';
import { liveHold, mandateTerms, verifyMandate } from '../authority/mandates';
import { checkSignatures } from '../authority/passkeys/signed';
import { defer } from '../basics/prepared';
import { type PurchaseChange, WORK_WINDOW_MS } from './change';
import { endPurchase } from './end';

/** Signs for the live hold, once, if the purchase is still ordering the revision whose stock is held. */
export async function issueMandate(
  change: PurchaseChange,
  stocked: number | undefined,
  signer: Signer,
  trust: Trust,
): Promise<void> {
  const { transaction, purchase } = change;
  if (purchase.state !== 'ordering' || purchase.revision !== stocked) return;
  const hold = await liveHold(transaction, purchase.id);
  if (!hold) return endPurchase(change, 'failed', NO_HOLD);
  if (hold.mandate) return;

  const { cart } = hold.deal;
  const terms = mandateTerms(hold, cart, newId('man'));
  if (cartHash(cart) !== hold.cartHash) {
    return endPurchase(change, 'failed', {
      code: 'cart_tampered',
      detail: 'The stored cart is not the one that was authorized.',
    });
  }
  const passkeys = await checkSignatures(transaction, trust, terms);
  if (!Array.isArray(passkeys)) return endPurchase(change, 'failed', passkeys);
  if (passkeys.length > 0) terms.passkeys = passkeys;
  const { jti, purchaseId, revision } = terms;
  const jws = signMandate(terms, purchase.now, new Date(purchase.now.getTime() + WORK_WINDOW_MS), signer);
  await insertMandate(transaction, jti, purchaseId, revision, jws);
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

  const hold = await liveHold(transaction, purchase.id);
  if (hold?.revision !== purchase.revision) return refuse(NO_HOLD.code, NO_HOLD.detail);
  const { mandate } = hold;
  if (!mandate) return null;
  const check = await verifyMandate(transaction, verifier, hold, mandate);
  if (!check.valid) return refuse('mandate_invalid', check.detail);

  if (!mandate.isConsumed) {
    if (check.claims.exp <= unixSeconds(purchase.now))
      return refuse('mandate_expired', 'The mandate expired before it was used.');
    await markConsumed(transaction, mandate.jti, purchase.now);
    change.record('mandate.consumed', 'The mandate was verified against the stored cart, and used.', {
      jti: mandate.jti,
    });
  }
  return check.claims;
}

const insertMandate = defer<[string, string, number, string]>(
  (...values) => sql`insert into mandates (jti, purchase_id, revision, jws) values (${sql.join(values)})`,
);

const markConsumed = defer<[string, Date]>(
  (jti, now) => sql`update mandates set consumed_at = ${now} where jti = ${jti}`,
);

const NO_HOLD = { code: 'hold_missing', detail: 'No budget is held for this cart.' };
