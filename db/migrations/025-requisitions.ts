export const requisitions = `
create table requisitions (
  id text primary key,
  agent_id text not null references agents,
  requested_by text not null,
  team_id text references teams,
  idempotency_key text not null,
  body_hash text not null,
  request text,
  again_of text,
  goods jsonb,
  note text,
  budget_paise bigint,
  address_id text not null references addresses,
  is_address_named boolean not null,
  confirm_fit boolean not null,
  approval_window_ms bigint not null,
  payment_window_ms bigint not null,

  state text not null check (state in (
    'searching', 'quoting', 'awaiting_fit', 'authorizing', 'awaiting_approval', 'ordering', 'buying',
    'confirmed', 'no_match', 'denied', 'rejected', 'expired', 'cancelled', 'failed')),
  state_since timestamptz not null default now(),
  deadline_at timestamptz not null,
  reason jsonb,
  planning jsonb,
  needs jsonb not null default '[]',
  left_out jsonb not null default '[]',
  rejections jsonb not null default '[]',
  revision integer not null default 0,
  confirmed_revision integer,
  asked_revision integer,
  route jsonb,
  decision jsonb,
  follow_up jsonb,
  setbacks integer not null default 0,
  setback text,
  created_at timestamptz not null default now(),
  updated_at timestamptz not null default now(),
  unique (requested_by, idempotency_key),
  check (num_nonnulls(request, again_of, goods) > 0)
);
comment on column requisitions.goods is 'A chat''s cart, if that is what was asked for.';
comment on column requisitions.left_out is 'Merchants that are not asked for a quote again.';
comment on column requisitions.confirmed_revision is 'The last proposal whose products a person confirmed.';
comment on column requisitions.asked_revision is 'The proposal that approval was last asked for. "route" was fixed then.';
comment on column requisitions.setbacks is 'How often the lines of a failed purchase were quoted afresh.';
create index requisitions_by_agent on requisitions (agent_id, id);
create index requisitions_under_way on requisitions (state, id)
  where state in ('searching', 'quoting', 'awaiting_fit', 'authorizing', 'awaiting_approval', 'ordering', 'buying');
create trigger announce after update on requisitions for each row execute function announce_purchase();

create table proposals (
  requisition_id text not null references requisitions,
  revision integer not null,
  hash text not null,
  proposal jsonb not null,
  primary key (requisition_id, revision)
);
create trigger append_only before update or delete or truncate on proposals
  for each statement execute function refuse_change();

alter table approvals
  alter column purchase_id drop not null,
  add column requisition_id text,
  add foreign key (requisition_id, revision) references proposals,
  add constraint one_subject check (num_nonnulls(purchase_id, requisition_id) = 1);
create index approvals_by_proposal on approvals (requisition_id, revision) where requisition_id is not null;

alter table purchases
  add column requisition_id text references requisitions,
  add column share jsonb,
  add constraint share_of_requisition check ((requisition_id is null) = (share is null));
create index purchases_by_requisition on purchases (requisition_id) where requisition_id is not null;
create unique index purchases_one_for_each_share on purchases ((share ->> 'hash'), requested_merchant_id)
  where share is not null;
create index purchases_confirmed_by_requester on purchases (requested_by, id) where state = 'confirmed';

create index audit_events_by_requisition on audit_events ((data ->> 'requisitionId'), id)
  where purchase_id is null;

-- People hear of a requisition, and answer its cards, as they do a purchase's.
alter table telegram_cards drop constraint telegram_cards_purchase_id_fkey;
comment on column telegram_cards.purchase_id is 'Or a requisition''s id, as in notices and purchase_news.';
create trigger queue_news after update on requisitions for each row
  when (new.state not in ('searching', 'quoting', 'authorizing', 'ordering')
    and (new.state <> old.state or new.state = 'awaiting_approval'))
  execute function queue_news();

alter table organization add column auction_above_paise bigint;
`;
