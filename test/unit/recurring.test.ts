import fc from 'fast-check';
import { followingOccurrence, nextOccurrence } from '../../domain/recurring/occurrences';
import { quoteWhatIsThere } from '../../domain/recurring/restock';

function occurrences(cadence, after, count) {
  const times = [nextOccurrence(cadence, new Date(after))];
  while (times.length < count) times.push(followingOccurrence(cadence, times.at(-1)));
  return times.map((time) => time.toISOString().slice(0, 16));
}

describe('a cadence', () => {
  test("takes its weekday from the owner's zone", () => {
    const cadence = { time: '02:00', timeZone: 'Asia/Kolkata', weekdays: ['monday', 'sunday'] };
    expect(occurrences(cadence, '2026-03-04T00:00Z', 3)).toEqual([
      '2026-03-07T20:30',
      '2026-03-08T20:30',
      '2026-03-14T20:30',
    ]);
  });

  test('keeps to its days of the month', () => {
    const cadence = { time: '09:00', timeZone: 'UTC', monthDays: [28, 1] };
    expect(occurrences(cadence, '2027-02-01T09:00Z', 2)).toEqual(['2027-02-28T09:00', '2027-03-01T09:00']);
  });

  test.each([
    ['does not exist', '02:30', '2026-03-07T00:00Z', ['2026-03-07', '2026-03-08', '2026-03-09']],
    ['comes twice', '01:30', '2026-10-31T00:00Z', ['2026-10-31', '2026-11-01', '2026-11-02']],
  ])('runs once on the day when its time %s', (_what, time, after, days) => {
    expect(
      occurrences({ time, timeZone: 'America/New_York' }, after, 3).map((at) => at.slice(0, 10)),
    ).toEqual(days);
  });
});

test('a restock takes all that there is, and reports exactly the rest', async () => {
  const lines = fc.array(fc.record({ wanted: fc.integer({ min: 1, max: 5 }), stock: fc.nat(6) }), {
    minLength: 1,
  });
  const property = fc.asyncProperty(lines, async (shelf) => {
    const list = shelf.map(({ wanted }, index) => ({ sku: String(index), quantity: wanted }));
    const { quote, unfilled } = await quoteWhatIsThere(list, async (items) => {
      const short = items.find(({ sku, quantity }) => quantity > shelf[sku].stock);
      return short
        ? {
            outcome: 'refused',
            code: 'out_of_stock',
            detail: 'Short.',
            sku: short.sku,
            available: shelf[short.sku].stock,
          }
        : { outcome: 'quoted', lines: items };
    });
    expect(quote?.lines ?? []).toEqual(
      shelf.flatMap(({ wanted, stock }, index) =>
        stock ? [{ sku: String(index), quantity: Math.min(wanted, stock) }] : [],
      ),
    );
    expect(unfilled.map(({ wanted }) => wanted)).toEqual(
      shelf.flatMap(({ wanted, stock }, index) => (wanted > stock ? [`${wanted - stock} × ${index}`] : [])),
    );
  });
  await fc.assert(property, { seed: 7 });
});
