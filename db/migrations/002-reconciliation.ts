export const reconciliation = `
create table reconciliations (
  id text primary key,
  since timestamptz not null,
  checked_through text not null default '',
  purchases_checked integer not null default 0,
  started_at timestamptz not null default now(),
  finished_at timestamptz
);

create table differences (
  id bigint generated always as identity primary key,
  reconciliation_id text not null references reconciliations,
  kind text not null,
  purchase_id text references purchases,
  detail text not null,
  mended boolean not null,
  action text
);
create index differences_by_run on differences (reconciliation_id, id);
`;
