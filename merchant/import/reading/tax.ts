// Reads GST as price lists state it: a rate, an HSN code, and whether the prices have it in them.
import type { LineGst } from '../../../domain/merchants/cart';
import { type ImportOptions, nameRows } from '../../../domain/merchants/catalog-import';
import { parsePercent } from '../../../domain/merchants/merchant-admin';
import { isBlank, oneLine, unguard } from './cells';
import { ambiguous, type Listing, type Listings } from './listing';

/** In basis points: today's rates, and recent ones. Any other is taken, with a note. */
const SLABS = new Set([0, 10, 25, 100, 150, 300, 500, 600, 750, 1_200, 1_800, 2_800, 4_000]);
const HIGHEST_RATE = 4_000;

const TAX = String.raw`(?:gst|tax(?:es)?)\b`;
const PERCENT = String.raw`\d[\d.]* ?%`;
const saying = (before: string, after: string): RegExp =>
  new RegExp(
    String.raw`(?:${before})\W*(?:(?:of|all|applicable|${PERCENT})\W*)*${TAX}|\b${TAX}(?:[ @:(-]|${PERCENT}|is|are|will be|charged|as applicable|at)*(?:${after})\b(?!\W*(?:of\W*)?${TAX})`,
    'i',
  );
const EXCLUDES = saying(
  String.raw`\b(?:exc?|excl[a-z]*|without|w/o|before|pre|plus|(?:not|n't) incl[a-z]*)|[\d-] ?\+`,
  'extra|additional|excl[a-z]*|not incl[a-z]*',
);
const INCLUDES = saying(String.raw`(?<!not |n't )\b(?:inc|incl[a-z]*|with|after)`, 'incl[a-z]*|paid');

/** Whether words such as "Rate (excl. GST)" put the tax in the price. Undefined if they say neither, or both. */
export function includesTax(text: string): boolean | undefined {
  const words = oneLine(text.slice(0, 300))
    .replace(/([a-z]{2})([A-Z])/g, '$1 $2')
    .replaceAll('_', ' ');
  const [excludes, includes] = [EXCLUDES.test(words), INCLUDES.test(words)];
  return excludes === includes ? undefined : includes;
}

/** Reads "18", "18%", "GST18", "Exempt", "9 + 9" or a spreadsheet's 0.18, as basis points. */
export function parseRate(cell: string): number | null {
  const text = oneLine(unguard(cell)).normalize('NFKC').slice(0, 60);
  if (/^(?:nil|exempt(?:ed)?|zero|(?:nil|zero)[ -]rated|tax[ -]free|non[ -]gst)$/i.test(text)) return 0;
  const halves = text.split(' + ');
  const rates = halves.map((half) => {
    const [, digits, sign] = /^(?:[ics]?gst\W*)?(\d+(?:[.,]\d+)?) ?(%?)(?: ?i?gst)?$/i.exec(half) ?? [];
    const number = Number(digits?.replace(',', '.'));
    const [asPercent, asFraction] = [Math.round(number * 100), Math.round(number * 10_000)];
    const isFraction =
      !sign && number < 0.5 && !SLABS.has(asPercent) && SLABS.has(asFraction * halves.length);
    return isFraction ? asFraction : asPercent;
  });
  const rate = rates.reduce((sum, half) => sum + half);
  return rate <= HIGHEST_RATE ? rate : null;
}

export function isUsualRate(cell: string): boolean {
  return SLABS.has(parseRate(cell) ?? -1);
}

/** The one rate in words such as "GST 18% extra". */
function rateInWords(text: string): number | null {
  const [only, ...others] = text.match(/\d[\d.]* ?%/g) ?? [];
  return only && others.length === 0 && !/\bon\b/i.test(text) && isUsualRate(only) ? parseRate(only) : null;
}

/** A spreadsheet drops the zero that chapters 01 to 09 begin with. */
function hsnOf(cell = ''): string | null {
  const digits = unguard(cell)
    .normalize('NFKC')
    .replace(/^(\d{3,})[.,]0$/, '$1')
    .replace(/[\s.,]/g, '');
  return /^\d{3,8}$/.test(digits) ? digits.padStart(digits.length + (digits.length % 2), '0') : null;
}

export interface FileTax {
  /** For each listing: its GST, null if the file gives none, or why the row cannot be priced. */
  taxes: (LineGst | string | null)[];
  /** What the file as a whole says of its prices. */
  included?: boolean;
}

/** An option wins over a row, a row over the price's header, and that over a remark around the table. */
export function settleTax(file: Listings, options: ImportOptions): FileTax {
  const { listings, warnings } = file;
  const header = file.columns.find(({ field }) => field === 'price')?.column ?? '';
  const remarks = (file.remarks ?? []).filter((remark) => includesTax(remark) !== undefined);
  const isAgreed =
    new Set(remarks.map((remark) => `${includesTax(remark)} ${rateInWords(remark)}`)).size === 1;
  const statement = includesTax(header) === undefined ? (isAgreed ? remarks[0] : undefined) : header;
  const told = options.gst && options.gst === 'included';
  const included = told ?? includesTax(statement ?? '');
  const fileRate = options.gstRate ? parsePercent(options.gstRate) : rateInWords(statement ?? '');
  const hasRates = listings.some(({ tax }) => tax && !isBlank(tax.rate));

  function taxOf({ row, title, price, tax }: Listing): LineGst | string | null {
    const inCell = /[a-z]{3}/i.test(price) ? includesTax(price) : undefined;
    const isIncluded = told ?? inCell ?? tax?.included ?? included;
    const written = tax && !isBlank(tax.rate) ? tax.rate : null;
    const basisPoints = written
      ? parseRate(written)
      : ((inCell === undefined ? null : rateInWords(price)) ?? fileRate);
    if (basisPoints === null) {
      if (written) return `the GST rate "${written.slice(0, 60)}" is not a percentage up to 40`;
      const isShort = isIncluded === false && (hasRates || inCell === false);
      return isShort ? 'GST is added to its price, but it has no rate; give one with --gst-rate' : null;
    }
    if (isIncluded === undefined && basisPoints > 0 && !isBlank(price))
      throw ambiguous(
        `The file does not say whether its prices include GST. ${oneLine(title).slice(0, 80)} (row ${row}) costs either ${price.slice(0, 60)} in all, or that plus ${basisPoints / 100}%. Say which with --gst included or --gst excluded.`,
      );
    return { hsn: hsnOf(tax?.hsn), basisPoints, included: isIncluded ?? true };
  }

  const taxes = listings.map(taxOf);
  const rated = taxes.map((tax) => (typeof tax === 'object' ? tax?.basisPoints : undefined));
  const unusual = listings.filter((_, at) => !SLABS.has(rated[at] ?? 0)).map(({ row }) => row);
  if (unusual.length > 0) warnings.push(`Check the GST of ${nameRows(unusual)}, which is not a usual rate.`);
  if (rated.every((rate) => rate === undefined)) {
    if (included === false)
      warnings.push(
        'The prices are before GST, but the file gives no rate. No tax is added to a product that has none: import it again with --gst-rate PERCENT.',
      );
  } else if (statement && statement !== header && told === undefined)
    warnings.push(`GST was read from the line "${statement.slice(0, 120)}".`);
  return { taxes, included };
}
