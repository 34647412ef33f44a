import { checkMandate, type MandateCheck, type MandateTerms } from '../../domain/authority/mandate';
import type { Verifier } from '../../domain/basics/jws';
import type { Db } from '../basics/connect';
import type { Row } from '../basics/schema';
import { cartAt } from '../merchants/carts';
import { deliveryOf } from '../people/addresses';
import type { Hold } from './holds';

export async function verifyMandate(
  db: Db,
  verifier: Verifier,
  hold: Hold,
  mandate: Row<'mandates'>,
): Promise<MandateCheck> {
  const terms = await readMandateTerms(db, hold, mandate.jti);
  const check = checkMandate(mandate.jws, terms, verifier);
  if (!check.valid) return check;
  const isAsReported = hold.status === 'captured' && terms.cart.account?.rail === 'shop';
  if (check.claims.amountPaise !== hold.amountPaise && !isAsReported)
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

export async function readMandateTerms(db: Db, hold: Hold, jti: string): Promise<MandateTerms> {
  const { purchaseId, revision, agentId, policyVersion, authority } = hold;
  const { cart } = await cartAt(db, purchaseId, revision);
  return { jti, purchaseId, revision, agentId, cart, policyVersion, authority };
}
