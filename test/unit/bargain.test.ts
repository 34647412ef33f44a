import fc from 'fast-check';
import { bargain, floorOf } from '../../merchant/negotiation/bargain';

const SEEDED = { seed: 6, numRuns: 300 };
const line = (extra = {}) => ({
  sku: 'A',
  quantity: 10,
  listPaise: 10_000,
  floorPaise: 5_000,
  bidPaise: null,
  ...extra,
});
const priceOf = (one, secret = 'secret') => bargain([one], secret).unitPricesPaise[0];

const anyLine = fc
  .record({
    sku: fc.string({ minLength: 1 }),
    quantity: fc.integer({ min: 1, max: 200 }),
    listPaise: fc.oneof(fc.integer({ min: 1, max: 5_000 }), fc.integer({ min: 1, max: 1e12 })),
    floorShare: fc.option(fc.integer({ min: 0, max: 120 })),
    bidShare: fc.option(fc.integer({ min: 1, max: 120 })),
  })
  .map(({ floorShare, bidShare, ...rest }) => ({
    ...rest,
    floorPaise: floorShare === null ? null : Math.ceil((rest.listPaise * floorShare) / 100),
    bidPaise: bidShare === null ? null : Math.ceil((rest.listPaise * bidShare) / 100),
  }));

test.each([
  [8_500, 1_500, 10_000],
  [100, 1_500, 118],
  [100, 0, 100],
  [999_999_999_999, 1, 1_000_100_010_000],
  [null, 1_500, null],
])('a cost of %s with a margin of %s basis points has the floor %s', (cost, margin, floor) => {
  expect(floorOf(cost, margin)).toBe(floor);
});

test('a bid near the list price is accepted as it is, and one above it pays the list price', () => {
  expect(bargain([line({ bidPaise: 9_700 })], 's')).toEqual({ kind: 'accepted', unitPricesPaise: [9_700] });
  expect(bargain([line({ bidPaise: 12_000 })], 's')).toEqual({ kind: 'accepted', unitPricesPaise: [10_000] });
});

test('a low bid is countered, lower for more units and lower again in a bundle', () => {
  expect([1, 10, 50].map((quantity) => priceOf(line({ quantity, bidPaise: 1 })))).toEqual([
    9_500, 9_000, 8_500,
  ]);
  expect(bargain([line({ bidPaise: 1 })], 's').kind).toBe('counter');
  expect(bargain([line(), line({ sku: 'B', floorPaise: null })], 's')).toEqual({
    kind: 'bundle',
    unitPricesPaise: [8_700, 10_000],
  });
});

test('every price is the list price, or lies strictly between the floor and the list price', () => {
  fc.assert(
    fc.property(fc.array(anyLine, { minLength: 1, maxLength: 4 }), fc.string(), (lines, secret) => {
      bargain(lines, secret).unitPricesPaise.forEach((price, index) => {
        const { listPaise, floorPaise } = lines[index];
        expect(Number.isSafeInteger(price) && price >= 1 && price <= listPaise).toBe(true);
        if (price < listPaise) expect(price).toBeGreaterThan(floorPaise ?? Infinity);
      });
    }),
    SEEDED,
  );
});

test('trying every bid teaches nothing that one lowball did not', () => {
  const thin = line({ listPaise: 1_000, floorPaise: 900, quantity: 50 });
  const counter = priceOf({ ...thin, bidPaise: 1 });
  expect(counter).toBeLessThan(1_000);
  for (let bidPaise = 1; bidPaise <= 1_000; bidPaise++)
    expect(priceOf({ ...thin, bidPaise })).toBe(Math.max(bidPaise, counter));
});

test('one counter fits floors that lie far apart', () => {
  const floors = Array.from({ length: 2_000 }, (_, index) => 8_000 + index).filter(
    (floorPaise) => priceOf(line({ floorPaise, quantity: 50 })) === 9_500,
  );
  expect(Math.max(...floors) - Math.min(...floors)).toBeGreaterThan(600);
});
