export const taxDocuments = `
alter table merchants add column address text;

create table tax_documents (
  merchant_id text not null references merchants,
  number text not null,
  order_id text not null references orders,
  cause text not null,
  content jsonb not null,
  created_at timestamptz not null default clock_timestamp(),
  primary key (merchant_id, number),
  unique (order_id, cause)
);
comment on table tax_documents is 'GST invoices and credit notes, as they were issued. None is ever changed.';
comment on column tax_documents.cause is 'The shipment, a refund''s id, or the merchant''s own note. Each is issued once.';
`;
