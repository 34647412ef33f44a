import { useQueries } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { formatRupees } from '../../domain/basics/money';
import type { Reconciliation, Stuck } from '../../domain/operations/attention';
import type { Difference } from '../../domain/payments/difference';
import type { Purchase } from '../../domain/purchases/purchase';
import { api } from '../basics/api/client';
import { type PagedList, useAction, useAll, useFilter, useSearched } from '../basics/api/hooks';
import { useMay } from '../basics/api/session';
import {
  Button,
  Card,
  Empty,
  ErrorNotice,
  Notice,
  Page,
  PagedTable,
  Reason,
  SearchField,
  Time,
} from '../basics/components';
import { RetryOutcome, useRetry } from '../purchases/parts/actions';
import { LinkById, StateBadge, titleOf } from '../purchases/parts/state';

export default function Attention(): ReactNode {
  const [search, setSearch] = useFilter('q');
  return (
    <Page title="Needs attention" description="What Countersign could not settle by itself.">
      <div className="filters">
        <SearchField
          label="Search"
          placeholder="A purchase, an agent or a cause"
          value={search}
          onChange={setSearch}
        />
      </div>
      <StuckPurchases search={search} />
      <Differences search={search} />
    </Page>
  );
}

const NO_MATCH = 'Nothing matches this search.';

/** How many rows' purchases a search reads. Any further row is found by its own words. */
const MOST_PURCHASES = 200;

/** Searches what the rows show, which includes their purchases' titles, totals and agents. */
function useTroubles<Row extends Stuck | Difference>(path: string, search: string): PagedList<Row> {
  const rows = useAll<Row>(search ? path : null).data ?? [];
  const ids = [...new Set(rows.flatMap(({ purchaseId }) => purchaseId ?? []))].slice(0, MOST_PURCHASES);
  const reads = useQueries({
    queries: ids.map((id) => ({
      queryKey: [`/v1/purchases/${id}`],
      queryFn: () => api.get<Purchase>(`/v1/purchases/${id}`),
    })),
  });
  function textOf(row: Row): string {
    const own = Object.values(row).join(' ');
    const purchase = reads.find(({ data }) => data?.id === row.purchaseId)?.data;
    return purchase
      ? `${own} ${titleOf(purchase)} ${purchase.agentName} ${formatRupees(purchase.cart?.totalPaise ?? 0)}`
      : own;
  }
  return useSearched(path, search, textOf, { refreshMs: 10_000 });
}

function StuckPurchases({ search }: { search: string }): ReactNode {
  const list = useTroubles<Stuck>('/v1/stuck', search);
  const mayRepair = useMay('repair');
  const retry = useRetry();
  return (
    <Card
      title="Stuck purchases"
      description="A retry is always safe: it never orders, charges or refunds twice."
    >
      <RetryOutcome retry={retry} />
      <PagedTable
        label="Stuck purchases"
        list={list}
        rowKey={({ purchaseId, cause }) => `${purchaseId} ${cause}`}
        empty={search ? NO_MATCH : 'Nothing is stuck.'}
        columns={[
          { header: 'Purchase', cell: ({ purchaseId }) => <LinkById id={purchaseId} /> },
          { header: 'Stage', cell: ({ stage }) => <StateBadge state={stage} /> },
          { header: 'Why', cell: ({ lastError, cause }) => <Reason detail={lastError} code={cause} /> },
          { header: 'Since', cell: ({ since }) => <Time at={since} /> },
          { header: 'Tries', numeric: true, cell: ({ attempts }) => attempts },
          { header: 'Next try', cell: ({ nextTryAt }) => <Time at={nextTryAt} format="second" /> },
          {
            cell: ({ purchaseId }) =>
              mayRepair && (
                <Button small disabled={retry.isPending} onClick={() => retry.mutate(purchaseId)}>
                  Retry
                </Button>
              ),
          },
        ]}
      />
    </Card>
  );
}

function Differences({ search }: { search: string }): ReactNode {
  const list = useTroubles<Difference>('/v1/differences', search);
  const reconcile = useAction(() => api.post<Reconciliation>('/v1/reconciliations'));
  return (
    <Card
      title="Reconciliation differences"
      description="Where our books, Razorpay and the merchant disagree."
      actions={
        useMay('repair') && (
          <Button disabled={reconcile.isPending} onClick={() => reconcile.mutate()}>
            {reconcile.isPending ? 'Comparing…' : 'Reconcile now'}
          </Button>
        )
      }
    >
      <ErrorNotice error={reconcile.error} />
      {reconcile.data && <Notice>{summaryOf(reconcile.data)}</Notice>}
      <PagedTable
        label="Differences"
        list={list}
        rowKey={({ kind, purchaseId, detail }) => `${kind} ${purchaseId} ${detail}`}
        empty={
          <Empty title={search ? NO_MATCH : 'No open differences.'}>
            Reconciling mends what is safe to mend, and lists the rest here.
          </Empty>
        }
        columns={[
          { header: 'Difference', cell: ({ detail, kind }) => <Reason detail={detail} code={kind} /> },
          { header: 'Purchase', cell: ({ purchaseId }) => purchaseId && <LinkById id={purchaseId} /> },
          { header: 'What to do', cell: ({ action }) => action },
        ]}
      />
    </Card>
  );
}

function summaryOf({ finishedAt, purchasesChecked, differences }: Reconciliation): string {
  if (!finishedAt) return 'It is still comparing. What it cannot mend will appear here.';
  const mended = differences.filter((difference) => difference.mended).length;
  return `Purchases compared: ${purchasesChecked}. Differences mended: ${mended}. Left for a person: ${differences.length - mended}.`;
}
