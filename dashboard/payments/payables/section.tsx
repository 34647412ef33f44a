import type { ReactNode } from 'react';
import type { Page } from '../../../domain/basics/fields';
import { formatRupees } from '../../../domain/basics/money';
import type { Payable } from '../../../domain/payments/payables/payable';
import { payableText } from '../../../domain/payments/payables/text';
import { useGet } from '../../basics/api/hooks';
import { Card, Facts, Loaded, Time } from '../../basics/components';
import { PayableActions, PayableBadge } from './actions';

export function PayableSection({ purchaseId }: { purchaseId: string }): ReactNode {
  const query = useGet<Page<Payable>>(`/v1/payables?purchaseId=${purchaseId}`, { refreshMs: 3_000 });
  return (
    <Loaded query={query}>
      {({ items: [payable] }) =>
        payable && (
          <Card title="Payment" actions={<PayableActions payable={payable} />}>
            <p>
              <PayableBadge payable={payable} /> {payableText(payable)}
            </p>
            <Facts
              facts={{
                Amount: formatRupees(payable.amountPaise),
                Account: payable.account.label,
                Due: <Time at={payable.dueAt} format="date" />,
                Paid: payable.paidAt && <Time at={payable.paidAt} />,
                'Came back': payable.returnedPaise > 0 && formatRupees(payable.returnedPaise),
              }}
            />
          </Card>
        )
      }
    </Loaded>
  );
}
