// Where money goes is guarded like money. The first details take effect at once; a change waits in the inbox.
import { sql } from 'kysely';
import { SYSTEM } from '../../domain/audit/event';
import { canonicalJson } from '../../domain/basics/canonical';
import { DAY_MS } from '../../domain/basics/duration';
import { newId } from '../../domain/basics/ids';
import { conflict } from '../../domain/basics/refusal';
import { newSecret } from '../../domain/basics/secrets';
import {
  ACCOUNT_CHANGE,
  type AccountChange,
  checkingText,
  detailsText,
  digestOf,
  LONE_CHANGE_WAIT_MS,
  type PaymentDetails,
} from '../../domain/merchants/payment-details';
import { type Caller, PERMISSIONS } from '../../domain/people/access';
import { appendAudit } from '../audit/events';
import { decideInboxRequest, insertInboxRequest } from '../authority/inbox';
import type { Db } from '../basics/connect';
import type { Row } from '../basics/schema';
import { accountOf, PENDING_CHANGE, pendingChangeOf } from '../merchants/accounts';
import { tell } from '../basics/tell';
import { changePurchases } from '../purchases/change';
import { cancelIfUnpaid } from '../purchases/end';
import { openPayable } from './payables/change';
import { reviewPayable } from './payables/owing';

const REQUEST_LIFETIME_MS = 7 * DAY_MS;

type Account = Row<'payeeAccounts'>;
type Merchant = Pick<Row<'merchants'>, 'id' | 'name' | 'accountId'>;

/** Pass a transaction. Sending the details that are in force calls off a change that waits. */
export async function setPaymentDetails(
  transaction: Db,
  person: Caller,
  merchantId: string,
  details: PaymentDetails,
  sealFor?: (digest: string) => string,
): Promise<void> {
  const merchant = await lockMerchant(transaction, merchantId);
  const current = merchant.accountId ? await accountById(transaction, merchant.accountId) : undefined;
  const pending = await pendingChangeOf(transaction, merchantId);
  const proposed = pending && (await accountById(transaction, pending.terms.accountId));
  const same = [current, proposed].find(
    (known) => known && canonicalJson(known.details) === canonicalJson(details),
  );

  if (pending && same !== proposed) await withdrawChange(transaction, person, merchant, pending.id);
  if (same) return sealFor && renewSecrets(transaction, person, merchant, same, sealFor(same.digest));

  const salt = newSecret('salt');
  const digest = digestOf(details, salt);
  const account = await transaction
    .insertInto('payeeAccounts')
    .values({
      id: newId('acc'),
      merchantId,
      salt,
      digest,
      sealedSecrets: sealFor?.(digest),
      details: JSON.stringify(details),
      createdBy: person.id,
    })
    .returningAll()
    .executeTakeFirstOrThrow();
  if (current) await proposeChange(transaction, person, merchant, current, account);
  else await useAccount(transaction, person.id, merchant, account);
}

/** What a second person's yes does, or the end of the wait. */
export async function applyAccountChange(
  transaction: Db,
  actor: string,
  change: AccountChange,
): Promise<object> {
  const merchant = await lockMerchant(transaction, change.merchantId);
  if (merchant.accountId !== change.replacesId)
    throw conflict('stale_change', "The merchant's payment details have changed since this was asked for.");
  await useAccount(transaction, actor, merchant, await accountById(transaction, change.accountId));
  return { merchantId: merchant.id };
}

/** Applies the changes that had nobody to confirm them, once their day has passed. Returns how many. */
export async function applyWaitedChanges(db: Db): Promise<number> {
  const waited = await db
    .selectFrom('inboxRequests')
    .select(['id', 'requestedBy', sql<AccountChange>`terms`.as('terms')])
    .where(PENDING_CHANGE)
    .where(sql<boolean>`(terms ->> 'takesEffectAt')::timestamptz <= now()`)
    .where(sql<boolean>`requested_by in (select id from people where enabled and 'owner' = any(roles))`)
    .limit(100)
    .execute();
  for (const { id, requestedBy, terms } of waited) {
    const decision = { approve: true, comment: 'A day passed, and there was nobody else to confirm it.' };
    await decideInboxRequest(db, { id: requestedBy, name: "A day's wait" }, id, decision, (transaction) =>
      applyAccountChange(transaction, SYSTEM, terms),
    );
  }
  return waited.length;
}

/** The same key id is the same account, so new secrets for it move no money elsewhere. */
async function renewSecrets(
  transaction: Db,
  person: Caller,
  merchant: Merchant,
  { id }: Account,
  sealedSecrets: string,
): Promise<void> {
  await transaction.updateTable('payeeAccounts').set({ sealedSecrets }).where('id', '=', id).execute();
  await appendAudit(transaction, {
    type: 'merchant.secrets_renewed',
    actor: person.id,
    merchantId: merchant.id,
    summary: `${person.name} entered the Razorpay secrets of ${merchant.name} again.`,
    data: { accountId: id },
  });
}

function tellPayers(transaction: Db, title: string, lines: string[], path: string): Promise<number> {
  return tell(transaction, { topic: 'alerts', whoMay: 'pay' }, { title, lines, path });
}

