export const charges = `
alter table merchants add column gstin text, add column shipping jsonb;
alter table variants add column gst jsonb;
comment on column variants.gst is 'Null if its price list says nothing of tax.';
alter table stock_holds add column charges jsonb not null default '[]', add column tax jsonb;
alter table orders add column charges jsonb not null default '[]', add column tax jsonb;
`;
