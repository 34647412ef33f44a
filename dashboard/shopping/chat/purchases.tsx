import { type ReactNode, useEffect } from 'react';
import type { Page } from '../../../domain/basics/fields';
import type { Purchase } from '../../../domain/purchases/purchase';
import { api } from '../../basics/api/client';
import { readAgain, useAction, useGet } from '../../basics/api/hooks';
import { Button, Card, ErrorNotice, Loaded, Money } from '../../basics/components';
import { PurchaseStages, Standing } from '../../purchases/parts/progress';
import { Remedies } from '../../purchases/parts/remedies';
import { PurchaseLink } from '../../purchases/parts/state';

export function ChatPurchases({ chatId }: { chatId: string }): ReactNode {
  const query = useGet<Page<Purchase>>(`/v1/chats/${chatId}/purchases`, { refreshMs: 1_500 });
  const refused = query.data?.items.filter(({ state }) => state === 'denied' || state === 'failed').length;
  // Their lines are in the cart again.
  useEffect(() => {
    if (refused) void readAgain({ queryKey: [`/v1/chats/${chatId}/cart`] });
  }, [chatId, refused]);
  if (query.isPending || query.data?.items.length === 0) return null;
  return (
    <Card title="Purchases">
      <Loaded query={query}>
        {({ items }) => items.map((purchase) => <Started key={purchase.id} purchase={purchase} />)}
      </Loaded>
    </Card>
  );
}

function Started({ purchase }: { purchase: Purchase }): ReactNode {
  const { id, state, cart } = purchase;
  const pay = useAction(
    () => api.post<Purchase>(`/v1/purchases/${id}/pay-intent`),
    ({ payment }) => payment && location.assign(payment.url),
  );
  return (
    <div className="stack tight">
      <div className="row spread">
        <PurchaseLink purchase={purchase} />
        <Money paise={cart?.totalPaise} />
      </div>
      <PurchaseStages purchase={purchase} />
      <p className="small">
        <Standing purchase={purchase} />
      </p>
      <Remedies subject={purchase} />
      {state === 'awaiting_payment' && purchase.shop?.isPayable !== false && (
        <Button small variant="primary" disabled={pay.isPending} onClick={() => pay.mutate()}>
          Pay
        </Button>
      )}
      {state === 'awaiting_fit' && <p className="muted small">Open it to confirm its full price.</p>}
      <ErrorNotice error={pay.error} />
    </div>
  );
}
