import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from 'pg';
import { runCli } from '../support/cli';
import { eventually } from '../support/eventually';
import { Http } from '../support/http';
import { useStack } from '../support/stack';

const stack = useStack({ parts: ['merchant', 'api'] });

const HEADER = 'sku,title,brand,category,price,stock,ram_gb';
const SHOP = `${HEADER}
L1,Breeze Laptop,Aero,laptop,40000,5,8
L2,Blaze Gaming Laptop,Ember,laptop,80000,0,16
S1,Laptop Sleeve with Zip and Carrying Handle,Aero,bags,900,,
N1,Ruled Notebooks,Ink,office,45,10,`;

const load = (id, file, query = '') => stack.owner.post(`/v1/merchants/${id}/imports${query}`, file);
const search = (id, query) => stack.owner.get(`/v1/products?merchantId=${id}&${query}`);
const skus = async (id, query) => (await search(id, query)).items.map(({ sku }) => sku);
const hold = (merchantId, sku, quantity, unitPricePaise) =>
  new Http(stack.environment.MERCHANT_URL, stack.environment.MERCHANT_ORDER_KEY).post('/v1/stock-holds', {
    merchantId,
    purchaseId: `pur_${merchantId}`,
    revision: 1,
    lifetimeMs: 60_000,
    lines: [{ sku, title: sku, category: 'laptop', quantity, unitPricePaise }],
  });

describe('search', () => {
  beforeAll(() => load('find', SHOP));

  test.each([
    ['q=gaming+laptops', ['L2', 'L1', 'S1']],
    ['q=gaming+laptops&match=all', ['L2']],
    ['q=notebok', ['N1']],
    ['q=note+book', ['N1']],
    ['q=s1', ['S1']],
    ['q=laptop&sort=price', ['S1', 'L1', 'L2']],
    ['q=laptop&brand=aero&category=LAPTOP', ['L1']],
    ['minPricePaise=90000&maxPricePaise=4000000', ['S1', 'L1']],
    ['category=laptop&inStock=true', ['L1']],
    ['attributes=ram_gb>=16', ['L2']],
    ['limit=2&cursor=2', ['L1', 'L2']],
  ])('%s', async (query, expected) => {
    expect(await skus('find', query)).toEqual(expected);
  });

  test('a facet ignores its own filter', async () => {
    expect((await search('find', 'q=laptop&brand=Ember&facets=true')).facets).toEqual({
      brands: [
        { value: 'Aero', count: 2 },
        { value: 'Ember', count: 1 },
      ],
      categories: [{ value: 'laptop', count: 1 }],
      price: { minPaise: 8_000_000, maxPaise: 8_000_000 },
      attributes: [{ name: 'ram_gb', min: 16, max: 16 }],
    });
  });

  test.each([
    ['q=zeppelin', 'query'],
    ['q=laptop&brand=Ink', 'brands'],
    ['brand=Ember&maxPricePaise=100', 'maxPricePaise'],
    ['attributes=ram_gb>=16&inStock=true', 'minAvailable'],
  ])('%s is emptied by %s', async (query, filter) => {
    expect(await search('find', query)).toMatchObject({ items: [], emptiedBy: { filter } });
  });

  test('a measure is filtered in one unit, and an unknown attribute or merchant is named', async () => {
    await load('disks', 'sku,title,price,storage\nA,Small,1,256 GB\nB,Large,2,1 TB');
    expect(await skus('disks', 'attributes=storage_gb>=512')).toEqual(['B']);
    expect((await search('disks', 'attributes=storage>=512')).emptiedBy.detail).toMatch(/are storage_gb/);
    expect((await search('nobody', 'q=disk')).emptiedBy.filter).toBe('merchantId');
  });

  test('it sees a change that commits after a later one was already seen', async () => {
    await load('late', SHOP);
    const slow = new Client({ connectionString: stack.environment.MERCHANT_DATABASE_URL });
    await slow.connect();
    await slow.query(
      "begin; update variants set title = 'Zeppelin' where merchant_id = 'late' and sku = 'N1'",
    );
    await stack.merchantSql(
      "update products set brand = 'Walrus' where merchant_id = 'late' and handle = 'L1'",
    );
    expect(await skus('late', 'q=walrus+zeppelin')).toEqual(['L1']);
    await slow.query('commit');
    await slow.end();
    expect(await skus('late', 'q=zeppelin')).toEqual(['N1']);
    expect(await skus('late', 'q=ruled')).toEqual([]);
  });
});

