import type { ReactNode } from 'react';
import { formatRupees } from '../../domain/basics/money';
import type { Item } from '../../domain/merchants/cart';
import { type Order, ORDER_STATUS_TEXT, type OrderStatus } from '../../domain/orders/order';
import type { Purchase } from '../../domain/purchases/purchase';
import { api } from '../basics/api/client';
import { useAction, useGet } from '../basics/api/hooks';
import { useMay } from '../basics/api/session';
import {
  Badge,
  Button,
  Card,
  DialogButton,
  ErrorNotice,
  Loaded,
  Notice,
  Table,
  Time,
  type Tone,
} from '../basics/components';
import { CollectForm, DeliveryForm, ReturnForm } from './forms';
import { InvoicesCard } from './invoices';

const TONES: Record<OrderStatus, Tone> = {
  placed: 'neutral',
  accepted: 'info',
  shipped: 'info',
  partly_received: 'warning',
  received: 'success',
  declined: 'danger',
};

export function OrderBadge({ status }: { status: OrderStatus }): ReactNode {
  return <Badge tone={TONES[status]}>{ORDER_STATUS_TEXT[status]}</Badge>;
}

export function OrderSection({ purchase }: { purchase: Purchase }): ReactNode {
  const query = useGet<Order>(`/v1/purchases/${purchase.id}/order`, { refreshMs: 5_000 });
  return (
    <Loaded query={query}>
      {(order) => (
        <>
          <OrderCard order={order} isRefundable={Boolean(purchase.payment?.paymentId)} />
          <InvoicesCard order={order} />
        </>
      )}
    </Loaded>
  );
}

function OrderCard({ order, isRefundable }: { order: Order; isRefundable: boolean }): ReactNode {
  const { purchaseId, number, status, isOpen, lines, owedBackPaise } = order;
  const path = `/v1/purchases/${purchaseId}`;
  const mayReceive = useMay('receive') && isOpen;
  const mayCollect = useMay(isRefundable ? 'refund' : 'pay');
  const isComing = isOpen && status !== 'received';
  const rest = lines.map(({ sku, ordered, received }) => ({ sku, quantity: ordered - received }));
  const receiveAll = useAction(() => api.post(`${path}/deliveries`, { lines: rest }));
  const check = useAction(() => api.post(`${path}/order/check`));
  return (
    <Card
      title={`Order ${number}`}
      actions={
        <a className="button small" href={`${path}/order.pdf`} download>
          Download PDF
        </a>
      }
    >
      <p>
        {isOpen || status === 'declined' ? <OrderBadge status={status} /> : <Badge>Cancelled</Badge>}{' '}
        {isComing && (
          <>
            Expected by <Time at={order.expectedAt} format="date" />.
          </>
        )}
      </p>
      <Table
        label="Goods"
        rows={lines}
        rowKey={({ sku }) => sku}
        columns={[
          { header: 'Item', cell: ({ title }) => title },
          { header: 'Received', numeric: true, cell: ({ received, ordered }) => `${received} of ${ordered}` },
          {
            header: 'Returned',
            numeric: true,
            minor: order.returns.length === 0,
            cell: ({ returned }) => returned,
          },
          { header: 'Invoiced', numeric: true, minor: true, cell: ({ invoiced }) => invoiced },
        ]}
      />
      {mayReceive && (
        <div className="row">
          {isComing && (
            <>
              <Button variant="primary" disabled={receiveAll.isPending} onClick={() => receiveAll.mutate()}>
                {order.deliveries.length > 0 ? 'The rest has come' : 'All of it has come'}
              </Button>
              <DialogButton label="Receive part" title="What came?">
                {(close) => <DeliveryForm order={order} close={close} />}
              </DialogButton>
              <Button variant="quiet" disabled={check.isPending} onClick={() => check.mutate()}>
                Check for shipments
              </Button>
            </>
          )}
          {lines.some(({ received, returned }) => received > returned) && (
            <DialogButton label="Return goods">
              {(close) => <ReturnForm order={order} close={close} />}
            </DialogButton>
          )}
        </div>
      )}
      <ErrorNotice error={receiveAll.error ?? check.error} />
      {owedBackPaise > 0 && (
        <Notice tone="warning">
          <div className="row spread">
            <span>
              The merchant owes {formatRupees(owedBackPaise)} back, for goods that are missing or were
              returned.
            </span>
            {mayCollect && (
              <DialogButton small label={isRefundable ? 'Refund it' : 'Record its return'}>
                {(close) => <CollectForm {...{ order, isRefundable, close }} />}
              </DialogButton>
            )}
          </div>
        </Notice>
      )}
      <History order={order} />
    </Card>
  );
}

function History({ order: { lines, shipments, deliveries, returns } }: { order: Order }): ReactNode {
  const list = (items: (Item & { damaged?: number })[]): string =>
    items
      .filter(({ quantity, damaged = 0 }) => quantity + damaged > 0)
      .map(({ sku, quantity, damaged }) => {
        const title = lines.find((line) => line.sku === sku)?.title ?? sku;
        return `${quantity} × ${title}${damaged ? ` (and ${damaged} damaged)` : ''}`;
      })
      .join(', ');
  return (
    <>
      {shipments.map(({ isDelivered, carrier, trackingNumber, lines: sent }, index) => (
        <p key={index} className="small">
          The merchant says it has {isDelivered ? 'delivered' : 'shipped'} {list(sent) || 'a parcel'}.{' '}
          {carrier} {trackingNumber}
        </p>
      ))}
      {deliveries.map(({ id, byName, lines: came, note, createdAt }) => (
        <p key={id} className="small">
          <Time at={createdAt} format="date" />: {byName} received {list(came) || 'nothing more'}. {note}
        </p>
      ))}
      {returns.map(({ id, byName, lines: went, reason, amountPaise, createdAt }) => (
        <p key={id} className="small">
          <Time at={createdAt} format="date" />: {byName} returned {list(went)}, worth{' '}
          {formatRupees(amountPaise)}. {reason}
        </p>
      ))}
    </>
  );
}
