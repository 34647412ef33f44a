import type { ReactNode } from 'react';
import { useFilter, useSearched } from '../api/hooks';
import { SearchField } from './fields';
import { Card } from './layout';
import { PagedTable, type TableProps } from './table';

interface SearchableTableProps<T> extends TableProps<T> {
  path: string;
  /** The text that a search looks through. */
  textOf: (row: T) => string;
  refreshMs?: number;
}

export function SearchableTable<T>({
  path,
  textOf,
  refreshMs,
  empty,
  ...table
}: SearchableTableProps<T>): ReactNode {
  const [search, setSearch] = useFilter('q');
  const list = useSearched(path, search, textOf, { refreshMs });
  return (
    <>
      <div className="filters">
        <SearchField label="Search" value={search} onChange={setSearch} />
      </div>
      <Card>
        <PagedTable {...table} list={list} empty={search ? 'Nothing matches this search.' : empty} />
      </Card>
    </>
  );
}
