// Reads single values as people and their spreadsheets write them.
import { Parser } from 'htmlparser2';
import type { Attributes } from '../../../domain/merchants/catalog';

const BLANK = /^(?:|-+|[–—]|n\/a|na|n\.a\.|nan|null|#n\/a)$/i;
const YES =
  /^(?:1|y|yes|true|active|published|enabled|visible|available|in ?stock|(?:low|limited) (?:stock|availability)|unlimited|(?:on ?)?(?:back|pre) ?order|wahr|vrai)$/i;
const NO =
  /^(?:0|-1|n|no|nil|none|false|draft|archived|inactive|disabled|private|hidden|not visible|unavailable|not available|not in stock|out ?of ?stock|sold ?out|discontinued|falsch|faux)$/i;
const BLOCKS = /^(?:p|div|br|li|tr|h\d|ul|ol|table|blockquote)$/;

export function isBlank(cell: string): boolean {
  return BLANK.test(cell);
}

/** Undefined when the cell says neither. */
export function yesOrNo(cell: string): boolean | undefined {
  const word = unguard(cell).replace(/(?<=\p{L})[_-]/gu, ' ');
  return YES.test(word) ? true : NO.test(word) ? false : undefined;
}

/** One line that Postgres can store. */
export function oneLine(text: string): string {
  return text
    .replace(/[\u200b\ufeff]/g, '')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .toWellFormed()
    .normalize();
}

/** Undoes the two ways of making a spreadsheet keep "007" as text. */
export function unguard(cell: string): string {
  return /^="(.*)"$/.exec(cell)?.[1] ?? cell.replace(/^'/, '');
}

/** "discountedSellingPrice" and "Discounted  selling price*" are both "discounted selling price". */
export function headerKey(header: string): string {
  const spaced = header.replace(/([a-z]{2})([A-Z])/g, '$1 $2').toLowerCase();
  return spaced
    .replace(/(?<=\b\p{L})\.(?=\p{L}\b)/gu, '')
    .replace(/[^\p{L}\p{M}\p{N}%]+/gu, ' ')
    .trim();
}

export function attributeName(header: string): string {
  return headerKey(header).replace(/ ?%/g, ' percent').trim().replaceAll(' ', '_').slice(0, 100);
}

/** A number stays text if it has leading zeros or is long enough to be a barcode. */
export function typedValue(cell: string): Attributes[string] {
  if (/^-?(?:0|[1-9]\d{0,10})(?:\.\d+)?$/.test(cell)) return Number(cell);
  if (/^[1-9]\d{0,2}(?:,\d{2,3}){0,2},\d{3}(?:\.\d+)?$/.test(cell)) return Number(cell.replaceAll(',', ''));
  if (/^-?\d{1,9},\d{1,2}$/.test(cell)) return Number(cell.replace(',', '.'));
  return /^(?:true|false)$/i.test(cell) ? cell.toLowerCase() === 'true' : cell;
}

export function attributesOf(pairs: [name: string, cell: string][]): Attributes {
  return Object.fromEntries(
    pairs
      .filter(([name, cell]) => name && !isBlank(cell))
      .map(([name, cell]) => [name, typedValue(oneLine(cell))]),
  );
}

/** Only addresses that a browser can fetch. A list of them may be written as JSON. */
export function imageUrlsOf(cell: string): string[] {
  return cell
    .replace(/^\[["']|["']\]$/g, '')
    .split(/[\s,|;"']+(?=https?:\/\/)/i)
    .map(oneLine)
    .filter((url) => /^https?:\/\//i.test(url) && URL.canParse(url));
}

/** The last step of "Clothing > Shirts". */
export function leafCategory(path: string): string {
  return path.split('>').at(-1)?.trim() ?? '';
}

/** The words of some HTML, a line for each block. */
export function htmlToText(html: string): string {
  if (!/<\/[a-z]|<(?:br|p|li|img)\b|&#?\w+;/i.test(html)) return html;
  let text = '';
  let isCode = false;
  const onTag = (opens: boolean) => (name: string) => {
    if (name === 'script' || name === 'style') isCode = opens;
    text += BLOCKS.test(name) ? '\n' : name === 'td' || name === 'th' ? ' ' : '';
  };
  new Parser({
    onopentagname: onTag(true),
    onclosetag: onTag(false),
    ontext: (words) => (text += isCode ? '' : words),
  }).end(html);
  return text.split('\n').map(oneLine).filter(Boolean).join('\n');
}

/** The label of a row that adds up those above it. */
export function isTotal(cell: string): boolean {
  return /^(?:grand |sub ?-?)?totals?:?$/i.test(cell);
}
