import { readCatalog } from '../../merchant/import/read-catalog';

const read = (file, options = {}) => readCatalog([Buffer.from(file)], options);
const taxOf = async (file, options = {}) => {
  const { priceMinor, gst } = (await read(file, options)).variants[0];
  return [priceMinor, gst?.basisPoints, gst?.included];
};

test.each([
  ['Item,Rate (excl. GST),GST %\nReam,250,18', 1_800, false],
  ['Item,Price incl. GST,GST Rate\nReam,250,18%', 1_800, true],
  ['Item,price_excl_tax,tax_rate\nReam,250,0.18', 1_800, false],
  ['Item,Rate (GST extra),GST\nReam,250,GST 5%', 500, false],
  ['Item,Rate (excl. 18% GST)\nReam,250', 1_800, false],
  ['Item,Rate before tax,CGST %,SGST %,IGST %\nReam,250,9,9,0', 1_800, false],
  ['Item,Rate w/o GST,CGST,SGST\nReam,250,2.5,2.5', 500, false],
  ['Item,MRP,GST %\nReam,250,18', 1_800, true],
  ['Item,Rate excl. GST,MRP,GST %\nReam,,250,18\nPen,8,10,18', 1_800, true],
  ['Item,Rate,GST %,Tax type\nReam,250,18,Exclusive', 1_800, false],
  ['Item,Rate,GST %,Price includes tax\nReam,250,18,No', 1_800, false],
  ['Item,Rate,GST %,Tax inclusive\nReam,250,18,Yes', 1_800, true],
  ['Item,Rate\nReam,250 + 18% GST', 1_800, false],
  ['All prices are exclusive of GST\nItem,Rate,GST %\nReam,250,18', 1_800, false],
  ['Prices do not include GST\nItem,Rate,GST %\nReam,250,18', 1_800, false],
  ['"Inclusive of all taxes, freight extra"\nItem,Rate,GST %\nReam,250,18', 1_800, true],
  ['Item,Rate\nReam,250\nGST @ 18% extra,', 1_800, false],
  ['Item,Rate,GST %\nReam,250,Exempt', 0, true],
  ['Item,Rate,HSN\nReam,250,4802', undefined, undefined],
  ['Item,Rate,Tax\nReam,250,Yes', undefined, undefined],
])('%j has a rate of %s, included: %s', async (file, basisPoints, included) => {
  expect(await taxOf(file)).toEqual([25_000, basisPoints, included]);
});

test.each([
  [
    'Item,Rate,GST %\nReam,250,18',
    {},
    /--gst included or --gst excluded/,
    { gst: 'excluded' },
    [1_800, false],
  ],
  ['Item,Rate\nReam,250', { gstRate: '5' }, /--gst included/, { gst: 'included' }, [500, true]],
  [
    'GST extra\nItem,Rate,GST %\nReam,250,18\nGST included,,',
    {},
    /--gst included/,
    { gst: 'included' },
    [1_800, true],
  ],
  [
    'Item,Rate excl. GST,GST\nReam,250,45',
    {},
    /rate of GST or an amount/,
    { map: 'gst=none', gstRate: '18' },
    [1_800, false],
  ],
])('%j is asked about', async (file, options, question, answer, tax) => {
  await expect(read(file, options)).rejects.toMatchObject({
    code: 'ambiguous_catalog',
    message: expect.stringMatching(question),
  });
  expect(await taxOf(file, { ...options, ...answer })).toEqual([25_000, ...tax]);
});

test('a row that GST cannot be added to is skipped, and an HSN code gets its zero back', async () => {
  const { variants, skipped, warnings } = await read(
    'Item,HSN/SAC,Rate ex GST,GST %\nTea,902,100,5\nPen,9608,10,\nInk,3215,10,ask\nPad,4820 10 90,10,9',
  );
  expect(variants.map(({ gst, attributes }) => [gst.hsn, attributes])).toEqual([
    ['0902', {}],
    ['48201090', {}],
  ]);
  expect(skipped).toMatchObject([{ row: 3, reason: expect.stringContaining('--gst-rate') }, { row: 4 }]);
  expect(warnings.join()).toMatch(/row 5, which is not a usual rate/);
});
