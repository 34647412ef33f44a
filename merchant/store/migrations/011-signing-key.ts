export const signingKey = `
create table signing_key (
  only_row boolean primary key default true check (only_row),
  secret text not null
);
`;
