import fc from 'fast-check';
import { strToU8, zipSync } from 'fflate';
import { encode } from 'iconv-lite';
import { formatRupees } from '../../domain/basics/money';
import { readCatalog } from '../../merchant/import/read-catalog';

const read = (file, options = {}) => readCatalog([Buffer.from(file)], options);
const brief = async (file, options = {}) =>
  (await read(file, options)).variants.map(({ sku, title, priceMinor, stock }) => [
    sku,
    title,
    priceMinor,
    stock,
  ]);
const prices = async (file, options = {}) =>
  (await read(file, options)).variants.map(({ priceMinor }) => priceMinor);
const priced = (...cells) => `name;price\n${cells.map((cell, at) => `Item ${at};${cell}`).join('\n')}`;

function workbook(sheets) {
  const cell = (value, row, column) => {
    const at = `r="${'ABCD'[column]}${row + 1}"`;
    return typeof value === 'number'
      ? `<c ${at}><v>${value}</v></c>`
      : `<c ${at} t="inlineStr"><is><t>${value}</t></is></c>`;
  };
  const schemas = 'http://schemas.openxmlformats.org';
  const names = Object.keys(sheets);
  const files = {
    'xl/workbook.xml': `<workbook xmlns:r="${schemas}/officeDocument/2006/relationships"><sheets>${names.map((name, at) => `<sheet name="${name}" sheetId="${at + 1}" r:id="r${at}"/>`).join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${names.map((_, at) => `<Relationship Id="r${at}" Type="${schemas}/officeDocument/2006/relationships/worksheet" Target="worksheets/sheet${at}.xml"/>`).join('')}</Relationships>`,
  };
  names.forEach((name, at) => {
    const rows = sheets[name].map(
      (cells, row) =>
        `<row r="${row + 1}">${cells.map((value, column) => cell(value, row, column)).join('')}</row>`,
    );
    files[`xl/worksheets/sheet${at}.xml`] = `<worksheet><sheetData>${rows.join('')}</sheetData></worksheet>`;
  });
  return zipSync(Object.fromEntries(Object.entries(files).map(([name, xml]) => [name, strToU8(xml)])));
}

