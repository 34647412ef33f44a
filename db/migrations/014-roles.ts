export const roles = `
alter table people add column roles text[], add column email text;
update people set roles = array[role], email = (select email from passwords where person_id = people.id);
alter table people
  drop column role,
  alter column roles set not null,
  add constraint known_roles check (
    cardinality(roles) > 0 and roles <@ array['owner', 'finance', 'approver', 'requester', 'auditor']);
comment on column people.email is 'Where notices go. Signing in has an address of its own.';
`;
