export const shop = `
create table merchants (
  id text primary key,
  name text not null,
  created_at timestamptz not null default now()
);

create table api_keys (
  id text primary key,
  name text not null,
  hash text not null unique,
  merchant_id text references merchants,
  scopes text[] not null,
  created_at timestamptz not null default now(),
  revoked_at timestamptz
);

create table products (
  merchant_id text not null references merchants,
  handle text not null,
  title text not null,
  description text not null,
  brand text,
  category text not null,
  image_urls text[] not null,
  primary key (merchant_id, handle)
);

create table variants (
  merchant_id text not null,
  sku text not null,
  product_handle text not null,
  title text not null,
  price_paise bigint not null check (price_paise > 0),
  on_hand integer check (on_hand >= 0),
  on_sale boolean not null,
  attributes jsonb not null,
  primary key (merchant_id, sku),
  foreign key (merchant_id, product_handle) references products
);

-- One row a purchase. A released row is the tombstone that refuses a late hold of that revision or an earlier one.
create table stock_holds (
  purchase_id text primary key,
  merchant_id text not null,
  revision integer not null,
  status text not null check (status in ('held', 'released', 'ordered')),
  lines jsonb not null
);

-- A row counts until it expires, so holds lapse with no clean-up job.
create table held_stock (
  purchase_id text not null references stock_holds,
  merchant_id text not null,
  sku text not null,
  quantity integer not null check (quantity > 0),
  expires_at timestamptz not null,
  primary key (purchase_id, sku),
  foreign key (merchant_id, sku) references variants
);
create index held_stock_by_sku on held_stock (merchant_id, sku, expires_at);

create table orders (
  id text primary key,
  merchant_id text not null references merchants,
  purchase_id text not null unique references stock_holds,
  status text not null check (status in ('placed', 'shipped', 'cancelled')),
  total_paise bigint not null,
  payment_id text not null unique,
  lines jsonb not null,
  delivery jsonb not null,
  created_at timestamptz not null default now()
);

create table stock_movements (
  id bigint generated always as identity primary key,
  merchant_id text not null,
  sku text not null,
  change integer not null,
  reason text not null check (reason in ('sale', 'cancellation', 'import', 'adjustment')),
  order_id text references orders,
  created_at timestamptz not null default now(),
  unique (order_id, sku, reason),
  foreign key (merchant_id, sku) references variants
);
`;
