import type { ReactNode } from 'react';
import { useFilter } from '../../basics/api/hooks';
import { useMay } from '../../basics/api/session';
import { AgentAndMerchantFilters, Card, DialogButton, Page } from '../../basics/components';
import { GrantForm } from './forms';
import { EnvelopeTable } from './table';

export default function Envelopes(): ReactNode {
  const [agentId] = useFilter('agentId');
  const [merchantId] = useFilter('merchantId');
  return (
    <Page
      title="Envelopes"
      description="A signed budget that lets one agent buy at one merchant without asking."
      actions={
        useMay('manage') && (
          <DialogButton label="Grant envelope" variant="primary">
            {(close) => <GrantForm onDone={close} />}
          </DialogButton>
        )
      }
    >
      <div className="filters">
        <AgentAndMerchantFilters />
      </div>
      <Card>
        <EnvelopeTable agentId={agentId} merchantId={merchantId} />
      </Card>
    </Page>
  );
}
