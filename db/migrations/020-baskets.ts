export const baskets = `
create table baskets (
  id text primary key,
  owner_id text not null,
  cart_id text,
  contents jsonb not null,
  revision integer not null default 1,
  shown jsonb not null default '[]',
  status text not null default 'open' check (status in ('open', 'canceled')),
  submitted_at timestamptz,
  expires_at timestamptz not null
);
create index on baskets (owner_id, expires_at) where submitted_at is null;
comment on table baskets is 'The carts and checkouts of UCP clients. A submitted one is read from its purchases.';
comment on column baskets.owner_id is 'The agent, task or connection that made it.';
comment on column baskets.shown is 'What each merchant''s part came to when the client last saw it.';
`;
