export const merkleLog = `
-- Events that await a place in the log. A row appears when its event commits, however late, so none is skipped.
create table log_queue (event_id bigint primary key);

create function queue_for_log() returns trigger language plpgsql as $$
begin
  insert into log_queue select id from appended;
  return null;
end $$;
create trigger queue_for_log after insert on audit_events
  referencing new table as appended for each statement execute function queue_for_log();
insert into log_queue select id from audit_events;

create table log_leaves (
  position bigint primary key check (position >= 0),
  event_id bigint not null unique,
  hash bytea not null check (length(hash) = 32)
);

-- The root of the 2^level leaves that start at position * 2^level.
create table log_subtrees (
  level smallint not null check (level > 0),
  position bigint not null,
  hash bytea not null check (length(hash) = 32),
  primary key (level, position)
);

create table log_checkpoints (
  size bigint primary key check (size > 0),
  note text not null,
  created_at timestamptz not null default now()
);
${['log_leaves', 'log_subtrees', 'log_checkpoints']
  .map(
    (table) => `create trigger append_only before update or delete or truncate on ${table}
  for each statement execute function refuse_change();`,
  )
  .join('\n')}

-- Exports read the ledger in order of time.
create index holds_captured on holds (settled_at) where status = 'captured';
create index credits_by_time on credits (created_at);
`;
