// What every format is read into, before prices are parsed and SKUs are settled.
import { Refusal } from '../../../domain/basics/refusal';
import type { LineGst } from '../../../domain/merchants/cart';
import type { Attributes } from '../../../domain/merchants/catalog';
import { type FileReport, MAXIMUM_IMPORT_ROWS } from '../../../domain/merchants/catalog-import';

export const MAXIMUM_TITLE = 500;

/** What the variants of one product share. */
export interface ListedProduct {
  /** Empty when the file does not group variants. */
  handle: string;
  title: string;
  description: string;
  brand: string;
  category: string;
  imageUrls: string[];
}

/** What a row says of GST. */
export interface ListedTax {
  /** As written. */
  rate: string;
  hsn: string;
  included?: boolean;
}

export interface Listing {
  row: number;
  product: ListedProduct;
  sku: string;
  title: string;
  /** As written, with any currency sign. */
  price: string;
  /** As written. */
  cost?: string;
  tax?: ListedTax;
  /** The variant's own picture. */
  imageUrl?: string;
  /** Where the file states it apart from the price. */
  currency?: string;
  /** As written. Empty means that stock is not tracked. */
  stock: string;
  onSale: boolean;
  attributes: Attributes;
  /** What tells it from others of the same title, for a SKU that has to be made up. Never a price or stock. */
  identity: string;
}

export interface Listings extends Pick<FileReport, 'format' | 'columns' | 'warnings' | 'skipped'> {
  listings: Listing[];
  /** What to report when no price can be read. */
  currency?: string;
  /** The format is used the world over, and never says in which currency. */
  omitsCurrency?: true;
  /** What the header says of the unit, or the decimal mark that the format prescribes. */
  priceUnit?: 'rupees' | 'paise';
  decimal?: 'point';
  /** Lines around the table, such as "All prices are exclusive of GST". */
  remarks?: string[];
  /** It has a column that says what is on sale. */
  saysWhatIsOnSale?: boolean;
  /** Of a format in which any listing may leave its count out: which stored counts then stay. */
  keptStock?: Silences['stock'];
}

export interface ImportedVariant {
  sku: string;
  handle: string;
  title: string;
  productTitle: string;
  description: string;
  brand: string | null;
  category: string;
  imageUrls: string[];
  imageUrl: string | null;
  priceMinor: number;
  costMinor: number | null;
  gst: LineGst | null;
  stock: number | null;
  onSale: boolean;
  attributes: Attributes;
}

/** What a file does not speak of, and so leaves as it was. */
export interface Silences {
  /** `counts`: it says what is sold out, but not how many there are of the rest. */
  stock: 'all' | 'counts' | null;
  onSale: boolean;
  /** Whether prices include GST, if the file says so without giving rates. */
  gstIncluded: boolean | null;
}

export function unreadable(detail: string): Refusal {
  return new Refusal(400, 'unreadable_catalog', detail);
}

/** `detail` names the doubt, and the option that settles it. */
export function ambiguous(detail: string): Refusal {
  return new Refusal(400, 'ambiguous_catalog', detail);
}

export function limitRows(count: number): void {
  if (count > MAXIMUM_IMPORT_ROWS)
    throw new Refusal(
      413,
      'catalog_too_large',
      'The file has more than 500,000 rows. Split it and import each part.',
    );
}
