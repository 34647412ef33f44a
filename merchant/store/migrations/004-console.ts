export const merchantConsole = `
-- A sign-in link is deleted when it is exchanged for a session. Only hashes are stored.
create table console_secrets (
  hash text primary key,
  kind text not null check (kind in ('link', 'session')),
  merchant_id text not null references merchants,
  expires_at timestamptz not null
);

alter table orders add shipped_at timestamptz;
create index orders_by_merchant on orders (merchant_id, id);
create index stock_movements_by_merchant on stock_movements (merchant_id, id);
`;
