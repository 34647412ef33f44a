export const outsideShops = `
alter table organization add column ucp_profile_url text;

alter table purchases add column at_shop jsonb;
comment on column purchases.at_shop is 'What is known of its checkout at an outside shop, from the moment that may become an order.';

-- A person pays an outside shop on its own page, so what is booked may be more or less than was held.
alter table envelopes
  add column overrun_paise bigint not null default 0 check (overrun_paise >= 0),
  drop constraint within_limit,
  add constraint within_limit check (renews is not null or held_paise + spent_paise <= limit_paise + overrun_paise);
comment on column envelopes.overrun_paise is 'What outside shops charged above their holds. Nothing can be held against it.';

create trigger count_corrected after update of amount_paise on holds for each row
  when (new.amount_paise <> old.amount_paise and new.status = 'captured' and new.placed_at = old.placed_at)
  execute function count_hold();
`;
