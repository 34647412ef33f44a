export const controls = `
create table organization_policies (
  version integer primary key,
  policy jsonb not null,
  created_by text not null references people,
  created_at timestamptz not null default now()
);
create trigger append_only before update or delete or truncate on organization_policies
  for each statement execute function refuse_change();

create table freezes (
  id text primary key,
  agent_id text references agents,
  merchant_id text,
  reason text not null,
  created_by text not null references people,
  created_at timestamptz not null default clock_timestamp(),
  lifted_by text references people,
  lifted_at timestamptz,
  check ((lifted_by is null) = (lifted_at is null))
);
create index freezes_in_force on freezes (id) where lifted_at is null;

alter table purchases add column follow_up jsonb;
create index purchases_rejected on purchases (agent_id, state_since) where state = 'rejected';

drop index holds_live;
create index holds_live on holds (agent_id, placed_at) where status = 'held';

-- Holds less releases and credits, summed by the minute and the hour in which each hold was placed, so that a
-- cap's window is read without reading its holds. Triggers keep it, so it cannot drift from the ledger.
create table usage_buckets (
  agent_id text not null,
  span text not null check (span in ('minute', 'hour')),
  starts_at timestamptz not null,
  merchant_id text not null,
  spent_paise bigint not null,
  checkouts integer not null,
  primary key (agent_id, span, starts_at, merchant_id)
) with (fillfactor = 50);

create function add_usage(hold holds, more_paise bigint, more_checkouts integer) returns void
language plpgsql as $$
begin
  insert into usage_buckets as bucket values
    (hold.agent_id, 'hour', date_trunc('hour', hold.placed_at, 'UTC'), hold.merchant_id, more_paise, more_checkouts),
    (hold.agent_id, 'minute', date_trunc('minute', hold.placed_at, 'UTC'), hold.merchant_id, more_paise, more_checkouts)
  on conflict (agent_id, span, starts_at, merchant_id) do update
    set spent_paise = bucket.spent_paise + more_paise, checkouts = bucket.checkouts + more_checkouts;
end $$;

create function count_hold() returns trigger language plpgsql as $$
begin
  if tg_op = 'UPDATE' then
    perform add_usage(old, case old.status when 'released' then 0 else -old.amount_paise end, -old.is_first::integer);
  end if;
  perform add_usage(new, case new.status when 'released' then 0 else new.amount_paise end, new.is_first::integer);
  return null;
end $$;
create trigger count_placed after insert on holds for each row execute function count_hold();
create trigger count_changed after update on holds for each row
  when (new.status = 'released' or new.placed_at <> old.placed_at) execute function count_hold();

create function count_credit() returns trigger language plpgsql as $$
begin
  perform add_usage(holds, -new.amount_paise, 0) from holds
    where purchase_id = new.purchase_id and revision = new.revision;
  return null;
end $$;
create trigger count_credit after insert on credits for each row execute function count_credit();

create table telegram_codes (
  person_id text primary key references people,
  hash text not null unique,
  expires_at timestamptz not null
);

-- In a private chat, the chat's id is the Telegram user's.
create table telegram_links (
  person_id text primary key references people,
  chat_id bigint not null unique,
  username text,
  agent_id text references agents,
  linked_at timestamptz not null default now()
);

-- A row is written before its message is sent, so no two processes send the same one.
create table telegram_cards (
  id text primary key,
  person_id text not null references telegram_links on delete cascade,
  purchase_id text not null references purchases,
  revision integer not null,
  kind text not null check (kind in ('started', 'fit', 'approval', 'reminder', 'escalation', 'pay', 'outcome')),
  cart_hash text,
  message_id bigint,
  used_at timestamptz,
  closed_at timestamptz,
  unique (person_id, purchase_id, revision, kind)
);
create index telegram_cards_open on telegram_cards (purchase_id) where closed_at is null;
`;
