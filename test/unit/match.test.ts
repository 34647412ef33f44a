import fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { priceWithGst } from '../../domain/merchants/gst';
import { readEInvoice } from '../../domain/orders/e-invoice';
import { matchInvoice } from '../../domain/orders/match';
import { positionOf } from '../../domain/orders/position';
import { goodsOf, minus, Worth } from '../../domain/orders/worth';

const GSTIN = '27AAPFU0939F1ZV';
const line = (sku, quantity, unitPricePaise, basisPoints = 1_800, included = false) => ({
  sku,
  title: `A4 Paper ${sku}`,
  category: 'office',
  quantity,
  unitPricePaise,
  gst: { hsn: '4802', basisPoints, included },
});
function worthOf(lines, flatPaise = 0) {
  const cart = priceWithGst(lines, { gstin: GSTIN, shipping: { flatPaise } }, { state: 'MH' });
  return new Worth(cart, cart.totalPaise);
}

describe('8 of 10 reams at ₹250 plus 18% have come', () => {
  const billed = (quantity, unitPricePaise = 25_000, sku = 'Ream') => ({
    lines: [{ sku, quantity, unitPricePaise }],
  });
  function match(invoice, status = 'received', terms = {}) {
    const records = {
      status,
      deliveries: [{ lines: [{ sku: 'Ream', quantity: 8 }] }],
      returns: [],
      invoices: [],
    };
    const result = matchInvoice(
      positionOf(worthOf([line('Ream', 10, 25_000)]), records),
      { number: '1', date: '2026-04-01', totalPaise: 236_000, ...invoice },
      { tolerancePaise: 100, toleranceBasisPoints: 0, sellerGstin: GSTIN, buyerGstin: null, ...terms },
    );
    return [result.status, ...result.differences.map(({ kind }) => kind)].join(' ');
  }

  test.each([
    [{}, 'matched'],
    [billed(8), 'matched'],
    [{ totalPaise: 236_100 }, 'matched'],
    [{ totalPaise: 236_101 }, 'disputed total'],
    [{ totalPaise: 100 }, 'disputed total'],
    [billed(10), 'disputed not_received'],
    [billed(11), 'disputed quantity'],
    [billed(8, 25_100), 'disputed price'],
    [billed(8, 25_000, 'Ink'), 'disputed not_ordered total'],
    [{ tax: { cgstPaise: 0, sgstPaise: 0, igstPaise: 36_000 } }, 'disputed tax tax tax'],
    [{ sellerGstin: '18AABCU9603R1ZM' }, 'disputed gstin'],
  ])('%j is %s', (invoice, expected) => expect(match(invoice)).toBe(expected));

  test('an invoice for all ten waits while more may come', () =>
    expect(match({ ...billed(10), totalPaise: 295_000 }, 'partly_received')).toBe(
      'waiting not_received total',
    ));

  test('a share widens the tolerance', () =>
    expect(
      match({ ...billed(8, 25_250), totalPaise: 238_360 }, 'received', { toleranceBasisPoints: 100 }),
    ).toBe('matched'));
});

test('however an order is split, its parts add up to what was paid', () => {
  const row = fc.tuple(
    fc.integer({ min: 1, max: 99 }),
    fc.integer({ min: 1, max: 999_999 }),
    fc.constantFrom(0, 500, 1_800),
    fc.boolean(),
  );
  const property = fc.property(
    fc.array(row, { minLength: 1, maxLength: 6 }),
    fc.nat(9_999),
    fc.nat(50),
    (rows, shipping, some) => {
      const worth = worthOf(
        rows.map((one, index) => line(`S${index}`, ...one)),
        shipping,
      );
      const first = goodsOf(
        rows.map(([quantity], index) => ({ sku: `S${index}`, quantity: some % (quantity + 1) })),
      );
      expect(worth.of(first) + worth.of(minus(worth.ordered, first), first)).toBe(worth.paidPaise);
      expect(worth.taxOn(worth.partsOf(worth.ordered))).toEqual(worth.cart.tax);
    },
  );
  fc.assert(property, { seed: 18, numRuns: 200 });
});

describe('an e-invoice', () => {
  const sample = JSON.parse(readFileSync('test/fixtures/e-invoice.json', 'utf8'));
  const read = (part = {}) =>
    readEInvoice({ ...sample, ...part }, [line('Ream', 10, 25_000), line('Pad', 1, 100)]);

  test('is read in paise, with the day first and its freight left to the total', () =>
    expect(read()).toMatchObject({
      date: '2026-04-02',
      totalPaise: 241_912,
      lines: [{ sku: 'Ream', quantity: 8, unitPricePaise: 25_000 }],
      tax: { cgstPaise: 18_451, igstPaise: 0 },
    }));

  test.each([
    [{ DocDtls: { ...sample.DocDtls, Typ: 'CRN' } }, /not an invoice/],
    [{ DocDtls: { ...sample.DocDtls, Dt: '04/31/2026' } }, /must be a date/],
    [{ ValDtls: { TotInvVal: '2.419,12' } }, /TotInvVal/],
    [{ ItemList: [{ ...sample.ItemList[0], Qty: 7.5 }] }, /whole number/],
  ])('refuses %j', (part, message) => expect(() => read(part)).toThrow(message));
});
