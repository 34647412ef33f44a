import type { ReactNode } from 'react';
import { useAgents, useMerchants } from '../../api/directory';
import { useFilter } from '../../api/hooks';
import { useMay } from '../../api/session';
import { Card, DialogButton, Page, SelectField } from '../../components';
import { GrantForm } from './forms';
import { EnvelopeTable } from './table';

export default function Envelopes(): ReactNode {
  const [agentId, setAgentId] = useFilter('agentId');
  const [merchantId, setMerchantId] = useFilter('merchantId');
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
        <SelectField
          label="Agent"
          blank="Any"
          options={useAgents().options}
          value={agentId}
          onChange={setAgentId}
        />
        <SelectField
          label="Merchant"
          blank="Any"
          options={useMerchants().options}
          value={merchantId}
          onChange={setMerchantId}
        />
      </div>
      <Card>
        <EnvelopeTable agentId={agentId} merchantId={merchantId} />
      </Card>
    </Page>
  );
}
