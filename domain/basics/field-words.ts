// The API names a field as a program would, and speaks of paise and UTC. This says the same to a person.
import { formatRupees } from './money';
import type { FieldError } from './refusal';

const MOMENT = /\d{4}-\d\d-\d\dT[\d:.]+Z/g;
const BOUND = /\b(at least|at most|above|below) (\d+)(?: paise)?$/;
const FIELD_NAME = /\b[a-z]+(?:[A-Z][a-z]+)*(?:Paise|Ids?|At|Minutes)\b/g;
const SPELLED: Record<string, string> = {
  'expires at': 'expiry',
  gstin: 'GSTIN',
  ifsc: 'IFSC',
  sku: 'SKU',
  url: 'URL',
  vpa: 'UPI ID',
};

/** "Budget must be at least ₹1." `label` is what the form calls the field, if it shows it. */
export function fieldErrorInWords(error: FieldError, label?: string): string {
  const subject = label?.replace(/ \(.*\)$/, '') ?? labelOf(error.field);
  const complaint = complaintOf(error).replace(FIELD_NAME, nameInWords);
  return `${subject.charAt(0).toUpperCase()}${subject.slice(1)} ${complaint.replace(/\.$/, '')}.`;
}

/** What follows the field's name, in rupees and the reader's own time. */
export function complaintOf({ field, message }: FieldError): string {
  const local = withLocalTimes(message);
  return field.endsWith('Paise')
    ? local.replace(BOUND, (_, bound: string, paise: string) => `${bound} ${formatRupees(Number(paise))}`)
    : local;
}

export function withLocalTimes(text: string): string {
  return text.replace(MOMENT, (at) =>
    new Date(at).toLocaleString('en-IN', { dateStyle: 'medium', timeStyle: 'short' }),
  );
}

/** "items[1].quantity" becomes "quantity in row 2". */
function labelOf(field: string): string {
  if (field === 'body') return 'the form';
  const [, row] = /^.*\[(\d+)\]\./.exec(field) ?? [];
  const name = nameInWords(field.replace(/\[\d+\]/g, '').replace(/^.*\./, ''));
  return row ? `${name} in row ${Number(row) + 1}` : name;
}

function nameInWords(name: string): string {
  const words = name
    .replace(/(?<=.)(?:Paise|Id(s?))$/, '$1')
    .replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  return SPELLED[words] ?? words;
}
