export const requestClaims = `
create table request_claims (
  id text primary key,
  reply text,
  expires_at timestamptz not null
);
create index on request_claims (expires_at);
comment on table request_claims is 'Writes that are under way, and the replies that their repeats will get.';
comment on column request_claims.reply is 'Sealed under a key that only the caller can supply.';
`;
