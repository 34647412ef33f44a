// Prices are read digit by digit. What could mean two amounts is refused, with the option that settles it.
import { CURRENCY, formatRupees, MAXIMUM_PAISE } from '../../../domain/basics/money';
import type { ImportOptions } from '../../../domain/merchants/catalog-import';
import { isBlank, oneLine, unguard } from './cells';
import { currencyOf } from './currencies';
import { ambiguous, type Listing } from './listing';

export type Decimal = NonNullable<ImportOptions['decimal']>;

const WRITTEN =
  /^([^\d\s.,-]*)(?:\.|\b|) ?(\d(?:[\d.,'’ ]*\d)?)\.? ?([^\d\s./-]*)\.? ?(?:\/-|\/=|(?:\/|per) ?\p{L}+\.?|each|only)?$/iu;
/** Words around a price that leave it as it is. */
const LABELS =
  /^m\.?r\.?p\.?:? ?|(?<=^rs\.?):| ?\(?(?:(?:(?:in|ex)c?l?[a-z]*\.?|plus) |\+ ?)(?:of )?(?:all )?(?:[\d.]+ ?% ?)?(?:gst|tax(?:es)?)(?: ?@? ?[\d.]+ ?%)?\)?$/gi;
/** How a spreadsheet may write a plain number, as in 1.2005E+05. */
const EXPONENT = /^\d(?:\.\d+)?e[+-]?\d{1,2}$/i;
const NUMBER: Record<Decimal, RegExp> = {
  point: /^(\d+|[1-9]\d{0,2}(?:[, '’]\d{2,3})*[, '’]\d{3})(?:\.(\d+))?$/,
  comma: /^(\d+|[1-9]\d{0,2}(?:[. '’]\d{2,3})*[. '’]\d{3})(?:,(\d+))?$/,
};
/** With fewer prices than this, round hundreds prove nothing. */
const PAISE_SUSPECTED_FROM = 10;

export interface WrittenPrice {
  digits: string;
  currency?: string;
}

/** Parts "Rs. 1,200/-" into its digits and its currency. Null if it is no amount. */
export function splitPrice(cell: string): WrittenPrice | null {
  if (/^\d+(?:\.\d+)?$/.test(cell)) return { digits: cell };
  if (EXPONENT.test(cell)) return { digits: Number(cell).toFixed(6) };
  const written = oneLine(unguard(cell))
    .normalize('NFKC')
    .replace(LABELS, '')
    .replace(/^([^\p{L}\d]?)([.,]\d+)$/u, (_all, sign: string, fraction: string) => `${sign}0${fraction}`);
  const [, before = '', digits, after = ''] = (written.length <= 60 && WRITTEN.exec(written)) || [];
  const marks = [after, before].filter((mark) => mark && !/^(?:each|only)$/i.test(mark)).map(currencyOf);
  return digits === undefined || marks.includes(undefined) ? null : { digits, currency: marks[0] };
}

/** An amount beside the price, such as a cost. Null if there is none above zero. */
export function amountOf(cell: string, decimal: Decimal, unit?: ImportOptions['priceUnit']): number | null {
  const minor = toMinor(cell, splitPrice(cell), decimal, unit);
  return typeof minor === 'number' ? minor : null;
}

/** The currency of most prices. One without a sign is in rupees. */
export function fileCurrency(prices: (WrittenPrice | null)[]): string | undefined {
  const counts = new Map<string, number>();
  for (const price of prices) {
    if (price) counts.set(price.currency ?? CURRENCY, (counts.get(price.currency ?? CURRENCY) ?? 0) + 1);
  }
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}

/** The mark that a price proves by itself. "1,299" and "1.299" prove nothing. */
function provenDecimal(digits: string): Decimal | undefined {
  const [point, comma] = [NUMBER.point.test(digits), NUMBER.comma.test(digits)];
  return point === comma ? undefined : point ? 'point' : 'comma';
}

/** The digits on either side of the decimal mark. `decimal` is the mark, unless the number proves another. */
export function splitNumber(digits: string, decimal: Decimal): { whole: string; fraction: string } | null {
  const [, whole, fraction = ''] = NUMBER[provenDecimal(digits) ?? decimal].exec(digits) ?? [];
  return whole === undefined ? null : { whole: whole.replace(/\D/g, ''), fraction };
}

/** The mark for prices that do not prove their own: whichever the rest of the file uses. */
export function fileDecimal(listings: Listing[], prices: (WrittenPrice | null)[]): Decimal {
  const proven = new Set(prices.map((price) => (price ? provenDecimal(price.digits) : undefined)));
  if (proven.has('point') !== proven.has('comma')) return proven.has('point') ? 'point' : 'comma';
  const doubt = proven.has('comma') ? /^[1-9]\d{0,2}[.,]\d{3}$/ : /^[1-9]\d{0,2}\.\d{3}$/;
  const listing = listings[prices.findIndex((price) => price && doubt.test(price.digits))];
  if (!listing) return 'point';
  throw ambiguous(
    `In the price "${listing.price}" of row ${listing.row}, the mark could be a decimal mark or a thousands separator. Name the file's decimal mark with --decimal point or --decimal comma.`,
  );
}

/** The price in minor units, or why there is none. */
export function toMinor(
  cell: string,
  price: WrittenPrice | null,
  decimal: Decimal,
  unit: ImportOptions['priceUnit'],
): number | string {
  if (isBlank(cell)) return 'it has no price';
  const number = price && splitNumber(price.digits, decimal);
  if (!number) return `the price "${cell.slice(0, 60)}" is not an amount`;
  const { whole, fraction } = number;
  const places = unit === 'paise' ? 0 : 2;
  const rest = fraction.slice(places);
  // A program that once held the price as a float leaves 19.990000000000002 or 19.989999999999998.
  const carry = /^9{6}/.test(rest) ? 1 : 0;
  if (!carry && !/^0*$|^0{6}/.test(rest)) return `the price "${cell}" has a fraction of a paisa`;
  const minor = Number(whole + fraction.slice(0, places).padEnd(places, '0')) + carry;
  if (minor === 0) return 'its price is zero';
  return minor <= MAXIMUM_PAISE ? minor : `the price "${cell}" is too large`;
}

/** Bare whole numbers that nearly all end in 00 are how paise look. Returns the doubt, in words. */
export function paiseDoubt(listings: Listing[]): string | null {
  const priced = listings.filter(({ price }) => !isBlank(price));
  if (priced.length < PAISE_SUSPECTED_FROM) return null;
  if (!priced.every(({ price, currency }) => !currency && /^\d+$/.test(price))) return null;
  const round = priced.filter(({ price }) => /^\d{1,9}00$/.test(price));
  const [example] = round;
  if (!example || round.length < priced.length * 0.9) return null;
  const amount = Number(example.price);
  return `Nearly every price ends in 00, so they may be in paise: ${example.title} (row ${example.row}) costs either ${formatRupees(amount * 100)} or ${formatRupees(amount)}. Say which with --price-unit rupees or --price-unit paise.`;
}
