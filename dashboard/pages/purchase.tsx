import type { ReactNode } from 'react';
import type { Purchase } from '../../domain/purchase';
import { useGet, usePathId } from '../api/hooks';
import { Loaded, Page } from '../components';
import { CancelButton, RefundButton, RetryButton, RetryOutcome, useRetry } from '../purchase/actions';
import { Details } from '../purchase/details';
import { MandateSection } from '../purchase/mandate';
import { PaymentsSection } from '../purchase/payments';
import { CartOrQuestion, Progress } from '../purchase/progress';
import { titleOf } from '../purchase/state';
import { Timeline } from '../purchase/timeline';
import { Verdict } from '../purchase/verdict';
import { ReceiptSection } from '../receipts/section';

export default function PurchasePage(): ReactNode {
  const query = useGet<Purchase>(`/v1/purchases/${usePathId()}`);
  const purchase = query.data;
  const retry = useRetry();
  return (
    <Page
      title={purchase ? titleOf(purchase) : 'Purchase'}
      description={purchase && <code>{purchase.id}</code>}
      actions={
        purchase && (
          <>
            <RetryButton purchase={purchase} retry={retry} />
            <RefundButton purchase={purchase} />
            <CancelButton purchase={purchase} />
          </>
        )
      }
    >
      <RetryOutcome retry={retry} />
      <Loaded query={query}>{(loaded) => <Sections purchase={loaded} />}</Loaded>
    </Page>
  );
}

function Sections({ purchase }: { purchase: Purchase }): ReactNode {
  return (
    <div className="with-aside">
      <div className="stack">
        <Progress purchase={purchase} />
        <CartOrQuestion purchase={purchase} />
        <Verdict decision={purchase.decision} />
        <PaymentsSection purchase={purchase} />
        <MandateSection purchase={purchase} />
        <ReceiptSection purchase={purchase} />
      </div>
      <div className="stack">
        <Details purchase={purchase} />
        <Timeline purchaseId={purchase.id} />
      </div>
    </div>
  );
}
