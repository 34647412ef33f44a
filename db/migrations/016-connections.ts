export const connections = `
create table oauth_clients (
  id text primary key,
  name text not null,
  redirect_uris text[] not null,
  created_at timestamptz not null default now()
);

create table connections (
  id text primary key,
  client_id text not null references oauth_clients,
  person_id text not null references people,
  agent_id text not null references agents,
  redirect_uri text not null,
  code_challenge text not null,
  created_at timestamptz not null default now(),
  renewed_at timestamptz,
  expires_at timestamptz not null,
  revoked_at timestamptz
);
create index on connections (client_id);
create index on connections (person_id);
comment on column connections.renewed_at is 'When the client last got tokens. Null until it has exchanged its code.';

create table oauth_grants (
  hash text primary key,
  connection_id text not null references connections,
  kind text not null check (kind in ('code', 'refresh')),
  expires_at timestamptz not null,
  used_at timestamptz
);
create index on oauth_grants (connection_id);
comment on table oauth_grants is 'Single-use secrets. A used one is kept until it expires, so that a replay is noticed.';

alter table tokens
  add column connection_id text references connections,
  add constraint connection_is_an_agents check (connection_id is null or agent_id is not null);
create index on tokens (connection_id) where connection_id is not null;
`;
