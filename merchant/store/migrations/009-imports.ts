export const imports = `
alter table variants add column image_url text, add column is_retired boolean not null default false;
comment on column variants.image_url is 'Which of its product''s pictures shows this variant.';
comment on column variants.is_retired is 'It is off sale because a file lacked it, and returns with one that has it.';
`;
