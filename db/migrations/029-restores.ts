export const restores = `
create table continuity (
  is_the_one boolean primary key default true check (is_the_one),
  place text,
  seen_at timestamptz not null,
  restored_at timestamptz
);
comment on column continuity.place is 'The server, timeline, database and table that held this row when it was last read.';
comment on column continuity.seen_at is 'When these books were last known to be the live ones.';
comment on column continuity.restored_at is 'When they were found in another place. No money moves while it is set.';
insert into continuity (seen_at) select coalesce((select at from audit_events order by id desc limit 1), now());

alter table reconciliations add column accepted_by text;
comment on column reconciliations.accepted_by is 'Who resumed payments after a restore, on seeing its differences.';
`;
