// Reading where a merchant's money goes. Changing it is in ../payments/account-changes.ts.
import { type RawBuilder, sql } from 'kysely';
import { sha256Hex } from '../../domain/basics/canonical';
import { damaged, notFound } from '../../domain/basics/refusal';
import type { PayeeAccount } from '../../domain/merchants/cart';
import {
  ACCOUNT_CHANGE,
  type AccountChange,
  digestOf,
  nameAccount,
  PAID_OUTSIDE,
  type PaymentTerms,
} from '../../domain/merchants/payment-details';
import type { Db } from '../basics/connect';
import { prepare, type Value } from '../basics/prepared';
import type { Row } from '../basics/schema';

/** Where this merchant's money goes now. Undefined for the installation's own Razorpay account. */
export async function accountOf(db: Db, merchantId: string): Promise<PayeeAccount | undefined> {
  return toAccount((await selectAccount(db, merchantId))[0]?.account ?? null);
}

export type AccountJson = Pick<Row<'merchants'>, 'kind' | 'url'> & {
  details: Row<'payeeAccounts'>['details'] | null;
  salt: string | null;
};

export function accountJson(merchantId: Value<string>): RawBuilder<AccountJson | null> {
  return sql`(
    select json_build_object('kind', kind, 'url', url, 'details', details, 'salt', salt)
    from merchants left join payee_accounts on payee_accounts.id = account_id where merchants.id = ${merchantId})`;
}

const selectAccount = prepare<[string], { account: AccountJson | null }>(
  (merchantId) => sql`select ${accountJson(merchantId)} as account`,
);

export function toAccount(merchant: AccountJson | null): PayeeAccount | undefined {
  if (!merchant) return undefined;
  const { kind, url, details, salt } = merchant;
  if (url) return { rail: 'shop', digest: sha256Hex(url), label: new URL(url).host };
  if (details && salt) return nameAccount(details, salt);
  // Paying our own account would settle nobody's bill.
  return kind === 'payee' ? PAID_OUTSIDE : undefined;
}

/** The details behind a digest, checked against it, so that editing a row cannot redirect money. */
export async function readAccount(db: Db, digest: string): Promise<Row<'payeeAccounts'>> {
  const row = await db
    .selectFrom('payeeAccounts')
    .selectAll()
    .where('digest', '=', digest)
    .executeTakeFirst();
  if (row && digestOf(row.details, row.salt) === digest) return row;
  throw damaged('account_tampered', 'The stored payment details are not the ones that were authorized.');
}

export const PENDING_CHANGE = sql<boolean>`kind = ${ACCOUNT_CHANGE} and status = 'pending' and expires_at > now()`;

export async function pendingChangeOf(
  db: Db,
  merchantId: string,
): Promise<{ id: string; terms: AccountChange } | undefined> {
  return db
    .selectFrom('inboxRequests')
    .select(['id', sql<AccountChange>`terms`.as('terms')])
    .where(PENDING_CHANGE)
    .where(sql`terms ->> 'merchantId'`, '=', merchantId)
    .orderBy('id', 'desc')
    .executeTakeFirst();
}

export async function creditTermsOf(
  db: Db,
  merchantId: string,
): Promise<Pick<PaymentTerms, 'payOn' | 'creditDays'>> {
  return db
    .selectFrom('merchants')
    .select(['payOn', 'creditDays'])
    .where('id', '=', merchantId)
    .executeTakeFirstOrThrow();
}

export async function paymentTermsOf(db: Db, merchantId: string): Promise<PaymentTerms> {
  const pending = await pendingChangeOf(db, merchantId);
  return {
    ...(await creditTermsOf(db, merchantId)),
    payment: (await accountOf(db, merchantId)) ?? null,
    pendingPayment: pending
      ? { requestId: pending.id, label: pending.terms.label, takesEffectAt: pending.terms.takesEffectAt }
      : null,
  };
}

export interface Payee {
  rail: Row<'purchases'>['rail'];
  /** Of the merchant's own account, if the cart names one. */
  digest: string | null;
}

/** How the purchase's current cart is paid. */
export async function payeeOf(db: Db, purchaseId: string): Promise<Payee> {
  const [payee] = await selectPayee(db, purchaseId);
  if (!payee) throw notFound('purchase');
  return payee;
}

const selectPayee = prepare<[string], Payee>(
  (id) => sql`
    select rail, cart #>> '{account,digest}' as digest
    from purchases left join carts on purchase_id = id and carts.revision = purchases.revision where id = ${id}`,
);

/** The merchant's own Razorpay account, if the purchase's cart names one. Its orders stay there for good. */
export async function checkoutAccountOf(
  db: Db,
  purchaseId: string,
  payee?: Payee,
): Promise<Row<'payeeAccounts'> | undefined> {
  const { rail, digest } = payee ?? (await payeeOf(db, purchaseId));
  return rail === 'checkout' && digest ? readAccount(db, digest) : undefined;
}

/** Past ones too: their orders can still be paid late, or refunded. */
export function listCheckoutAccounts(db: Db): Promise<Row<'payeeAccounts'>[]> {
  return db
    .selectFrom('payeeAccounts')
    .selectAll()
    .where('sealedSecrets', 'is not', null)
    .orderBy('id', 'desc')
    .limit(1_000)
    .execute();
}

export function accountsInUse(db: Db): Promise<Row<'payeeAccounts'>[]> {
  return db
    .selectFrom('payeeAccounts')
    .selectAll()
    .where('id', 'in', db.selectFrom('merchants').select('accountId').$castTo<{ accountId: string }>())
    .limit(1_000)
    .execute();
}