describe('a price list', () => {
  const clean = 'sku,title,price,stock\n007,Café mug,120000.50,3\nB2,Pen,45,\n';
  const expected = [
    ['007', 'Café mug', 12_000_050, 3],
    ['B2', 'Pen', 4_500, null],
  ];

  test.each([
    ['clean', clean],
    ['with a BOM and CRLF', `\ufeff${clean.replaceAll('\n', '\r\n')}`],
    ['in UTF-16', encode(clean.replaceAll(',', '\t'), 'utf-16')],
    ['in UTF-16BE without a BOM', encode(clean, 'utf-16be')],
    ['in Windows-1252', encode(clean, 'windows-1252')],
    ['with title rows and blank rows', `Price list, winter\n\n${clean.replace('B2', ',,,\nB2')}`],
    ['with an exponent and wide digits', clean.replace('120000.50', '1.200005E+05').replace('45', '４５')],
    ['with decomposed accents', clean.normalize('NFD')],
    [
      'with other headers',
      clean.replace('sku,title,price,stock', 'ITEM CODE,Particulars,Rate (Rs.),Closing Stock'),
    ],
    ['with semicolons and decimal commas', "sku;title;price;stock\n'007;Café mug;120.000,50;3\nB2;Pen;45;"],
    [
      'with signs and lakh grouping',
      'sku,title,price,stock\n="007",Café mug,"₹ 1,20,000.50",3\nB2,Pen,Rs. 45/-,',
    ],
    [
      'as a workbook',
      workbook({
        Notes: [['Call us']],
        List: [
          ['Winter'],
          ['sku', 'title', 'price', 'stock'],
          ['007', 'Café mug', 120000.5, 3],
          ['B2', 'Pen', 45.00000000000001],
        ],
      }),
    ],
  ])('reads the same %s', async (_name, file) => {
    expect(await brief(file)).toEqual(expected);
  });

  test('any amount survives being written in rupees', async () => {
    await fc.assert(
      fc.asyncProperty(fc.integer({ min: 1, max: 2 ** 31 - 1 }), async (paise) => {
        expect(await prices(priced(formatRupees(paise)))).toEqual([paise]);
      }),
      { seed: 1, numRuns: 50 },
    );
  });

  test('the selling price wins over the MRP, and no cost becomes an attribute', async () => {
    const { variants, warnings } = await read(
      'Name,MRP,Selling Price,Cost Price,RAM (GB)\nA,100,90,50,16\nB,200,,60,',
    );
    expect(variants.map(({ priceMinor, attributes }) => [priceMinor, attributes])).toEqual([
      [9_000, { ram_gb: 16 }],
      [20_000, {}],
    ]);
    expect(warnings[0]).toMatch(/regular price was used in row 3/);
  });

  test.each([
    ['Price,Discount Rate', '500,10', /No use was made of "Discount Rate"/],
    ['Price,Dealer price', '500,400', /No use was made of "Dealer price"/],
    ['Rate excl. GST,CGST Rate', '500,9', /No tax is added/],
    ['MRP,SGST Rate', '"MRP Rs. 500 (incl. GST)",9', /^$/],
    ['Price per cup,Stock value', '500,3000', /^$/],
  ])('under %s, buyers pay the price as written', async (header, cells, note) => {
    const { currency, variants, warnings } = await read(`sku,name,${header}\nT,Tea,${cells}`);
    expect([currency, variants[0].priceMinor, variants[0].stock]).toEqual(['INR', 50_000, null]);
    expect(variants[0].attributes).not.toHaveProperty('stock_value');
    expect(warnings.join()).toMatch(note);
  });

  test.each([
    ['1,200', 1_200],
    ['5.000', 5],
    ['12.5 Kgs', 12],
    ['50+', 50],
    ['Only 3 left', 3],
    ['-2 Nos', 0],
    ['out-of-stock', 0],
    ['Low stock', null],
  ])('a stock of %s is %s', async (cell, stock) => {
    const file = `sku;name;price;Min stock;Stock in hand (Nos)\nA;A;1.50;9;${cell}\nB;B;1;9;4`;
    expect((await read(file)).variants[0].stock).toBe(stock);
  });

  test('a status takes a product off sale, or sells it out', async () => {
    const { variants } = await read('name,price,status\nA,1,Active\nB,1,Inactive\nC,1,Sold out');
    expect(variants).toMatchObject([{ onSale: true }, { onSale: false }, { onSale: true, stock: 0 }]);
  });

  test('each skipped row has its reason', async () => {
    const { variants, skipped } = await read(
      'name,price,stock\nA,10,1\nB,0,1\n\nC,ask,1\n,5,1\nE,5,many\nF,1,299,1\nG,-5,1\nH,$5,1\nI,1.2345,1',
    );
    expect(variants).toHaveLength(1);
    expect(skipped.map(({ row, reason }) => `${row} ${reason}`)).toEqual(
      [
        /3 .*zero/,
        /5 .*"ask"/,
        /6 .*title/,
        /7 .*"many"/,
        /8 .*4 values/,
        /9 .*"-5"/,
        /10 .*USD/,
        /11 .*paisa/,
      ].map((reason) => expect.stringMatching(reason)),
    );
  });

  test('made-up SKUs survive new prices and a new order, and repeated ones become distinct', async () => {
    const skus = async (file) => (await read(file)).variants.map(({ sku }) => sku);
    const first = await skus('name,size,price\nTea,S,1\nTea,L,2');
    expect(await skus('name,size,price\nTea,L,9\nTea,S,8')).toEqual(first.toReversed());
    expect(new Set(await skus('sku,name,price\nX,Tea,1\nX,Tea,1\nX,Tea,1\nX,Rice,1')).size).toBe(4);
  });

  test.each([
    [
      'name,Dealer price,Retail price\nA,5,7',
      /"Retail price", "Dealer price".*--map/,
      { map: 'price=retail price' },
      700,
    ],
    ['name,price,Qty\nA,5,500', /stock or the pack size.*--map/, { map: 'pack=Qty' }, 500],
    ['name,price,Shop stock,Godown stock\nA,5,1,2', /--map stock=/, { map: 'stock=shop stock' }, 500],
    ['name,Kimat\nA,5', /--map price=/, { map: 'price=Kimat' }, 500],
    [priced('1.299'), /"1.299".*--decimal/, { decimal: 'comma' }, 129_900],
    [priced(...Array(10).fill(2100)), /₹2,100 or ₹21.*--price-unit/, { priceUnit: 'paise' }, 2_100],
    [
      workbook({
        A: [
          ['name', 'price'],
          ['x', 1],
        ],
        B: [
          ['name', 'price'],
          ['y', 2],
        ],
      }),
      /--sheet/,
      { sheet: 'b' },
      200,
    ],
  ])('doubt %# names the option that settles it', async (file, message, options, priceMinor) => {
    await expect(read(file)).rejects.toMatchObject({
      code: 'ambiguous_catalog',
      message: expect.stringMatching(message),
    });
    expect((await prices(file, options))[0]).toBe(priceMinor);
  });

  test.each([
    [priced('$4.50'), 'USD'],
    [priced('₱4.50'), 'PHP'],
    [priced('CA$4.50'), 'CAD'],
    ['name,Price (USD)\nA,4.5', 'USD'],
    ['name,price,currency\nA,4.5,usd', 'USD'],
    ['id,title,link,availability,price,currency\n1,A,,,4.5,EUR', 'EUR'],
  ])('%j is in %s', async (file, currency) => {
    expect(await read(file)).toMatchObject({ currency, variants: [{ priceMinor: 450 }] });
  });
});

