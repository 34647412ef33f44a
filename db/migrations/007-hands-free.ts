export const handsFree = `
create table blocks (
  id text primary key,
  envelope_id text not null references envelopes,
  requested_by text not null references people,
  payer jsonb not null,
  amount_paise bigint not null check (amount_paise between 100 and 1000000),
  expires_at timestamptz not null,
  status text not null check (status in (
    'registering', 'awaiting_authorization', 'active', 'releasing', 'released', 'expired', 'failed')),
  status_since timestamptz not null default now(),
  reason jsonb,
  authorize_by timestamptz not null,
  order_attempts integer not null default 0,
  customer_id text,
  payment_id text,
  intent_url text,
  token_id text unique,
  next_check_at timestamptz default now(),
  created_at timestamptz not null default now(),
  check (status <> 'active' or (customer_id is not null and token_id is not null))
);
create unique index blocks_one_live on blocks (envelope_id)
  where status in ('registering', 'awaiting_authorization', 'active');
create index blocks_due on blocks (next_check_at) where next_check_at is not null;

-- Every order we created to register a block. None should ever be paid; any that is gets a row in block_refunds.
create table block_orders (
  id text primary key,
  block_id text not null references blocks,
  created_at timestamptz not null default now()
);
create index block_orders_by_block on block_orders (block_id);

create table block_refunds (
  id text primary key,
  block_id text not null references blocks,
  payment_id text not null,
  amount_paise bigint not null check (amount_paise > 0),
  status text not null check (status in ('requested', 'pending', 'processed', 'failed', 'withdrawn')),
  provider_refund_id text unique,
  failure text
);
create unique index block_refunds_once on block_refunds (payment_id) where status <> 'failed';

alter table purchases
  add column pay_method text not null default 'checkout' check (pay_method in ('checkout', 'link', 'debit')),
  add column block_id text references blocks,
  add column debit_attempts integer not null default 0,
  add column debit_sent_at timestamptz,
  add check (pay_method <> 'debit' or block_id is not null);
create index purchases_by_block on purchases (block_id) where block_id is not null;

alter table payments add column token_id text;
create index payments_by_token on payments (token_id) where token_id is not null;

create table payment_settings (
  singleton boolean primary key default true check (singleton),
  payment_links boolean not null default false,
  link_refusal jsonb
);
insert into payment_settings default values;

-- Written before Razorpay is asked, so that a link whose reply was lost is still looked for.
create table payment_links (
  purchase_id text primary key references purchases,
  id text unique,
  url text,
  status text check (status in ('created', 'partially_paid', 'paid', 'expired', 'cancelled')),
  next_check_at timestamptz
);
create index payment_links_due on payment_links (next_check_at) where next_check_at is not null;

create table recurring_purchases (
  id text primary key,
  version smallint not null default 1,
  name text not null,
  agent_id text not null references agents,
  merchant_id text not null,
  requested_by text not null references people,
  idempotency_key text not null unique,
  body_hash text not null,
  items jsonb not null,
  titles jsonb not null,
  cadence jsonb not null,
  budget_paise bigint,
  address_id text references addresses,
  status text not null check (status in ('active', 'paused', 'ended')),
  next_run_at timestamptz,
  skip_next boolean not null default false,
  revision integer not null default 1,
  scheduled_revision integer not null default 0,
  created_at timestamptz not null default now(),
  check ((status = 'active') = (next_run_at is not null))
);

create table recurring_runs (
  id text primary key,
  version smallint not null default 1,
  recurring_id text not null references recurring_purchases,
  idempotency_key text not null unique,
  trigger text not null check (trigger in ('schedule', 'manual')),
  nominal_at timestamptz not null,
  status text not null check (status in ('due', 'started', 'skipped', 'missed', 'refused')),
  note text,
  requested_by text not null references people,
  request jsonb not null
);
create index recurring_runs_by_list on recurring_runs (recurring_id, id);
create index recurring_runs_due on recurring_runs (nominal_at) where status = 'due';

alter table purchases add column recurring_run_id text references recurring_runs;
create unique index purchases_one_per_run on purchases (recurring_run_id) where recurring_run_id is not null;
`;
