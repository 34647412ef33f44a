import { parse } from 'csv-parse/sync';
import { type Attributes, normalizeCategory } from '../../domain/catalog';
import { isStorable } from '../../domain/fields';
import { parseRupees } from '../../domain/money';
import { Refusal } from '../../domain/refusal';

export interface ImportedVariant {
  sku: string;
  title: string;
  brand: string | null;
  category: string;
  priceMinor: number;
  stock: number | null;
  attributes: Attributes;
}

export interface CatalogFile {
  format: string;
  currency: string;
  variants: ImportedVariant[];
  skipped: { row: number; reason: string }[];
}

type Row = Record<string, string>;

/** Reads a CSV of `sku,title,brand,category,price,stock`. Any other column becomes an attribute. */
export function readCatalog(bytes: Buffer): CatalogFile {
  const variants = new Map<string, ImportedVariant>();
  const skipped: CatalogFile['skipped'] = [];
  readRows(bytes).forEach((row, index) => {
    const variant = readVariant(row);
    if (typeof variant === 'string') skipped.push({ row: index + 2, reason: variant });
    else if (variants.has(variant.sku))
      skipped.push({ row: index + 2, reason: `sku ${variant.sku} is repeated` });
    else variants.set(variant.sku, variant);
  });
  return { format: 'csv', currency: 'INR', variants: [...variants.values()], skipped };
}

function readRows(bytes: Buffer): Row[] {
  const columns = (header: string[]): string[] => {
    const names = header.map((name) => name.trim().toLowerCase());
    const missing = ['sku', 'title', 'price'].filter((name) => !names.includes(name));
    if (missing.length > 0) throw new Error(`it has no column named ${missing.join(' or ')}`);
    return names;
  };
  try {
    return parse<Row>(bytes, { bom: true, columns, skip_empty_lines: true, trim: true });
  } catch (error) {
    throw new Refusal(400, 'unreadable_catalog', `The file cannot be read: ${(error as Error).message}`);
  }
}

/** The variant, or the reason its row is skipped. */
function readVariant(row: Row): ImportedVariant | string {
  const { sku = '', title = '', brand, category, price = '', stock = '', ...others } = row;
  if (!Object.values(row).every(isStorable)) return 'it contains a NUL character';
  if (!sku || !title) return 'sku and title are required';
  const priceMinor = parseRupees(price);
  if (!priceMinor) return `price "${price}" is not an amount in rupees above zero`;
  if (!/^\d{0,9}$/.test(stock)) return `stock "${stock}" is not a whole number`;
  const attributes = Object.entries(others)
    .filter(([, value]) => value)
    .map(
      ([name, value]) => [name, /^-?(0|[1-9]\d{0,11})(\.\d+)?$/.test(value) ? Number(value) : value] as const,
    );
  return {
    sku,
    title,
    brand: brand || null,
    category: normalizeCategory(category || 'uncategorized'),
    priceMinor,
    stock: stock ? Number(stock) : null,
    attributes: Object.fromEntries(attributes),
  };
}
