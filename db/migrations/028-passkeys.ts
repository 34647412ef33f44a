export const passkeys = `
create table passkeys (
  id text primary key,
  credential_id text not null unique,
  person_id text not null references people,
  origin text not null,
  public_key text not null,
  label text not null,
  created_at timestamptz not null default now()
);
comment on table passkeys is 'What people have enrolled. Only the key folder says which are trusted.';

create table passkey_challenges (
  challenge text primary key,
  person_id text references people,
  expires_at timestamptz not null
);

alter table approvals add column signature jsonb;
`;
