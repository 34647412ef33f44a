import type { ReactNode } from 'react';
import { Page } from '../../basics/components';
import { WaitingPurchases } from './purchases';
import { WaitingRequests } from './requests';

export default function Approvals(): ReactNode {
  return (
    <div className="narrow">
      <Page title="Approvals">
        <WaitingPurchases />
        <WaitingRequests />
      </Page>
    </div>
  );
}
