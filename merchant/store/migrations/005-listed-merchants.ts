export const listedMerchants = `
alter table merchants add column listed boolean not null generated always as (id <> 'countersign-safety-lab') stored;
comment on column merchants.listed is 'False for a throwaway merchant, which lists and searches leave out.';

comment on column api_keys.merchant_id is 'Null for a key that serves every merchant.';
comment on column variants.on_hand is 'Null when stock is not tracked.';
comment on column variants.margin_basis_points is 'Null for the merchant''s own margin.';
comment on column offers.purchase_id is 'The purchase that redeemed it.';
`;
