export const offers = `
alter table merchants
  add margin_basis_points integer not null default 1500 check (margin_basis_points between 0 and 9900),
  add bargaining_secret text not null default gen_random_uuid();

-- Without a margin of its own, a variant has its merchant's.
alter table variants
  add cost_paise bigint check (cost_paise >= 0),
  add margin_basis_points integer check (margin_basis_points between 0 and 9900);

create table offers (
  id text primary key,
  merchant_id text not null references merchants,
  buyer_id text not null,
  terms jsonb not null,
  expires_at timestamptz not null,
  purchase_id text unique,
  created_at timestamptz not null default now()
);
create index offers_by_merchant on offers (merchant_id, id);
`;
