export const teams = `
create table teams (
  id text primary key,
  name text not null,
  address_id text references addresses,
  created_at timestamptz not null default now(),
  archived_at timestamptz
);
create table team_managers (
  person_id text not null references people,
  team_id text not null references teams,
  primary key (person_id, team_id)
);
create table team_members (person_id text primary key references people, team_id text not null references teams);
create table team_agents (agent_id text primary key references agents, team_id text not null references teams);

create table absences (
  person_id text primary key references people,
  first_day date not null,
  last_day date not null check (last_day >= first_day),
  delegate_id text not null references people check (delegate_id <> person_id)
);

create table approval_routes (
  version integer primary key,
  routes jsonb not null,
  created_by text not null references people,
  created_at timestamptz not null default now()
);
create trigger append_only before update or delete or truncate on approval_routes
  for each statement execute function refuse_change();

alter table purchases
  add column team_id text references teams,
  add column route jsonb,
  add column asked_revision integer;
comment on column purchases.asked_revision is 'The cart that approval was last asked for. "route" was fixed then.';
update purchases set asked_revision = revision where state = 'awaiting_approval';
create index purchases_by_team on purchases (team_id, id) where team_id is not null;

-- Someone whose approval has lapsed may give another. The purchase's lock keeps it to one that counts.
alter table approvals add column seat jsonb, drop constraint approvals_purchase_id_revision_person_id_key;
create index approvals_by_cart on approvals (purchase_id, revision);

alter table people add column approvals_lapsed_at timestamptz;
comment on column people.approvals_lapsed_at is 'What they approved before this no longer counts toward a new hold.';
update people set approvals_lapsed_at = now() where not enabled;
create function lapse_approvals() returns trigger language plpgsql as $$
begin
  new.approvals_lapsed_at = clock_timestamp();
  return new;
end $$;
create trigger lapse before update on people for each row
  when (not (new.enabled and new.roles && array['owner', 'finance', 'approver']))
  execute function lapse_approvals();
`;
