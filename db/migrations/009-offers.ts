export const offers = `
-- Our copy of what a merchant offered. The merchant's own copy is what prices the cart.
create table offers (
  id text primary key,
  agent_id text not null references agents,
  requested_by text not null,
  idempotency_key text not null,
  body_hash text not null,
  terms jsonb not null,
  expires_at timestamptz not null,
  created_at timestamptz not null default now(),
  unique (requested_by, idempotency_key)
);

alter table purchases add offer_id text unique references offers;
`;
