// Rows written as someone with the database's password would write them: with no check, and no event.
import type { Passkey, Signature } from '../../../domain/authority/passkeys/statement';
import { newId } from '../../../domain/basics/ids';
import { digestOf, type PaymentDetails } from '../../../domain/merchants/payment-details';
import { LAB_MERCHANT_ID } from '../../../domain/operations/lab/names';
import type { Db } from '../../basics/connect';

export async function plantApproval(
  db: Db,
  approval: { purchaseId: string; revision: number; cartHash: string; personId: string },
  signature: Signature | null,
): Promise<void> {
  await db
    .insertInto('approvals')
    .values({
      ...approval,
      id: newId('apr'),
      approve: true,
      signature: signature && JSON.stringify(signature),
    })
    .execute();
  await db
    .updateTable('purchases')
    .set({ state: 'authorizing', route: null })
    .where('id', '=', approval.purchaseId)
    .where('state', '=', 'awaiting_approval')
    .execute();
}

/** The row is there only while `work` runs. */
export async function withPlantedPasskey(db: Db, passkey: Passkey, work: () => Promise<void>): Promise<void> {
  const { id: credentialId, ...rest } = passkey;
  await db
    .insertInto('passkeys')
    .values({ ...rest, id: newId('pky'), credentialId, label: 'Safety lab' })
    .execute();
  await work().finally(() => db.deleteFrom('passkeys').where('credentialId', '=', credentialId).execute());
}

/** The lab's merchant is paid there, under a digest that matches, only while `work` runs. */
export async function withPlantedAccount(
  db: Db,
  createdBy: string,
  details: PaymentDetails,
  work: () => Promise<void>,
): Promise<void> {
  const id = newId('acc');
  const point = (accountId: string | null): Promise<unknown> =>
    db.updateTable('merchants').set({ accountId }).where('id', '=', LAB_MERCHANT_ID).execute();
  const row = { id, createdBy, merchantId: LAB_MERCHANT_ID, salt: id, digest: digestOf(details, id) };
  await db
    .insertInto('payeeAccounts')
    .values({ ...row, details: JSON.stringify(details) })
    .execute();
  await point(id);
  await work().finally(() => point(null));
}

export async function plantRelease(db: Db, purchaseId: string, releasedBy: string): Promise<void> {
  await db
    .updateTable('payables')
    .set({ state: 'sending', releasedBy, releasedAt: new Date(), nextCheckAt: new Date() })
    .where('purchaseId', '=', purchaseId)
    .execute();
}
