export const live = `
alter table organization add column live boolean;
comment on column organization.live is 'Whether its money is real. Set by the first process that starts, for life.';
update organization set live = false where exists (select from purchases);

alter table envelopes add column auto_release boolean not null default false;
`;
