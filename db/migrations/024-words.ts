export const words = `
create table words (
  key text primary key,
  phrase text not null,
  means text,
  merchant_id text,
  sku text,
  check ((merchant_id is null) = (sku is null))
);
comment on table words is 'What the organization calls things, over the everyday words that come in a file.';
comment on column words.key is 'The stems of the phrase.';
comment on column words.means is 'Null turns an everyday word off.';
`;
