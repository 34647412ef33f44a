import type { ReactNode } from 'react';
import type { PaymentSettings } from '../../domain/payments/settings';
import { api } from '../basics/api/client';
import { useAction, useGet } from '../basics/api/hooks';
import { useMay } from '../basics/api/session';
import { Badge, Button, Card, ErrorNotice, Loaded, Notice, Time } from '../basics/components';

export function PaymentLinks(): ReactNode {
  const settings = useGet<PaymentSettings>('/v1/payment-settings');
  const save = useAction((paymentLinks: boolean) => api.put('/v1/payment-settings', { paymentLinks }));
  const mayManage = useMay('manage');
  return (
    <Card
      title="When a person pays"
      description="Use Razorpay Payment Links if payers cannot reach this server's checkout page."
    >
      <Loaded query={settings}>
        {({ paymentLinks, linkRefusal }) => (
          <>
            <div className="row spread">
              <span>
                Payers get <Badge tone="info">{paymentLinks ? 'a Payment Link' : 'the checkout page'}</Badge>
              </span>
              {mayManage && (
                <Button disabled={save.isPending} onClick={() => save.mutate(!paymentLinks)}>
                  {paymentLinks ? 'Use the checkout page' : 'Use Payment Links'}
                </Button>
              )}
            </div>
            {linkRefusal && (
              <Notice tone="warning">
                Razorpay refused the latest link (<Time at={linkRefusal.at} />
                ), so that purchase used the checkout page. {linkRefusal.detail}
              </Notice>
            )}
          </>
        )}
      </Loaded>
      <ErrorNotice error={save.error} />
    </Card>
  );
}
