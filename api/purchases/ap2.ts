import { currentCart } from '../../db/merchants/carts';
import { merchantOf } from '../../db/merchants/register';
import { peekPurchase } from '../../db/purchases/change';
import { readMandateStatus } from '../../db/purchases/evidence';
import { type Ap2Bundle, issueAp2 } from '../../domain/authority/ap2/mandates';
import { conflict } from '../../domain/basics/refusal';
import type { ApiContext } from '../basics/context';

/** Made when asked for, from the verified mandate, so a purchase that nobody asks about costs nothing more. */
export async function readAp2({ db, keyring, sellers }: ApiContext, purchaseId: string): Promise<Ap2Bundle> {
  const mandate = await readMandateStatus(db, keyring, purchaseId);
  if (mandate.status === 'invalid') throw conflict('mandate_invalid', mandate.detail);
  if (mandate.status === 'absent')
    throw conflict('no_mandate', 'No mandate has been signed for this purchase.');
  const purchase = await peekPurchase(db, purchaseId);
  const { revision, reference } = await currentCart(db, purchase);
  const seller = sellers.of(await merchantOf(db, mandate.claims.payee), purchase.bill);
  const signed = await seller.signedCheckout?.({ purchaseId, revision, reference });
  if (!signed)
    throw conflict('checkout_unsigned', 'AP2 needs a checkout that its seller signed, and this one is not.');
  return issueAp2(mandate.claims, signed, keyring.ap2Key);
}
