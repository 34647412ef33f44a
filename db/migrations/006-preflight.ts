export const preflight = `
create table preflight_checks (
  id text primary key,
  origin text not null check (origin in ('caller', 'reminder', 'trial')),
  caller_id text not null,
  subject_hash text not null,
  message text,
  verdict text not null check (verdict in ('block', 'unverifiable', 'escalate', 'allow')),
  code text not null,
  reason text not null,
  evidence jsonb not null,
  request_id text references inbox_requests,
  created_at timestamptz not null default now()
);
create index preflight_checks_by_caller on preflight_checks (caller_id, id);
create index preflight_checks_escalated on preflight_checks (subject_hash, id) where request_id is not null;
create trigger append_only before update or delete or truncate on preflight_checks
  for each statement execute function refuse_change();

-- A row is written before its operation runs. Only a 'refused' one, which certainly did not happen, may run again.
create table action_ledger (
  key text primary key,
  check_id text not null references preflight_checks deferrable initially deferred,
  status text not null check (status in ('claimed', 'done', 'refused')),
  claimed_at timestamptz not null default now()
);

create table preflight_settings (
  only_row boolean primary key default true check (only_row),
  model_enabled boolean not null default true,
  model_calls_per_caller_per_day integer not null default 200,
  model_calls_per_day integer not null default 1000
);
insert into preflight_settings default values;

create table preflight_model_calls (
  day date not null,
  caller_id text not null,
  calls integer not null,
  primary key (day, caller_id)
);

create table recoveries (
  purchase_id text primary key references purchases,
  -- When the sweeper next makes sure that its workflow runs; null once it is over.
  ensure_at timestamptz
);
create index recoveries_open on recoveries (ensure_at) where ensure_at is not null;

create table reminders (
  id text primary key,
  purchase_id text not null references recoveries,
  number integer not null,
  order_id text not null references payment_orders,
  amount_paise bigint not null,
  message text not null,
  status text not null default 'waiting' check (status in ('waiting', 'sent', 'blocked', 'dropped')),
  send_at timestamptz not null,
  attempts integer not null default 0,
  request_id text references inbox_requests,
  shown_at timestamptz,
  created_at timestamptz not null default now(),
  unique (purchase_id, number)
);

create table reminder_webhook (
  only_row boolean primary key default true check (only_row),
  url text not null,
  secret text not null,
  created_at timestamptz not null default now()
);
`;