async function proposeChange(
  transaction: Db,
  person: Caller,
  merchant: Merchant,
  current: Account,
  account: Account,
): Promise<void> {
  const second = await transaction
    .selectFrom('people')
    .select('id')
    .where('enabled', '=', true)
    .where('id', '<>', person.id)
    .where(sql<boolean>`roles && ${[...PERMISSIONS.pay]}::text[]`)
    .executeTakeFirst();
  const takesEffectAt = second
    ? null
    : new Date(account.createdAt.getTime() + LONE_CHANGE_WAIT_MS).toISOString();
  const label = detailsText(account.details);
  const terms = {
    merchantId: merchant.id,
    accountId: account.id,
    replacesId: current.id,
    label,
    takesEffectAt,
  };
  const what = `"${label}" in place of "${detailsText(current.details)}"`;
  const requestId = await insertInboxRequest(transaction, {
    kind: ACCOUNT_CHANGE,
    requestedBy: person.id,
    agentId: null,
    idempotencyKey: account.id,
    summary: `Pay ${merchant.name} at ${what}.`,
    reason: checkingText(detailsText(account.details, { inFull: true })),
    terms: terms satisfies AccountChange,
    lifetimeMs: REQUEST_LIFETIME_MS,
  });
  const guard = second ? 'A second owner or finance person must confirm it.' : 'It takes effect in a day.';
  await appendAudit(transaction, {
    type: 'merchant.payment_proposed',
    actor: person.id,
    merchantId: merchant.id,
    summary: `${person.name} asked to pay ${merchant.name} at ${what}. ${guard}`,
    data: { ...terms, requestId },
  });
  const lines = [`${person.name} asked to pay ${what}.`, guard, 'If you did not expect this, reject it.'];
  await tellPayers(transaction, `A change to where ${merchant.name} is paid`, lines, '/approvals');
}

async function withdrawChange(
  transaction: Db,
  person: Caller,
  merchant: Merchant,
  requestId: string,
): Promise<void> {
  // A decision locks the request before the merchant, so waiting for it here would deadlock.
  await transaction
    .selectFrom('inboxRequests')
    .select('id')
    .where('id', '=', requestId)
    .forNoKeyUpdate()
    .skipLocked()
    .executeTakeFirstOrThrow(() =>
      conflict('being_decided', 'Someone is deciding the earlier change. Look again.'),
    );
  await transaction
    .updateTable('inboxRequests')
    .set({ expiresAt: sql<Date>`now()` })
    .where('id', '=', requestId)
    .execute();
  await appendAudit(transaction, {
    type: 'merchant.payment_withdrawn',
    actor: person.id,
    merchantId: merchant.id,
    summary: `${person.name} called off the change to how ${merchant.name} is paid.`,
    data: { requestId },
  });
}

async function useAccount(
  transaction: Db,
  actor: string,
  merchant: Merchant,
  account: Account,
): Promise<void> {
  await transaction
    .updateTable('merchants')
    .set({ accountId: account.id })
    .where('id', '=', merchant.id)
    .execute();
  await appendAudit(transaction, {
    type: merchant.accountId ? 'merchant.payment_changed' : 'merchant.payment_set',
    actor,
    merchantId: merchant.id,
    summary: `${merchant.name} is now paid at "${detailsText(account.details)}".`,
    data: { accountId: account.id, account: (await accountOf(transaction, merchant.id)) ?? null },
  });
  if (merchant.accountId) {
    const lines = [
      `It is now paid at "${detailsText(account.details)}".`,
      'What it is owed needs approval again.',
    ];
    await tellPayers(
      transaction,
      `${merchant.name} has new payment details`,
      lines,
      `/merchants/${merchant.id}`,
    );
    await cancelOpenCheckouts(transaction, actor, merchant.id);
  }

  const unpaid = await transaction
    .selectFrom('payables')
    .select('purchaseId')
    .where('merchantId', '=', merchant.id)
    .where('state', 'in', ['waiting', 'due'])
    .execute();
  const purchaseIds = unpaid.map(({ purchaseId }) => purchaseId);
  await changePurchases(transaction, purchaseIds, actor, async (changes) => {
    for (const change of changes) await reviewPayable(await openPayable(change));
  });
}

/** Their orders are on the old account. Whatever is paid there after all is refunded, like any late payment. */
async function cancelOpenCheckouts(transaction: Db, actor: string, merchantId: string): Promise<void> {
  const open = await transaction
    .selectFrom('purchases')
    .select('id')
    .where('closedAt', 'is', null)
    .where('merchantId', '=', merchantId)
    .where('rail', '=', 'checkout')
    .where('state', 'in', ['ordering', 'awaiting_payment'])
    .execute();
  const reason = {
    code: 'payee_changed',
    detail: "The merchant's payment details changed before it was paid.",
  };
  await changePurchases(
    transaction,
    open.map(({ id }) => id),
    actor,
    async (changes) => {
      for (const change of changes) await cancelIfUnpaid(change, reason);
    },
  );
}

function lockMerchant(transaction: Db, id: string): Promise<Merchant> {
  return transaction
    .selectFrom('merchants')
    .select(['id', 'name', 'accountId'])
    .where('id', '=', id)
    .forNoKeyUpdate()
    .executeTakeFirstOrThrow();
}

function accountById(db: Db, id: string): Promise<Account> {
  return db.selectFrom('payeeAccounts').selectAll().where('id', '=', id).executeTakeFirstOrThrow();
}
