export const notices = `
create table webhook_endpoints (
  id text primary key,
  url text not null,
  secret text not null,
  events text[] not null,
  created_at timestamptz not null default now(),
  removed_at timestamptz
);
comment on column webhook_endpoints.events is 'Patterns: "*", a type, or a subject such as "purchase.*".';

create table notice_preferences (
  person_id text primary key references people,
  slack_url text,
  muted text[] not null default '{}'
);
comment on column notice_preferences.muted is 'What the person turned off, each as "channel:topic".';

create view person_channels as
select people.id as person_id, people.roles, channel, address, coalesce(muted, '{}') as muted
from people
left join notice_preferences on notice_preferences.person_id = people.id
left join telegram_links on telegram_links.person_id = people.id
cross join lateral (values ('email', email), ('telegram', chat_id::text), ('slack', slack_url)) as way (channel, address)
where enabled and address is not null;

-- The outbox: one row for each thing that one recipient is to be told through one channel.
create table notices (
  id text primary key default 'ntc_' || to_hex((extract(epoch from clock_timestamp()) * 1e6)::bigint)
    || right(gen_random_uuid()::text, 12),
  channel text not null check (channel in ('email', 'telegram', 'slack', 'webhook')),
  person_id text references people,
  merchant_id text,
  endpoint_id text references webhook_endpoints,
  lane text not null generated always as (
    channel || '-' || coalesce(person_id, endpoint_id, 'merchant-' || merchant_id, 'reminders')) stored,
  key text,
  purchase_id text,
  event_id bigint,
  content jsonb,
  attachment bytea,
  at_most_once boolean not null default false,
  gathers boolean not null default false,
  status text not null default 'waiting'
    check (status in ('waiting', 'sending', 'done', 'kept', 'unknown', 'failed', 'dropped')),
  attempts integer not null default 0,
  attempted_at timestamptz,
  detail text,
  due_at timestamptz not null default now(),
  expires_at timestamptz not null default now() + interval '1 day',
  created_at timestamptz not null default now(),
  unique (lane, key),
  check ((event_id is null) <> (content is null))
);
create index notices_open on notices (lane, due_at) where status in ('waiting', 'sending');
create index notices_by_lane on notices (lane, id);
create index notices_gathered on notices (lane, attempted_at) where gathers and status = 'done';
create index notices_by_purchase on notices (purchase_id) where person_id is not null;
create index notices_of_events on notices (created_at) where event_id is not null;
create index notices_kept on notices (id) where status = 'kept';
create index notices_undelivered on notices (due_at) where merchant_id is not null and status in ('unknown', 'failed');
comment on column notices.lane is 'One recipient on one channel. Each lane has its own workflow, so none waits for another.';
comment on column notices.event_id is 'The audit event that a webhook carries.';
comment on column notices.at_most_once is 'If it may have arrived, only a person sends it again.';
comment on column notices.gathers is 'Whether it may go out as part of a digest.';
comment on column notices.due_at is 'Its next attempt. While it is "sending", when that attempt is taken for dead.';

create function announce_notice() returns trigger language plpgsql as $$
begin
  perform pg_notify('notice_due', new.lane);
  return null;
end $$;
create trigger announce after insert on notices
  for each row when (new.status = 'waiting') execute function announce_notice();

-- The next two triggers fill the outbox inside statements that are made anyway, so a purchase pays no round trip.
create function queue_webhooks() returns trigger language plpgsql as $$
begin
  insert into notices (channel, endpoint_id, event_id, purchase_id)
  select 'webhook', webhook_endpoints.id, appended.id, purchase_id
  from webhook_endpoints join appended on events && array['*', type, split_part(type, '.', 1) || '.*']
  where removed_at is null and not exists (select from agents where id = agent_id and not listed)
  order by appended.id;
  return null;
end $$;
create trigger queue_webhooks after insert on audit_events
  referencing new table as appended for each statement execute function queue_webhooks();

-- Purchases that people may need to hear of. A worker turns each row into notices, and deletes it as it does.
create table purchase_news (
  id bigint generated always as identity primary key,
  purchase_id text not null
);
create index purchase_news_by_purchase on purchase_news (purchase_id);

create function queue_news() returns trigger language plpgsql as $$
begin
  if (exists (
      select from person_channels where new.state = 'awaiting_approval' or person_id = new.requested_by
        or new.requested_by = new.agent_id and 'owner' = any(roles))
    or exists (select from telegram_cards where purchase_id = new.id and closed_at is null))
    and exists (select from agents where id = new.agent_id and listed)
  then
    insert into purchase_news (purchase_id) values (new.id);
    perform pg_notify('notice_due', '');
  end if;
  return null;
end $$;
create trigger queue_news after update on purchases for each row
  when (new.state not in ('searching', 'authorizing', 'ordering', 'finalizing')
    and (new.state <> old.state or new.state = 'awaiting_approval' and new.event_count <> old.event_count))
  execute function queue_news();
insert into purchase_news (purchase_id) select distinct purchase_id from telegram_cards where closed_at is null;

-- Made as the mail leaves, so that the link itself is stored nowhere.
create table password_links (
  hash text primary key,
  person_id text not null references people,
  email text not null,
  expires_at timestamptz not null
);
`;
