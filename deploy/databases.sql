-- Run by psql when the Postgres container first starts. Each service gets a role that can reach only its own data.
\getenv countersign_password COUNTERSIGN_DB_PASSWORD
\getenv merchant_password MERCHANT_DB_PASSWORD
\getenv temporal_password TEMPORAL_DB_PASSWORD

create role countersign login password :'countersign_password';
create role merchant login password :'merchant_password';
create role temporal login password :'temporal_password';

create database countersign owner countersign;
create database merchant owner merchant;
create database temporal owner temporal;
create database temporal_visibility owner temporal;
revoke all on database countersign, merchant, temporal, temporal_visibility from public;
