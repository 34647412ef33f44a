export const payables = `
create table payee_accounts (
  id text primary key,
  merchant_id text not null references merchants,
  digest text not null unique,
  salt text not null,
  details jsonb not null,
  sealed_secrets text,
  created_by text not null references people,
  created_at timestamptz not null default now()
);
comment on table payee_accounts is 'Every account ever proposed for a merchant. Carts and mandates name one by its digest.';

alter table merchants
  add column account_id text references payee_accounts,
  add column pay_on text not null default 'order' check (pay_on in ('order', 'match')),
  add column credit_days integer not null default 0 check (credit_days >= 0);

create table payables (
  id text primary key,
  purchase_id text not null unique references purchases,
  merchant_id text not null,
  state text not null check (state in ('waiting', 'due', 'sending', 'paid', 'void')),
  amount_paise bigint not null check (amount_paise >= 0),
  returned_paise bigint not null default 0 check (returned_paise between 0 and amount_paise),
  account jsonb not null,
  redirection text,
  proposed_account jsonb,
  awaits_match boolean not null,
  due_at timestamptz not null,
  cancelled_by text,
  attempt integer not null default 1,
  released_by text,
  released_at timestamptz,
  tried_at timestamptz,
  stopped_by text,
  payout_id text,
  failure text,
  reference text,
  paid_at timestamptz,
  next_check_at timestamptz,
  created_at timestamptz not null default now(),
  check ((state = 'paid') = (paid_at is not null)),
  check (state <> 'sending' or released_by is not null or payout_id is not null)
);
create index payables_unpaid on payables (due_at, id) where state in ('waiting', 'due', 'sending');
create index payables_by_merchant on payables (merchant_id, id);
create index payables_to_check on payables (next_check_at) where next_check_at is not null;
comment on column payables.account is 'Where it may be paid: the mandate''s account, or that of the signed redirection.';
comment on column payables.proposed_account is 'The merchant''s account, while it differs and nobody has approved it for this payable.';
comment on column payables.cancelled_by is 'Who is waiting for the merchant to cancel the order.';
comment on column payables.attempt is 'The number of the release under way, or of the next. It is part of the idempotency key.';
comment on column payables.tried_at is 'When RazorpayX was last asked for this attempt. Written before the call.';

-- What RazorpayX has under a purchase's reference, whoever made it.
create table payouts (
  id text primary key,
  purchase_id text not null references purchases,
  attempt integer,
  amount_paise bigint not null,
  fund_account_id text not null,
  status text not null check (status in (
    'pending', 'queued', 'scheduled', 'processing', 'processed', 'reversed', 'failed', 'cancelled', 'rejected')),
  utr text,
  failure text,
  created_at timestamptz not null default now()
);
create index payouts_by_purchase on payouts (purchase_id);

alter table credits drop constraint credits_refund_id_fkey;
comment on column credits.refund_id is 'What gave the budget back: a refund, or a cut in a payable, or money that a merchant returned.';
`;
