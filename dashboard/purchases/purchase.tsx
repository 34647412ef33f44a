import type { ReactNode } from 'react';
import { Link, Navigate } from 'react-router';
import { paysLater } from '../../domain/merchants/cart';
import type { Purchase } from '../../domain/purchases/purchase';
import { isOpen } from '../../domain/purchases/states';
import { isRequisitionId } from '../../domain/requisitions/states';
import { ReceiptSection } from '../audit/receipt/section';
import { useGet, usePathId } from '../basics/api/hooks';
import { Loaded, Page } from '../basics/components';
import { OrderSection } from '../orders/section';
import { PayableSection } from '../payments/payables/section';
import { CancelButton, RefundButton, RetryButton, RetryOutcome, useRetry } from './parts/actions';
import { AtShopSection } from './parts/at-shop';
import { Details } from './parts/details';
import { MandateSection } from './parts/mandate';
import { PaymentsSection } from './parts/payments';
import { CartOrQuestion, Progress } from './parts/progress';
import { titleOf } from './parts/state';
import { Timeline } from './parts/timeline';
import { Verdict } from './parts/verdict';
import { BuyAgainButton } from './requisitions/again';

export default function PurchasePage(): ReactNode {
  const id = usePathId();
  // A notice about a requisition names it where it would name a purchase.
  return isRequisitionId(id) ? <Navigate replace to={`/requisitions/${id}`} /> : <OnePurchase id={id} />;
}

function OnePurchase({ id }: { id: string }): ReactNode {
  const query = useGet<Purchase>(`/v1/purchases/${id}`);
  const purchase = query.data;
  const retry = useRetry();
  return (
    <Page
      title={purchase ? titleOf(purchase) : 'Purchase'}
      description={purchase && <code>{purchase.id}</code>}
      actions={
        purchase && (
          <>
            {purchase.requisitionId && (
              <Link className="button" to={`/requisitions/${purchase.requisitionId}`}>
                See the whole request
              </Link>
            )}
            {!isOpen(purchase.state) && purchase.cart && !purchase.bill && (
              <BuyAgainButton id={purchase.id} />
            )}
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
        <AtShopSection purchase={purchase} />
        {purchase.order && <OrderSection purchase={purchase} />}
        <CartOrQuestion purchase={purchase} />
        {purchase.merchantOrderId && paysLater(purchase.cart?.account?.rail) && (
          <PayableSection purchaseId={purchase.id} />
        )}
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
