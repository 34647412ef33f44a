export const agent = `
create table inbox_requests (
  id text primary key,
  version integer not null default 1,
  kind text not null,
  agent_id text references agents,
  requested_by text not null,
  idempotency_key text not null,
  body_hash text not null,
  summary text not null,
  reason text,
  terms jsonb not null,
  status text not null default 'pending' check (status in ('pending', 'approved', 'rejected')),
  decided_by text references people,
  decided_at timestamptz,
  comment text,
  result jsonb,
  expires_at timestamptz not null,
  created_at timestamptz not null default now(),
  unique (requested_by, idempotency_key),
  check ((status = 'pending') = (decided_by is null))
);
create index inbox_requests_pending on inbox_requests (id) where status = 'pending';

-- An agent without a row has the default grants.
create table tool_grants (
  agent_id text primary key references agents,
  version integer not null default 1,
  grants jsonb not null
);

create index audit_events_tool_calls on audit_events (agent_id, id) where type in ('tool.allowed', 'tool.denied');

create table disabled_tools (
  name text primary key
);

create table tasks (
  id text primary key,
  agent_id text not null references agents,
  description text not null,
  tools text[],
  created_by text not null references people,
  created_at timestamptz not null default now(),
  expires_at timestamptz not null,
  revoked_at timestamptz
);
alter table tokens add column task_id text unique references tasks;

-- A draft cart belongs to an agent, a task or a chat, and has that owner's id. It holds no prices.
create table draft_carts (
  id text primary key,
  version integer not null default 1,
  lines jsonb not null default '[]',
  address_id text references addresses
);

-- The idempotency keys of writes that store nothing else a repeat could be recognized by.
create table tool_keys (
  scope text not null,
  key text not null,
  body_hash text not null,
  created_at timestamptz not null default now(),
  primary key (scope, key)
);

create table chats (
  id text primary key,
  person_id text not null references people,
  agent_id text not null references agents,
  title text,
  created_at timestamptz not null default now()
);
create index chats_by_person on chats (person_id, id);

create table chat_messages (
  id text primary key,
  version integer not null default 1,
  chat_id text not null references chats on delete cascade,
  role text not null check (role in ('person', 'agent')),
  content jsonb not null,
  created_at timestamptz not null default now()
);
create index chat_messages_by_chat on chat_messages (chat_id, id);
`;
