import fc from 'fast-check';
import { checkCharacter, gstin, stateCode } from '../../domain/basics/gstin';
import { approvalCovers, makeCart, taxText } from '../../domain/merchants/cart';
import { priceWithGst, taxTotal } from '../../domain/merchants/gst';
import { findPricingFlaw } from '../../domain/merchants/seller';

const gstinIn = (state) => `${state}ABCDE1234F1Z${checkCharacter(`${state}ABCDE1234F1Z`)}`;
const line = (sku, quantity, unitPricePaise, more = {}) => ({
  sku,
  title: sku,
  category: 'office',
  quantity,
  unitPricePaise,
  ...more,
});
const taxed = (basisPoints, included = false) => ({ gst: { hsn: null, basisPoints, included } });
const cartOf = (lines, more = {}, account = undefined) =>
  makeCart('shop', { lines, ...more }, { id: 'adr', digest: 'd' }, account);
const BENGALURU = { state: 'Karnataka' };

describe('GST', () => {
  const reams = [line('REAM', 2, 25_000, taxed(1_800))];

  test('is added between states as IGST, and shipping has its own inside it', () => {
    expect(
      priceWithGst(reams, { gstin: gstinIn('27'), shipping: { flatPaise: 5_000 } }, BENGALURU),
    ).toMatchObject({
      charges: [
        { type: 'tax', amountPaise: 9_000 },
        { type: 'shipping', amountPaise: 5_000 },
      ],
      tax: { cgstPaise: 0, sgstPaise: 0, igstPaise: 9_763 },
      totalPaise: 64_000,
    });
  });

  test('is halved within a state, and found inside a price that includes it', () => {
    const { tax, ...rest } = priceWithGst(
      [line('A', 1, 11_800, taxed(1_800, true))],
      { gstin: gstinIn('29'), shipping: null },
      BENGALURU,
    );
    expect(rest).toMatchObject({ charges: [], totalPaise: 11_800 });
    expect(taxText(tax)).toBe('Includes CGST ₹9 and SGST ₹9.');
  });

  test.each([
    [null, BENGALURU],
    [gstinIn('27'), { state: 'Narnia' }],
  ])('is charged but not split when a state is unknown: %s %j', (seller, destination) => {
    expect(priceWithGst(reams, { gstin: seller, shipping: null }, destination)).toMatchObject({
      tax: null,
      totalPaise: 59_000,
    });
  });

  test.each([
    [59_000, 59_000],
    [59_001, 64_000],
  ])('shipping that is free from %d paise leaves %d', (freeFromPaise, totalPaise) => {
    expect(
      priceWithGst(reams, { gstin: null, shipping: { flatPaise: 5_000, freeFromPaise } }).totalPaise,
    ).toBe(totalPaise);
  });

  test('always adds up, and is within a paisa a line of its exact value', () => {
    const goods = fc.tuple(
      fc.integer({ min: 1, max: 99 }),
      fc.integer({ min: 1, max: 1e7 }),
      fc.constantFrom(0, 25, 500, 1_800, 4_000),
      fc.boolean(),
    );
    const property = fc.property(
      fc.array(goods, { minLength: 1 }),
      fc.constantFrom('27', '29'),
      (rows, state) => {
        const lines = rows.map(([quantity, price, rate, included], index) =>
          line(`S${index}`, quantity, price, taxed(rate, included)),
        );
        const pricing = priceWithGst(lines, { gstin: gstinIn(state), shipping: null }, BENGALURU);
        const exact = rows.reduce(
          (sum, [quantity, price, rate, included]) =>
            sum + (quantity * price * rate) / (10_000 + (included ? rate : 0)),
          0,
        );
        expect(findPricingFlaw(lines, pricing)).toBeNull();
        expect(Math.abs(taxTotal(pricing.tax) - exact)).toBeLessThanOrEqual(lines.length);
      },
    );
    fc.assert(property, { seed: 1 });
  });

  test('a GSTIN is read as people type it, and one wrong character is caught', () => {
    expect(gstin.parse(' 27aapfu0939f1zv ')).toBe('27AAPFU0939F1ZV');
    expect(
      ['18AABCU9603R1ZM', '27AAPFU0938F1ZV', gstinIn('55'), '27AAPFU'].map(
        (typed) => gstin.safeParse(typed).success,
      ),
    ).toEqual([true, false, false, false]);
    expect(['tamilnadu', 'New Delhi', 'Jammu & Kashmir', 'KA'].map(stateCode)).toEqual([
      '33',
      '07',
      '01',
      '29',
    ]);
  });
});

describe('a yes', () => {
  const [laptop, pen] = [line('LAPTOP', 1, 5_000_000), line('PEN', 1, 1_000)];
  const approved = cartOf([laptop, pen]);

  test.each([
    ['one line twice', cartOf([laptop, laptop])],
    ['another title', cartOf([{ ...laptop, title: 'Refurbished' }, pen])],
    ['a new charge', cartOf([laptop, pen], { charges: [{ type: 'fee', label: 'Fee', amountPaise: 1 }] })],
    ['another account', cartOf([laptop, pen], {}, { rail: 'payout', digest: 'x', label: 'Bank' })],
  ])('does not cover %s', (_, current) => expect(approvalCovers(approved, current)).toBe(false));

  test('covers the same goods for less, in a cart of either version', () => {
    const discounted = cartOf([pen, laptop], {
      charges: [{ type: 'discount', label: 'Sale', amountPaise: -1 }],
    });
    expect([approved.version, discounted.version, approvalCovers(approved, discounted)]).toEqual([
      1,
      2,
      true,
    ]);
  });

  test('never covers a cart that costs more', () => {
    const small = fc.integer({ min: 1, max: 3 });
    const carts = fc
      .tuple(fc.array(fc.tuple(fc.constantFrom('A', 'B'), small), { minLength: 1, maxLength: 2 }), small)
      .map(([rows, fee]) =>
        cartOf(
          rows.map(([sku, price]) => line(sku, 1, price)),
          { charges: [{ type: 'fee', label: '', amountPaise: fee }] },
        ),
      );
    const covered = fc
      .sample(fc.tuple(carts, carts), { seed: 1, numRuns: 1_000 })
      .filter(([seen, bought]) => approvalCovers(seen, bought));
    expect(covered.length).toBeGreaterThan(20);
    expect(covered.filter(([seen, bought]) => bought.totalPaise > seen.totalPaise)).toEqual([]);
  });
});

test.each([
  ['goods_differ', { lines: [line('B', 2, 100)] }],
  ['goods_differ', { lines: [line('A', 1, 200)] }],
  ['goods_differ', { lines: [line('A', 2, 50), line('A', 2, 50)] }],
  ['totals_differ', { totalPaise: 201 }],
  ['totals_differ', { charges: [{ type: 'discount', label: '', amountPaise: 1 }], totalPaise: 201 }],
])("a seller's pricing is not believed: %s %j", (code, change) => {
  const honest = { lines: [line('A', 2, 100)], charges: [], tax: null, totalPaise: 200 };
  expect(findPricingFlaw([{ sku: 'A', quantity: 2 }], { ...honest, ...change })?.code).toBe(code);
});
