// Finds the columns about GST, in a table of any format.
import type { ImportOptions } from '../../../domain/merchants/catalog-import';
import { headerKey, isBlank, yesOrNo } from '../reading/cells';
import { ambiguous, type ListedTax } from '../reading/listing';
import { type Column, compact, firstOf, type Row, type Table } from '../reading/table';
import { includesTax, isUsualRate, parseRate } from '../reading/tax';

const PERCENTAGE = '(?:rate|slab|in|percent|percentage|pct|%)';
const naming = (tax: string): RegExp => new RegExp(`^(?:rateof|%)?(?:${tax})${PERCENTAGE}*$`);
const WHOLE = naming(
  '(?:total|item|product|applicable)?i?gst|gsttax|taxgst|(?:int(?:er|ra)state|integrated)?tax',
);
const HALVES = [naming('cgst|centraltax'), naming('sgst|utgst|sgstutgst|statetax')];
const HSN = /^(?:hsn|sac|hsnsac)(?:code|no|number)?$/;
const BASIS = /\b(?:gst|tax(?:es)?)\b|^(?:in|ex)clusive$/;

/** Call it before a format's reader, which would keep these columns as attributes. */
export function taxColumns(table: Table, options: ImportOptions): (row: Row) => ListedTax {
  const rate = rateColumn(table);
  if (!rate && !options.gstRate) return () => ({ rate: '', hsn: '' });
  const hsn = table.claim('hsn', named(table, HSN)[0]);
  const included = basisColumn(table);
  return (row) => ({ rate: rate?.(row) ?? '', hsn: hsn(row), included: included(row) });
}

function named(table: Table, name: RegExp): number[] {
  return table.free().filter((index) => name.test(compact(table.header[index] ?? '')));
}

function rateColumn(table: Table): Column | undefined {
  if (table.isMapped('gst')) return table.claim('gst');
  const hasNumbers = (index: number): boolean =>
    table.values(index).some((cell) => parseRate(cell) !== null || /^\W*\d[\d.,]*$/.test(cell));
  const saysRate = (index: number): boolean =>
    /rate|slab|percent|pct|%/i.test(table.header[index] ?? '') || table.values(index).every(isUsualRate);
  const wholes = named(table, WHOLE).filter(hasNumbers);
  const rates = wholes.filter(saysRate);
  const [central, state] = HALVES.map((half) =>
    named(table, half).find(
      (index) =>
        hasNumbers(index) &&
        (saysRate(index) || table.values(index).every((cell) => isUsualRate(`${cell} + ${cell}`))),
    ),
  );
  const columns = rates.map((index) => table.claim('gst', index));
  if (central !== undefined && state !== undefined) {
    const halves = [table.claim('gst', central), table.claim('gst', state)];
    columns.push((row) =>
      halves.some((half) => isBlank(half(row))) ? '' : halves.map((half) => half(row)).join(' + '),
    );
  }
  if (columns.length === 0 && wholes.length > 0)
    throw ambiguous(
      `The column ${table.quote(wholes)} could be a rate of GST or an amount. Say which with --map "gst=${table.header[wholes[0] ?? 0]}", or --map gst=none.`,
    );
  // A list for one state leaves IGST at zero, and one for other states does the same with CGST and SGST.
  const aboveZero = (row: Row): string => columns.map((column) => column(row)).find(parseRate) ?? '';
  return columns.length > 0 ? firstOf(aboveZero, ...columns) : undefined;
}

/** "Tax type: Inclusive", or "Price includes tax: Yes". */
function basisColumn(table: Table): (row: Row) => boolean | undefined {
  const read = (index: number, cell: string): boolean | undefined => {
    const header = headerKey(table.header[index] ?? '');
    const [asked, answer] = [
      includesTax(`tax ${header}`),
      /^(?:y|yes|true|1|n|no|false|0)$/i.test(cell) ? yesOrNo(cell) : undefined,
    ];
    if (asked !== undefined && answer !== undefined) return asked === answer;
    return includesTax(cell) ?? includesTax(`tax ${cell}`);
  };
  const index = table.free().find((at) => {
    const values = BASIS.test(headerKey(table.header[at] ?? '')) ? table.values(at) : [];
    return (
      values.length > 0 &&
      values.every((cell) => cell.length < 30 && !/\d\d/.test(cell) && read(at, cell) !== undefined)
    );
  });
  const column = table.claim('gst included', index);
  return (row) => (index === undefined ? undefined : read(index, column(row)));
}
