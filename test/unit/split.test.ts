import fc from 'fast-check';
import { cheapestSplit } from '../../domain/requisitions/split';
import { randomMarket } from '../support/markets';

/** Written apart from the code under test. */
function totalOf({ costs, shipping }, merchants) {
  return shipping.reduce((total, terms, merchant) => {
    const own = costs.filter((_, line) => merchants[line] === merchant);
    const goods = own.reduce((sum, prices) => sum + prices[merchant], 0);
    const isFree = own.length === 0 || !terms || goods >= (terms.freeFromPaise ?? Infinity);
    return total + goods + (isFree ? 0 : terms.flatPaise);
  }, 0);
}

function bruteForce(market, merchants = []) {
  const prices = market.costs[merchants.length];
  if (!prices) return totalOf(market, merchants);
  return Math.min(
    ...prices.map((price, at) => (price < Infinity ? bruteForce(market, [...merchants, at]) : Infinity)),
  );
}

const markets = fc
  .tuple(fc.integer({ min: 1, max: 4 }), fc.constantFrom(12, 1_000, 500_000))
  .chain(([count, most]) => {
    const each = (value) => fc.array(value, { minLength: count, maxLength: count });
    const price = fc.oneof(
      { weight: 4, arbitrary: fc.nat(most) },
      { weight: 1, arbitrary: fc.constant(Infinity) },
    );
    return fc.record({
      costs: fc.array(
        each(price).filter((prices) => prices.some((one) => one < Infinity)),
        { maxLength: 7, size: 'max' },
      ),
      shipping: each(
        fc.option(
          fc.record(
            { flatPaise: fc.nat(most), freeFromPaise: fc.nat(3 * most) },
            { requiredKeys: ['flatPaise'] },
          ),
        ),
      ),
    });
  });

test('the split costs what it says, and what brute force finds', () => {
  fc.assert(
    fc.property(markets, (market) => {
      const { merchants, totalPaise, boundPaise } = cheapestSplit(market);
      const least = bruteForce(market);
      expect([totalOf(market, merchants), totalPaise, boundPaise]).toEqual([least, least, least]);
    }),
    { seed: 21, numRuns: 400 },
  );
});

test('a dearer line is bought where it earns free shipping', () => {
  const shipping = [{ flatPaise: 9_900, freeFromPaise: 50_000 }, null];
  const costs = [
    [45_000, Infinity],
    [6_000, 5_000],
  ];
  expect(cheapestSplit({ costs, shipping })).toMatchObject({ merchants: [0, 0], totalPaise: 51_000 });
});

test('50 lines over 20 merchants get a true total, within 1% of the floor under every split', () => {
  for (const seed of [1, 2, 3]) {
    const market = randomMarket(seed, 50, 20);
    const { merchants, totalPaise, boundPaise } = cheapestSplit(market);
    expect(totalOf(market, merchants)).toBe(totalPaise);
    expect(totalPaise / boundPaise).toBeGreaterThanOrEqual(1);
    expect(totalPaise / boundPaise).toBeLessThan(1.01);
  }
});
