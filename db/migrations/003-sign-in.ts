export const signIn = `
create table passwords (
  person_id text primary key references people,
  email text not null unique check (email = lower(email)),
  hash text not null
);

-- A link or a session that was made with a token lasts no longer than that token.
create table sign_in_links (
  hash text primary key,
  token_id text not null references tokens,
  expires_at timestamptz not null
);

create table invitations (
  person_id text primary key references people,
  hash text not null unique,
  email text not null unique check (email = lower(email)),
  expires_at timestamptz not null
);

create table sessions (
  hash text primary key,
  person_id text not null references people,
  token_id text references tokens,
  expires_at timestamptz not null
);
`;
