import type { ReactNode } from 'react';
import { useAgents, useMerchants } from '../api/directory';
import { useFilter } from '../api/hooks';
import { SelectField } from './fields';

/** Sets the page's `agentId` and `merchantId` filters. */
export function AgentAndMerchantFilters(): ReactNode {
  const [agentId, setAgentId] = useFilter('agentId');
  const [merchantId, setMerchantId] = useFilter('merchantId');
  const agents = useAgents().options;
  return (
    <>
      {(agents.length > 1 || agentId) && (
        <SelectField label="Agent" blank="Any" options={agents} value={agentId} onChange={setAgentId} />
      )}
      <SelectField
        label="Merchant"
        blank="Any"
        options={useMerchants().options}
        value={merchantId}
        onChange={setMerchantId}
      />
    </>
  );
}