test('a second import updates in place, records the movement and leaves a live hold alone', async () => {
  expect(await load('again', SHOP)).toMatchObject({ created: 4 });
  expect(await hold('again', 'L1', 2, 4_000_000)).toEqual({ outcome: 'held' });
  const changed = SHOP.replace('40000,5', '41000,2');
  expect(await load('again', changed)).toMatchObject({ created: 0, updated: 1, unchanged: 3 });
  expect((await search('again', 'q=L1')).items[0]).toMatchObject({ pricePaise: 4_100_000, available: 0 });
  expect(await skus('again', 'category=laptop&inStock=true')).toEqual([]);
  expect(
    await stack.merchantSql(
      "select change from stock_movements where merchant_id = 'again' and sku = 'L1' order by id",
    ),
  ).toEqual([{ change: 5 }, { change: -3 }]);

  expect(
    await load('again', `${HEADER}\nN1,Ruled Notebooks,Ink,office,45,10,`, '?missing=retire'),
  ).toMatchObject({ retired: 3 });
  expect(await skus('again', '')).toEqual(['N1']);
});

test('an import that dies halfway changes nothing', async () => {
  await load('torn', SHOP);
  const buyer = new Client({ connectionString: stack.environment.MERCHANT_DATABASE_URL });
  await buyer.connect();
  // The import can write its products, but not the stock movements that come after them.
  await buyer.query('begin; lock stock_movements');
  const reply = stack.owner.send('POST', '/v1/merchants/torn/imports', SHOP.replaceAll('Aero', 'Other'));
  const waiting = "from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'";
  await eventually(async () =>
    expect(await stack.merchantSql(`select pg_terminate_backend(pid) ${waiting}`)).toHaveLength(1),
  );
  await buyer.end();
  expect((await reply).status).toBe(503);
  expect(await skus('torn', 'brand=Aero')).toEqual(['S1', 'L1']);
});

test('another currency is reported, and creates no merchant', async () => {
  const { status, body } = await stack.owner.send('POST', '/v1/merchants/usd/imports', 'name,price\nMug,$4');
  expect([status, body.code]).toEqual([422, 'foreign_currency']);
  expect(await stack.merchantSql("select from merchants where id = 'usd'")).toEqual([]);
});

test('the command asks about a doubt, then shows progress, columns, samples and skipped rows', async () => {
  const file = join(stack.dataDir, 'list.csv');
  writeFileSync(file, 'Item,Rate,Qty\nTea,"Rs. 1,200",4\nRice,,2\n');
  const command = ['catalog', 'import', file, '--merchant', 'cli'];
  expect(await stack.tryCli(command)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('--map "stock=Qty"'),
  });

  const { stdout, stderr } = await stack.cli([...command, '--map', 'stock=Qty']);
  expect(stderr).toContain('Saving 100%');
  expect(stdout).toMatch(/price +Rate[^]*Rs\. 1,200 +→ +₹1,200[^]*Skipped row 3: it has no price[^]*1 new/);

  const dryRun = await runCli(['catalog', 'import', file, '--dry-run', '--json', '--map', 'stock=Qty']);
  expect(JSON.parse(dryRun.stdout)).toMatchObject({
    format: 'csv',
    currency: 'INR',
    variants: [{ sku: (await skus('cli', 'q=tea'))[0], title: 'Tea', priceMinor: 120_000, stock: 4 }],
    skipped: [{ row: 3, reason: 'it has no price' }],
  });
});
