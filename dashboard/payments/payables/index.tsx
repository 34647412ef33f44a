import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { type Payable, UNPAID_STATES } from '../../../domain/payments/payables/payable';
import { payableText } from '../../../domain/payments/payables/text';
import type { Purchase } from '../../../domain/purchases/purchase';
import { useMerchants } from '../../basics/api/directory';
import { usePaged } from '../../basics/api/hooks';
import { useMay } from '../../basics/api/session';
import {
  Card,
  type Column,
  DialogButton,
  Money,
  Page,
  PagedTable,
  Time,
  TimeLeft,
} from '../../basics/components';
import { PurchaseLink } from '../../purchases/parts/state';
import { PayableActions, PayableBadge } from './actions';
import { BatchRelease } from './batch';
import { NewBill } from './new-bill';

const REFRESH = { refreshMs: 3_000 };

const columnsBy = (header: string, date: 'dueAt' | 'paidAt'): Column<Payable>[] => [
  {
    header: 'Merchant',
    cell: ({ purchaseId, merchantName, title }) => (
      <>
        <Link to={`/purchases/${purchaseId}`}>{merchantName}</Link>
        <p className="muted small">{title}</p>
      </>
    ),
  },
  { header, cell: (payable) => <Time at={payable[date]} format="date" /> },
  {
    header: 'State',
    cell: (payable) => (
      <>
        <PayableBadge payable={payable} />
        <p className="muted small">{payableText(payable)}</p>
      </>
    ),
  },
  { header: 'Amount', numeric: true, cell: ({ amountPaise }) => <Money paise={amountPaise} /> },
];

const UNPAID: Column<Payable>[] = [
  ...columnsBy('Due', 'dueAt'),
  { cell: (payable) => <PayableActions payable={payable} most={1} /> },
];
const PAID = columnsBy('Paid', 'paidAt');

export default function ToPayPage(): ReactNode {
  const unpaid = usePaged<Payable>('/v1/payables', { state: UNPAID_STATES.join() }, REFRESH);
  const paid = usePaged<Payable>('/v1/payables', { state: 'paid', order: 'newest', limit: 10 }, REFRESH);
  const due =
    unpaid.query.data?.items.filter(({ state, account }) => state === 'due' && account.rail === 'payout') ??
    [];
  const [mayAsk, mayPay] = [useMay('buy'), useMay('pay')];
  return (
    <Page
      title="To pay"
      description="Everything that is approved and unpaid, soonest due first."
      actions={
        <>
          {mayAsk && <DialogButton label="Pay a bill">{() => <NewBill />}</DialogButton>}
          {mayPay && (
            <DialogButton label="Release all due" variant="primary" disabled={due.length === 0}>
              {(close) => <BatchRelease due={due} onDone={close} />}
            </DialogButton>
          )}
        </>
      }
    >
      <Card title="Owed">
        <PagedTable
          label="Owed"
          list={unpaid}
          columns={UNPAID}
          rowKey={({ id }) => id}
          empty="Nothing is owed."
        />
      </Card>
      <AtCheckout mayPay={mayAsk || mayPay} />
      <Card title="Paid">
        <PagedTable
          label="Paid"
          list={paid}
          columns={PAID}
          rowKey={({ id }) => id}
          empty="Nothing has been paid yet."
        />
      </Card>
    </Page>
  );
}

function AtCheckout({ mayPay }: { mayPay: boolean }): ReactNode {
  const list = usePaged<Purchase>('/v1/purchases', { state: 'awaiting_payment' }, REFRESH);
  const merchants = useMerchants();
  if (list.query.data?.items.length === 0) return null;
  const columns: Column<Purchase>[] = [
    { header: 'Purchase', cell: (purchase) => <PurchaseLink purchase={purchase} /> },
    { header: 'Merchant', cell: ({ merchantId }) => merchants.nameOf(merchantId) },
    { header: 'Pay within', cell: ({ expiresAt }) => expiresAt && <TimeLeft until={expiresAt} /> },
    { header: 'Amount', numeric: true, cell: ({ cart }) => <Money paise={cart?.totalPaise} /> },
    {
      cell: ({ payment, shop }) =>
        mayPay &&
        payment &&
        shop?.isPayable !== false && (
          <a className="button small" href={payment.url} target="_blank" rel="noreferrer">
            Pay
          </a>
        ),
    },
  ];
  return (
    <Card title="At a checkout" description="These are ordered once they are paid.">
      <PagedTable label="At a checkout" list={list} columns={columns} rowKey={({ id }) => id} />
    </Card>
  );
}
