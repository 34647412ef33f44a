import { encode } from 'iconv-lite';
import { readCatalog } from '../../merchant/import/read-catalog';

const read = (file, options = {}) => readCatalog([Buffer.from(file)], options);
const brief = async (file, options = {}) =>
  (await read(file, options)).variants.map(({ title, priceMinor, stock, onSale }) => [
    title,
    priceMinor,
    stock,
    onSale,
  ]);

test('a Wix variant takes its name and price from its product', async () => {
  expect(
    await brief(`handleId,fieldType,name,sku,price,surcharge,visible,discountMode,discountValue,inventory,productOptionName1,productOptionDescription1
a,Product,Rug,,900.0,,true,PERCENT,10.0,0,Size,Short;Long
a,Variant,,R-S,,-100,true,,,3,,Short
a,Variant,,R-L,,250.5,false,,,4,,Long
b,Product,Mat,M,200,,false,AMOUNT,25,InStock,,
c,Product,Runner,N,300,,true,PERCENT,0.0,OutOfStock,,
d,Product,Unpriced,,,,true,PERCENT,0.0,0,Size,Long
d,Variant,,U-L,,40,true,,,1,,Long`),
  ).toEqual([
    ['Rug - Short', 72_000, 3, true],
    ['Rug - Long', 103_545, 4, false],
    ['Mat', 17_500, null, false],
    ['Runner', 30_000, 0, true],
  ]);
});

test('Magento counts in qty, and disables with a 2', async () => {
  expect(
    await brief(`sku,store_view_code,product_type,name,product_online,price,special_price,qty,is_in_stock,manage_stock,notify_on_stock_below
F1,,simple,Flask,1,700,650,9.0000,1,1,2
F1,hindi,simple,थर्मस,1,700,,,,,
F2,,simple,Jug,2,400,,5,1,1,2
F3,,virtual,Engraving,1,90,,0,0,0,2
F,,configurable,Flasks,1,700,,0,1,1,2`),
  ).toEqual([
    ['Flask', 65_000, 9, true],
    ['Jug', 40_000, 5, false],
    ['Engraving', 9_000, null, true],
  ]);
});

test.each([
  [
    'Our Shop,,,\nParticulars,April to June,,\n,Closing Balance,,\n,Quantity,Rate,Value\nLamps,,,720\nBulb,12 Nos,60,720\nGrand Total,,,720',
    {},
  ],
  [
    'Particulars,Opening Balance,,Closing Balance,\n,Quantity,Rate,Quantity,Rate\nBulb,3,55,12,60',
    { map: 'price=Closing Balance Rate' },
  ],
  [',Stock,Rate\nBulb,12,60', { map: 'title=A' }],
])('a header may be stacked over several rows, or leave a column unnamed (%#)', async (file, options) => {
  expect(await brief(file, options)).toEqual([['Bulb', 6_000, 12, true]]);
  expect((await read(file, options)).variants[0].attributes).toEqual({});
});

test("an item's name keeps its size beside its product's name", async () => {
  const titles = await brief(
    'Product Name,Item Name,Selling Price\nGloves,Gloves-XL,INR 80.00\nGloves,Small,INR 70.00\n,Mop,INR 90.00',
  );
  expect(titles.map(([title]) => title)).toEqual(['Gloves-XL', 'Gloves - Small', 'Mop']);
});

test.each([
  'Visible\nA,1,true\nB,1,false',
  'Discontinued\nA,1,\nB,1,Yes',
  'Status,Enabled\nA,1,Sold out,1\nB,1,Active,0',
])('a price list takes B off sale under %j', async (rest) =>
  expect((await brief(`name,price,${rest}`)).map((variant) => variant[3])).toEqual([true, false]),
);

test('text in an old encoding is read, and --encoding overrides the guess', async () => {
  const russian = await read(encode('name,price\nЧай зелёный,90', 'windows-1251'));
  expect([russian.variants[0].title, russian.warnings.join()]).toEqual([
    'Чай зелёный',
    expect.stringContaining('--encoding'),
  ]);
  expect(
    (await brief(encode('name,price\nΤσάι,90', 'windows-1253'), { encoding: 'windows-1253' }))[0][0],
  ).toBe('Τσάι');
  await expect(read('name,price\nA,1', { encoding: 'morse' })).rejects.toThrow(/--encoding/);
});

test('UTF-8 with a broken byte keeps its other titles, and says so', async () => {
  const { variants, warnings } = await read(
    Buffer.concat([
      Buffer.from('name,price\nCafé mug,5\n'),
      Buffer.from('Chef\x92s hat,6\n', 'latin1'),
      Buffer.from('चाय,7'),
    ]),
  );
  expect(variants.map(({ title }) => title)).toEqual(['Café mug', 'Chef\ufffds hat', 'चाय']);
  expect(warnings.join()).toContain('not UTF-8');
});

test.each([
  ['windows-1252', 'Crème brûlée'],
  ['windows-1251', 'Ручка шариковая синяя'],
  ['utf-16le', 'Crème brûlée'],
])('%s is recognized after many rows of ASCII', async (encoding, title) => {
  const rows = await brief(encode(`name,price\n${'Plain pen,5\n'.repeat(2_000)}${title},9\n`, encoding));
  expect(rows.at(-1)[0]).toBe(title);
});

test("a total under Shopify's export is no product, but a product called Total is", async () => {
  const { variants, skipped } = await read(`Handle,Title,Option1 Value,Variant Price
total,Total,Small,80
total,,Large,120
,Total,,200
Grand Total,,,200`);
  expect(variants.map(({ title }) => title)).toEqual(['Total - Small', 'Total - Large']);
  expect(skipped).toEqual([4, 5].map((row) => ({ row, reason: 'it is a total' })));
});
