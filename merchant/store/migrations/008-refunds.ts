export const refunds = `
alter table orders
  add column refunds jsonb not null default '[]',
  add column decline_reason text,
  add column is_decline_unheard boolean not null default false,
  add check (decline_reason is null or status = 'cancelled');
comment on column orders.decline_reason is 'Null unless the merchant itself cancelled it.';
comment on column orders.is_decline_unheard is 'The buyer has yet to answer the decline, by cancelling or refunding.';
create index orders_with_unheard_declines on orders (purchase_id) where is_decline_unheard;
`;
