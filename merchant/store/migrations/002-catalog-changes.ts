export const catalogChanges = `
-- Each row names the transaction that last wrote it, so search can ask for exactly what it has not seen.
-- Whoever writes a product or a variant needs to do nothing more.
alter table products add column changed_in xid8 not null default pg_current_xact_id();
alter table variants add column changed_in xid8 not null default pg_current_xact_id();

create function stamp_change() returns trigger language plpgsql as $$
begin
  new.changed_in := pg_current_xact_id();
  return new;
end $$;
create trigger stamp_change before update on products for each row execute function stamp_change();
create trigger stamp_change before update on variants for each row execute function stamp_change();

create index products_by_change on products (changed_in);
create index variants_by_change on variants (changed_in);
create index variants_by_product_handle on variants (merchant_id, product_handle);
create index held_stock_by_expiry on held_stock (merchant_id, expires_at);
`;
