import type { Key, ReactNode } from 'react';
import type { PagedList } from '../api/hooks';
import { Button } from './button';
import { Empty, Loaded } from './states';

export interface Column<T> {
  /** Leave it out for a column of buttons. */
  header?: string;
  cell: (row: T) => ReactNode;
  /** Aligns it to the right. */
  numeric?: boolean;
  /** Leaves it out on a phone. */
  minor?: boolean;
}

export interface TableProps<T> {
  /** Its name for screen readers. */
  label: string;
  columns: Column<T>[];
  rowKey: (row: T) => Key;
  empty?: ReactNode;
  /** On a phone, puts a row's other cells on one line, without their headers. */
  compact?: boolean;
}

/** On a phone each row becomes a block, led by its first cell. */
export function Table<T>({
  label,
  columns,
  rows,
  rowKey,
  compact,
  empty = 'Nothing here yet.',
}: TableProps<T> & { rows: readonly T[] }): ReactNode {
  if (rows.length === 0) return typeof empty === 'string' ? <Empty title={empty} /> : empty;
  const alignment = (column: Column<T>): string | undefined =>
    column.numeric || !column.header ? 'numeric' : undefined;
  return (
    <div className="table" data-compact={compact}>
      <table aria-label={label}>
        <thead>
          <tr>
            {columns.map((column, index) => (
              <th key={index} scope="col" className={alignment(column)}>
                {column.header || <span className="visually-hidden">Actions</span>}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={rowKey(row)}>
              {columns.map((column, index) => (
                <td
                  key={index}
                  data-label={column.header || undefined}
                  data-minor={column.minor}
                  className={alignment(column)}
                >
                  <div>{column.cell(row)}</div>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function PagedTable<T>({ list, ...table }: TableProps<T> & { list: PagedList<T> }): ReactNode {
  return (
    <>
      <Loaded query={list.query}>{({ items }) => <Table {...table} rows={items} />}</Loaded>
      <Pager list={list} />
    </>
  );
}

export function Pager({ list }: { list: Omit<PagedList<unknown>, 'query'> }): ReactNode {
  if (!list.previous && !list.next) return null;
  return (
    <div className="row spread">
      <span className="muted small">Page {list.pageNumber}</span>
      <div className="row">
        <Button small disabled={!list.previous} onClick={list.previous}>
          Previous
        </Button>
        <Button small disabled={!list.next} onClick={list.next}>
          Next
        </Button>
      </div>
    </div>
  );
}
