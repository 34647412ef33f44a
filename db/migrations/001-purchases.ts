export const purchases = `
create table people (
  id text primary key,
  name text not null,
  role text not null check (role in ('owner', 'approver', 'requester', 'auditor')),
  enabled boolean not null default true,
  created_at timestamptz not null default now()
);

create table agents (
  id text primary key,
  name text not null,
  enabled boolean not null default true,
  created_at timestamptz not null default now()
);

create table agent_assignments (
  person_id text not null references people,
  agent_id text not null references agents,
  primary key (person_id, agent_id)
);

create table tokens (
  id text primary key,
  hash text not null unique,
  person_id text references people,
  agent_id text references agents,
  created_at timestamptz not null default now(),
  expires_at timestamptz not null,
  revoked_at timestamptz,
  check (num_nonnulls(person_id, agent_id) = 1)
);

create table policies (
  agent_id text not null references agents,
  version integer not null,
  policy jsonb not null,
  created_by text not null references people,
  created_at timestamptz not null default now(),
  primary key (agent_id, version)
);

create table addresses (
  id text primary key,
  label text not null,
  delivery jsonb not null,
  salt text not null,
  is_default boolean not null,
  archived_at timestamptz
);
create unique index addresses_one_default on addresses (is_default) where is_default;

-- Which keys have signed for this database. Trust comes from the key folder, never from here.
create table signing_keys (
  kid text primary key,
  created_at timestamptz not null default now()
);

create table envelopes (
  id text primary key,
  revision integer not null,
  agent_id text not null references agents,
  merchant_id text not null,
  status text not null check (status in ('active', 'expired', 'revoked')),
  limit_paise bigint not null,
  held_paise bigint not null default 0 check (held_paise >= 0),
  spent_paise bigint not null default 0 check (spent_paise >= 0),
  max_per_purchase_paise bigint,
  expires_at timestamptz not null,
  created_at timestamptz not null default now(),
  check (held_paise + spent_paise <= limit_paise)
);
create unique index envelopes_one_active on envelopes (agent_id, merchant_id) where status = 'active';

create table envelope_grants (
  envelope_id text not null references envelopes,
  revision integer not null,
  jws text not null,
  primary key (envelope_id, revision)
);

create table purchases (
  id text primary key,
  agent_id text not null references agents,
  requested_by text not null,
  idempotency_key text not null,
  body_hash text not null,
  request text,
  items jsonb,
  requested_merchant_id text,
  budget_paise bigint,
  address_id text not null references addresses,
  confirm_fit boolean not null,
  approval_window_ms bigint not null,
  payment_window_ms bigint not null,
  pay_token text not null unique,

  state text not null check (state in (
    'searching', 'awaiting_fit', 'authorizing', 'awaiting_approval', 'ordering', 'awaiting_payment', 'finalizing',
    'confirmed', 'no_match', 'denied', 'rejected', 'expired', 'cancelled', 'failed', 'refunded')),
  state_since timestamptz not null default now(),
  stage_ms jsonb not null default '{}',
  deadline_at timestamptz not null,
  reason jsonb,
  trouble jsonb,
  merchant_id text,
  revision integer not null default 0,
  replans integer not null default 0,
  planning jsonb,
  unfilled jsonb not null default '[]',
  decision jsonb,
  order_attempts integer not null default 0,
  order_id text unique,
  payment_id text unique,
  capture_started_at timestamptz,
  merchant_order_id text,
  orphan_search_at timestamptz,
  next_nudge_at timestamptz,
  closed_at timestamptz,
  event_count integer not null default 0,
  created_at timestamptz not null default now(),
  updated_at timestamptz not null default now(),
  unique (requested_by, idempotency_key),
  check (num_nonnulls(request, items) = 1),
  check (state <> 'confirmed' or (payment_id is not null and merchant_order_id is not null))
);
create index purchases_by_agent on purchases (agent_id, id);
create index purchases_unclosed on purchases (state, id) where closed_at is null;
create index purchases_orphan_search on purchases (orphan_search_at) where orphan_search_at is not null;

create table carts (
  purchase_id text not null references purchases,
  revision integer not null,
  hash text not null,
  cart jsonb not null,
  wanted jsonb not null,
  primary key (purchase_id, revision)
);

create table fit_answers (
  purchase_id text not null,
  revision integer not null,
  person_id text not null references people,
  accept boolean not null,
  feedback text,
  primary key (purchase_id, revision),
  foreign key (purchase_id, revision) references carts
);

create table approvals (
  id text primary key,
  purchase_id text not null,
  revision integer not null,
  cart_hash text not null,
  person_id text not null references people,
  approve boolean not null,
  comment text,
  created_at timestamptz not null default now(),
  unique (purchase_id, revision, person_id),
  foreign key (purchase_id, revision) references carts
);

create table holds (
  purchase_id text not null,
  revision integer not null,
  agent_id text not null references agents,
  merchant_id text not null,
  envelope_id text references envelopes,
  amount_paise bigint not null check (amount_paise > 0),
  cart_hash text not null,
  policy_version integer not null,
  authority jsonb not null,
  status text not null check (status in ('held', 'captured', 'released')),
  is_first boolean not null,
  placed_at timestamptz not null,
  settled_at timestamptz,
  primary key (purchase_id, revision),
  foreign key (purchase_id, revision) references carts,
  check ((status = 'held') = (settled_at is null)),
  check (envelope_id is not null or jsonb_array_length(authority -> 'approvals') > 0)
);
create unique index holds_one_standing on holds (purchase_id) where status <> 'released';
create index holds_by_agent on holds (agent_id, placed_at);
create index holds_live on holds (agent_id) where status = 'held';

create table mandates (
  jti text primary key,
  purchase_id text not null,
  revision integer not null,
  jws text not null,
  consumed_at timestamptz,
  unique (purchase_id, revision),
  foreign key (purchase_id, revision) references carts
);
create unique index mandates_one_consumed on mandates (purchase_id) where consumed_at is not null;

-- Every Razorpay order we created. One that its purchase does not point to is an orphan, never shown to a payer.
create table payment_orders (
  id text primary key,
  purchase_id text not null references purchases,
  amount_paise bigint not null,
  next_check_at timestamptz,
  created_at timestamptz not null default now()
);
create index payment_orders_by_purchase on payment_orders (purchase_id);
create index payment_orders_due on payment_orders (next_check_at) where next_check_at is not null;

create table payments (
  id text primary key,
  order_id text not null references payment_orders,
  purchase_id text not null references purchases,
  amount_paise bigint not null,
  status text not null check (status in ('created', 'failed', 'authorized', 'captured', 'refunded')),
  failure text,
  created_at timestamptz not null default now()
);
create index payments_by_purchase on payments (purchase_id);

alter table purchases
  add foreign key (order_id) references payment_orders,
  add foreign key (payment_id) references payments;

create table refunds (
  id text primary key,
  purchase_id text not null references purchases,
  payment_id text not null references payments,
  amount_paise bigint not null check (amount_paise > 0),
  kind text not null check (kind in ('requested', 'cancellation', 'undeliverable', 'stray')),
  status text not null check (status in ('requested', 'pending', 'processed', 'failed', 'withdrawn')),
  requested_by text not null,
  idempotency_key text,
  body_hash text,
  provider_refund_id text unique,
  failure text,
  replaced_by text references refunds,
  created_at timestamptz not null default now(),
  unique (requested_by, idempotency_key)
);
create index refunds_by_purchase on refunds (purchase_id);
create index refunds_unfinished on refunds (status) where status in ('requested', 'pending', 'failed');
create unique index refunds_one_stray on refunds (payment_id) where kind = 'stray' and status <> 'failed';

-- Budget that a processed refund gave back. The hold itself stays captured.
create table credits (
  refund_id text primary key references refunds,
  purchase_id text not null,
  revision integer not null,
  amount_paise bigint not null check (amount_paise > 0),
  created_at timestamptz not null default now(),
  foreign key (purchase_id, revision) references holds
);
create index credits_by_hold on credits (purchase_id, revision);

-- Keyed by the signed body, because the event id travels in an unsigned header.
create table webhook_events (
  body_hash text primary key,
  event_id text,
  type text not null,
  order_id text,
  payment_id text,
  received_at timestamptz not null default now()
);

create table audit_events (
  id bigint generated always as identity primary key,
  version smallint not null default 1,
  at timestamptz(3) not null default clock_timestamp(),
  type text not null,
  actor text not null,
  agent_id text,
  merchant_id text,
  purchase_id text,
  number integer,
  summary text not null,
  data jsonb not null,
  unique (purchase_id, number)
);

create function refuse_change() returns trigger language plpgsql as $$
begin
  raise exception '% refuses this %', tg_table_name, tg_op;
end $$;
${['audit_events', 'approvals', 'carts', 'credits', 'envelope_grants', 'policies']
  .map(
    (table) => `create trigger append_only before update or delete or truncate on ${table}
  for each statement execute function refuse_change();`,
  )
  .join('\n')}
create trigger settled_once before update on holds
  for each row when (old.status <> 'held') execute function refuse_change();

create function announce_purchase() returns trigger language plpgsql as $$
begin
  perform pg_notify('purchase_changed', new.id || ' ' || new.state);
  return null;
end $$;
create trigger announce after update on purchases for each row execute function announce_purchase();
`;
