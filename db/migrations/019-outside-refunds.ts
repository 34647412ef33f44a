export const outsideRefunds = `
alter table refunds
  drop constraint refunds_kind_check,
  add constraint refunds_kind_check check (kind in ('requested', 'cancellation', 'undeliverable', 'stray', 'outside'));

create index on webhook_events (order_id);

alter table draft_carts add column purchase_ids text[] not null default '{}';
comment on column draft_carts.purchase_ids is 'Checkouts whose lines come back to the cart if they are refused.';
`;