test.each([
  'Handle,Title,Body (HTML),Published,Option1 Name,Option1 Value,Variant SKU,Variant Inventory Tracker,Variant Inventory Qty,Variant Inventory Policy,Variant Price,Image Src',
  'URL handle,Title,Description,Status,Option1 name,Option1 value,SKU,Inventory tracker,Inventory quantity,Continue selling when out of stock,Price,Product image URL',
])('Shopify variants inherit from their first row (%#)', async (header) => {
  const { format, variants, skipped } = await read(`${header}
tee,Tee,"<p>Soft &amp; light</p>
<script>x()</script>",true,Size,S,T-S,shopify,-2,deny,499.00,https://img.example/1.jpg
tee,,,,,L,T-L,shopify,0,continue,549.00,
tee,,,,,,,,,,,https://img.example/2.jpg
cap,Cap,,false,Title,Default Title,C,,0,deny,199,`);
  expect([format, skipped]).toEqual(['shopify-csv', []]);
  expect(variants).toMatchObject([
    {
      sku: 'T-S',
      title: 'Tee - S',
      description: 'Soft & light',
      stock: 0,
      attributes: { size: 'S' },
      imageUrls: { length: 2 },
    },
    { sku: 'T-L', handle: 'tee', priceMinor: 54_900, stock: null, onSale: true },
    { sku: 'C', title: 'Cap', stock: null, onSale: false },
  ]);
});

test('a WooCommerce variation takes its category from its parent', async () => {
  const { variants, skipped } =
    await read(`ID,Type,SKU,Name,Published,In stock?,Stock,Sale price,Regular price,Categories,Parent
1,variable,,Hoodie,1,1,,,,Clothing > Hoodies,
2,variation,H-R,Hoodie - Red,1,1,4,42,45,,id:1
3,simple,B,Belt,1,0,,,65,Belts,
4,external,E,Donation,1,1,,,30,,
5,variable,,Cap,1,1,,,,,
6,simple,D,Draft,'-1,1,,,9,,`);
  expect(variants).toMatchObject([
    { sku: 'H-R', category: 'hoodies', priceMinor: 4_200, stock: 4 },
    { priceMinor: 6_500, stock: 0 },
    { sku: 'D', onSale: false },
  ]);
  expect(skipped).toMatchObject([{ row: 5 }, { row: 6 }]);
});

test.each([
  `<rss xmlns:g="http://base.google.com/ns/1.0"><channel><title>Shop</title><item><g:id>01</g:id><title><![CDATA[Tea & cup]]></title>
    <g:shipping><g:price>9 INR</g:price></g:shipping><g:price>58.00 INR</g:price><g:sale_price>50.00 INR</g:sale_price>
    <g:availability>out of stock</g:availability></item></channel></rss>`,
  '<feed><entry><id>01</id><title>Tea & cup</title><price>50 INR</price><quantity>0</quantity></entry></feed>',
  'id\ttitle\tlink\tprice\tsale_price\tavailability\n01\tTea & cup\thttps://x.example\t58.00 INR\t50.00 INR\tout_of_stock',
])('a Google feed gives the sale price, never the shipping (%#)', async (file) => {
  expect(await brief(file)).toEqual([['01', 'Tea & cup', 5_000, 0]]);
});

