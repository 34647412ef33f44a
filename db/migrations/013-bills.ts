export const bills = `
create table documents (
  id text primary key,
  name text not null,
  type text not null,
  sha256 text not null,
  content bytea not null,
  uploaded_by text not null,
  created_at timestamptz not null default now()
);
create index documents_by_uploader on documents (uploaded_by, created_at);

alter table purchases
  add column note text,
  add column metadata jsonb not null default '{}',
  add column bill jsonb,
  add column bill_key text,
  add check ((bill is null) = (bill_key is null));
comment on column purchases.bill_key is 'The bill''s number, without case or spacing.';

-- A bill that ended with nothing owed may be sent again, such as with its amount corrected.
create unique index purchases_one_bill on purchases (merchant_id, bill_key)
  where bill_key is not null and (reason is null or state = 'confirmed');
create index purchases_bills on purchases (merchant_id, created_at) where bill_key is not null;
`;
