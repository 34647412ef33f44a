import { type ReactNode, useState } from 'react';
import { formatRupees, MINIMUM_CHARGE_PAISE } from '../../../domain/basics/money';
import { paysLater } from '../../../domain/merchants/cart';
import type { Retried } from '../../../domain/operations/attention';
import type { Purchase } from '../../../domain/purchases/purchase';
import { isOpen, isStuckAtMerchant, isUnpaid } from '../../../domain/purchases/states';
import { api } from '../../basics/api/client';
import { type Action, useAction } from '../../basics/api/hooks';
import { useMay } from '../../basics/api/session';
import {
  Button,
  CheckboxField,
  ConfirmButton,
  DialogButton,
  ErrorNotice,
  Form,
  Notice,
  RupeeField,
} from '../../basics/components';

export function CancelButton({ purchase }: { purchase: Purchase }): ReactNode {
  const { id, state, shop } = purchase;
  const isPaid = state === 'confirmed' || isStuckAtMerchant(purchase);
  const [mayCancel, mayRefund] = [useMay('cancelUnpaid'), useMay('refund')];
  if (shop?.status === 'unknown' || shop?.status === 'placed') return null;
  if (!(isUnpaid(state) ? mayCancel : isPaid && mayRefund)) return null;
  // Keyed, so that a question about an unpaid purchase is never answered for a paid one.
  return (
    <ConfirmButton
      key={String(isUnpaid(state))}
      label="Cancel purchase"
      variant="danger"
      run={() => api.post(`/v1/purchases/${id}/cancel`, { onlyIfUnpaid: !isPaid })}
    >
      {isUnpaid(state)
        ? 'The purchase ends, and any budget and stock held for it are released.'
        : 'The merchant is asked to cancel the order. If it has not shipped, the payment is refunded.'}
    </ConfirmButton>
  );
}

/** What was paid, less every refund that has been or may still be made. */
function refundableOf({ cart, payment, refunds }: Purchase): number {
  return refunds
    .filter(
      ({ paymentId, status }) =>
        paymentId === payment?.paymentId && status !== 'failed' && status !== 'withdrawn',
    )
    .reduce((left, refund) => left - refund.amountPaise, cart?.totalPaise ?? 0);
}

export function RefundButton({ purchase }: { purchase: Purchase }): ReactNode {
  if (
    !useMay('refund') ||
    purchase.state !== 'confirmed' ||
    purchase.shop ||
    paysLater(purchase.cart?.account?.rail) ||
    refundableOf(purchase) < MINIMUM_CHARGE_PAISE
  )
    return null;
  return (
    <DialogButton label="Refund">{(close) => <RefundForm purchase={purchase} onDone={close} />}</DialogButton>
  );
}

function RefundForm({ purchase, onDone }: { purchase: Purchase; onDone: () => void }): ReactNode {
  const [isWhole, setWhole] = useState(true);
  const [amountPaise, setAmount] = useState<number | null>(null);
  const restPaise = isWhole ? 0 : refundableOf(purchase) - (amountPaise ?? 0);
  const refund = useAction(
    () => api.post(`/v1/purchases/${purchase.id}/refunds`, isWhole ? {} : { amountPaise }),
    onDone,
  );
  return (
    <Form action={refund} submitLabel="Send refund">
      <p>The money goes back to the payer, and to the budget it came from. A refund cannot be undone.</p>
      <CheckboxField
        label={`All that is left, ${formatRupees(refundableOf(purchase))}`}
        value={isWhole}
        onChange={setWhole}
      />
      {!isWhole && (
        <RupeeField name="amountPaise" label="Amount" required value={amountPaise} onChange={setAmount} />
      )}
      {restPaise === 0 && <p className="muted small">If the order has not shipped, this cancels it.</p>}
      {restPaise > 0 && restPaise < MINIMUM_CHARGE_PAISE && (
        <Notice tone="warning">
          This leaves {formatRupees(restPaise)}, too little for Razorpay to refund later.
        </Notice>
      )}
    </Form>
  );
}

export function useRetry(): Action<string, Retried> {
  return useAction((purchaseId: string) => api.post<Retried>(`/v1/purchases/${purchaseId}/retry`));
}

export function RetryButton({
  purchase,
  retry,
}: {
  purchase: Purchase;
  retry: Action<string, Retried>;
}): ReactNode {
  const hasWork =
    isOpen(purchase.state) ||
    purchase.refunds.some(({ status }) => status !== 'processed' && status !== 'withdrawn');
  if (!useMay('repair') || !hasWork) return null;
  return (
    <Button disabled={retry.isPending} onClick={() => retry.mutate(purchase.id)}>
      Retry
    </Button>
  );
}

export function RetryOutcome({ retry: { data, error } }: { retry: Action<string, Retried> }): ReactNode {
  if (!data) return <ErrorNotice error={error} />;
  return <Notice>{data.actions.join(' ') || 'Nothing was stuck, so nothing was done.'}</Notice>;
}