test.each(['TV', 'TV 32"'])('a quote in an unquoted feed swallows no row, before %s', async (title) => {
  const feed = `id\ttitle\tprice\n1\t"Best tea\t5 INR\n2\t${title}\t6 INR`;
  expect(await brief(feed)).toEqual([
    ['1', '"Best tea', 500, null],
    ['2', title, 600, null],
  ]);
});

test('JSON-LD may have prefixed keys, and an offer for each size and currency', async () => {
  const offers = [
    { name: 'S', price: 5, priceCurrency: 'USD' },
    { name: 'S', price: 400, priceCurrency: 'INR' },
    { name: 'Tee, large', price: 450, priceCurrency: 'INR' },
  ];
  const { variants } = await read(
    JSON.stringify({ '@type': 'schema:Product', 'schema:name': 'Tee', offers }),
  );
  expect(variants).toMatchObject([
    { title: 'Tee - S', priceMinor: 40_000 },
    { title: 'Tee, large', priceMinor: 45_000 },
  ]);
});

test('JSON-LD gives the public price of each variant, in a file or a page', async () => {
  const priceSpecification = [
    { price: 9, validForMemberTier: {} },
    { price: 20, priceType: 'https://schema.org/ListPrice' },
    { price: 15, priceCurrency: 'INR' },
  ];
  const json = JSON.stringify({
    '@graph': [
      {
        '@type': 'ProductGroup',
        name: 'Coat',
        brand: { name: 'Wren' },
        hasVariant: [{ '@type': 'Product', sku: 'C-1', offers: { '@id': '#offer' } }],
      },
      { '@id': '#offer', '@type': 'Offer', priceSpecification, inventoryLevel: { value: 2 } },
      {
        '@type': 'Product',
        name: 'Screen',
        offers: { '@type': 'AggregateOffer', lowPrice: 1, highPrice: 2 },
      },
    ],
  });
  for (const file of [json, `<!doctype html><script type="application/ld+json">${json}</script>`])
    expect(await read(file)).toMatchObject({
      variants: [{ sku: 'C-1', title: 'Coat', brand: 'Wren', priceMinor: 1_500, stock: 2 }],
      skipped: [{ row: 2 }],
    });
});

test.each([
  ['', /empty/],
  ['name,Price (in lakhs)\nCar,5.5', /not in single rupees/],
  [
    'Handle,Title,Variant Inventory Qty,Variant Inventory Policy,Variant Price\nt,Tea,500,250,7,deny,99',
    /row 2 do not line up/,
  ],
  ['name,price\n"A,1\nB,2', /quote opens in row 2/],
  [
    '<!DOCTYPE r [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><rss><item><title>&b;</title></item></rss>',
    /entities/,
  ],
  ['<rss><item><title>Cut', /not well formed/],
  ['{"@type": "Product"', /JSON/],
  ['PK\x03\x04 broken', /ZIP/],
])('%j is refused with its cause', async (file, message) => {
  await expect(read(file)).rejects.toMatchObject({ status: 400, message: expect.stringMatching(message) });
});

test('line breaks inside a value do not count towards the limit', async () => {
  const lines = 'a\n'.repeat(501_000);
  expect(await prices(`name,price,description\nTV 32",5,"say ""hi""\n${lines}"\n,,\n`)).toEqual([500]);
});

test('an endless stream and a file of too many rows are refused', async () => {
  const megabyte = Buffer.alloc(2 ** 20);
  function* endless() {
    for (;;) yield megabyte;
  }
  await expect(readCatalog(endless())).rejects.toMatchObject({ code: 'catalog_too_large' });
  await expect(read(`name,price\n${'a,1\n'.repeat(501_000)}`)).rejects.toMatchObject({
    code: 'catalog_too_large',
  });
});
