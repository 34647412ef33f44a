import type { ReactNode } from 'react';
import { Link, Navigate } from 'react-router';
import { paysLater } from '../../domain/merchants/cart';
import type { Purchase } from '../../domain/purchases/purchase';
import { isOpen } from '../../domain/purchases/states';
import { isRequisitionId } from '../../domain/requisitions/states';
import { ReceiptSection } from '../audit/receipt/section';
import { useGet, usePathId } from '../basics/api/hooks';
import { useMay } from '../basics/api/session';
import { Details, Loaded, Page, useShowsDetails } from '../basics/components';
import { OrderSection } from '../orders/section';
import { PayableSection } from '../payments/payables/section';
import { About, References } from './parts/about';
import { CancelButton, RefundButton, RetryButton, RetryOutcome, useRetry } from './parts/actions';
import { AtShopSection } from './parts/at-shop';
import { useTrail } from './parts/live';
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
  return isRequisitionId(id) ? (
    <Navigate replace to={`/requisitions/${id}`} />
  ) : (
    <OnePurchase key={id} id={id} />
  );
}

function OnePurchase({ id }: { id: string }): ReactNode {
  const query = useGet<Purchase>(`/v1/purchases/${id}`);
  const purchase = query.data;
  const retry = useRetry();
  const showsDetails = useShowsDetails();
  return (
    <Page
      title={purchase ? titleOf(purchase) : 'Purchase'}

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
            {(purchase.trouble ?? showsDetails) && <RetryButton purchase={purchase} retry={retry} />}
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
  // The trail also keeps the page up to date, so it is followed even while it is not shown.
  const trail = useTrail(purchase.id);
  const showsTrail = [useMay('manage'), useShowsDetails()].includes(true);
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
        <PaymentsSection purchase={purchase} />
        <Details about="The rules that were checked, the signed mandate, the receipt and references.">
          <Verdict decision={purchase.decision} />
          <MandateSection purchase={purchase} />
          <ReceiptSection purchase={purchase} />
          <References purchase={purchase} />
        </Details>
      </div>
      <div className="stack">
        <About purchase={purchase} />
        {showsTrail && <Timeline {...trail} />}
      </div>
    </div>
  );
}
