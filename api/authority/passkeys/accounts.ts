// A person's signature on where a merchant's money goes.
import { appendAudit } from '../../../db/audit/events';
import type { Db } from '../../../db/basics/connect';
import { accountOf, readAccount } from '../../../db/merchants/accounts';
import type { AccountSigning } from '../../../domain/authority/passkeys/enrolment';
import type { Proof } from '../../../domain/authority/passkeys/statement';
import { mayPayInto, needsSignature, requireSignature } from '../../../domain/authority/passkeys/trust';
import { forbidden } from '../../../domain/basics/refusal';
import { detailsText } from '../../../domain/merchants/payment-details';
import type { Caller } from '../../../domain/people/access';
import type { ApiContext } from '../../basics/context';

async function detailsBehind(db: Db, digest: string): Promise<string> {
  return detailsText((await readAccount(db, digest)).details, { inFull: true });
}

export async function readAccountSigning(
  { db, trust }: ApiContext,
  merchantId: string,
): Promise<AccountSigning> {
  const account = await accountOf(db, merchantId);
  if (!needsSignature(trust, account)) return { details: null, isSigned: false };
  return {
    details: await detailsBehind(db, account.digest),
    isSigned: mayPayInto(trust, merchantId, account),
  };
}

/** For the details that are in force in this transaction. Only the last signature is kept, so no older account can come back. */
export async function signAccount(
  { trust }: ApiContext,
  transaction: Db,
  person: Caller,
  { merchantId, proof, page }: { merchantId: string; proof?: Proof; page: string },
): Promise<void> {
  const account = await accountOf(transaction, merchantId);
  if (!needsSignature(trust, account)) return trust.forgetAccountSignature(merchantId);
  const { digest } = account;
  const signature = requireSignature(
    trust,
    {
      type: 'account',
      personId: person.id,
      merchantId,
      digest,
      details: await detailsBehind(transaction, digest),
    },
    proof,
    { why: "Where a merchant's money goes needs a passkey.", page },
  );
  if (signature.statement.at < (trust.accountSignature(merchantId)?.statement.at ?? 0))
    throw forbidden('passkey_invalid', 'Newer details have been signed since. Look again.');
  await appendAudit(transaction, {
    type: 'merchant.payment_signed',
    actor: person.id,
    merchantId,
    summary: `${person.name} signed "${account.label}" with a passkey.`,
    data: { account },
  });
  trust.keepAccountSignature(merchantId, signature);
}
