import { invalidField } from '../../../domain/basics/refusal';
import { type FileReport, IMPORT_FIELDS, type ImportField } from '../../../domain/merchants/catalog-import';
import { headerKey, isBlank, oneLine } from './cells';

/** A column with no header goes by its letter, as in a spreadsheet. */
const LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';

export interface Row {
  /** As a spreadsheet numbers it. */
  number: number;
  cells: string[];
}

/** Reads one column of a row. A column that the file lacks reads as empty. */
export type Column = (row: Row) => string;

export type ColumnMap = Partial<Record<ImportField, string>>;

/** Reads "price=Rate,stock=Qty". A column's name may itself hold a comma. */
export function parseColumnMap(text = ''): ColumnMap {
  const map: ColumnMap = {};
  for (const pair of text.split(/,(?=\s*\w+\s*=)/).filter(Boolean)) {
    const [, name = '', column = ''] = /^\s*(\w+)\s*=(.*)$/s.exec(pair) ?? [];
    const field = IMPORT_FIELDS.find((known) => known === name.toLowerCase());
    if (!field)
      throw invalidField(
        '--map',
        `"${pair}" must be FIELD=COLUMN, where FIELD is one of ${IMPORT_FIELDS.join(', ')}`,
      );
    map[field] = column.trim();
  }
  return map;
}

/** Headers match whatever their letter case, spacing and punctuation. */
export function compact(header: string): string {
  return headerKey(header.replace(/^g:/i, '')).replaceAll(' ', '');
}

/** Rows under a header. It remembers which columns were used, for the report. */
export class Table {
  readonly header: string[];
  readonly used: FileReport['columns'] = [];
  private readonly keys: string[];
  private readonly taken = new Set<number>();
  /** By field; -1 where `--map FIELD=` says that no column holds it. */
  private readonly mapped = new Map<string, number>();

  constructor(
    header: string[],
    readonly rows: Row[],
    map: ColumnMap,
  ) {
    this.header = header.map(oneLine);
    this.keys = header.map(compact);
    for (const [field, column] of Object.entries(map)) {
      const exact = column ? this.header.indexOf(column) : -1;
      const named = exact >= 0 || !column ? exact : this.keys.indexOf(compact(column));
      const index =
        named < 0 && column.length === 1 ? LETTERS.slice(0, header.length).indexOf(column) : named;
      if (index < 0 && column && column !== 'none')
        throw invalidField(
          '--map',
          `there is no column "${column}". The columns are ${this.quote(this.header.keys())}`,
        );
      this.mapped.set(field, index);
      this.taken.add(index);
    }
  }

  has(...names: string[]): boolean {
    return names.some((name) => this.keys.includes(compact(name)));
  }

  isMapped(field: ImportField): boolean {
    return this.mapped.has(field);
  }

  /** The columns that nothing has claimed yet. */
  free(): number[] {
    return [...this.header.keys()].filter((index) => this.keys[index] && !this.taken.has(index));
  }

  /** The column that `--map` gives the field, else the first free one of these names. */
  column(field: string, ...names: string[]): Column {
    const index = names
      .flatMap((name) => this.keys.flatMap((key, at) => (key === compact(name) ? at : [])))
      .find((at) => !this.taken.has(at));
    return this.claim(field, index);
  }

  claim(field: string, guess = -1): Column {
    const index = this.mapped.get(field) ?? guess;
    if (index < 0) return () => '';
    this.taken.add(index);
    this.used.push({ field, column: this.header[index] || LETTERS.charAt(index) });
    return ({ cells }) => cells[index] ?? '';
  }

  /** The selling price, and where its cell is empty the regular one. A mapped price falls back only to a mapped MRP. */
  price(selling: string[], regular: string[]): Column {
    if (this.isMapped('price')) return firstOf(this.claim('price'), this.claim('mrp'));
    return firstOf(
      this.column('price', ...selling),
      this.column(this.has(...selling) ? 'mrp' : 'price', ...regular),
    );
  }

  values(index: number): string[] {
    return this.rows.map(({ cells }) => cells[index] ?? '').filter((cell) => !isBlank(cell));
  }

  quote(indexes: Iterable<number>): string {
    return [...indexes].flatMap((index) => (this.header[index] ? `"${this.header[index]}"` : [])).join(', ');
  }
}

export function firstOf(...columns: Column[]): Column {
  return (row) => columns.map((column) => column(row)).find((cell) => !isBlank(cell)) ?? '';
}
