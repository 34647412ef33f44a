export const priceLists = `
alter table merchants add column is_public boolean not null default true;
comment on column merchants.is_public is 'Whether its storefront is open to anyone.';

alter table variants add column is_withheld boolean not null default false;
comment on column variants.is_withheld is 'The merchant took it off sale by hand, so no import puts it back.';

alter table offers add column withdrawn_at timestamptz;
`;
