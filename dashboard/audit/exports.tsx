import type { ReactNode } from 'react';
import { withQuery } from '../../client/api-client';
import { useFilter } from '../basics/api/hooks';
import {
  AgentAndMerchantFilters,
  Card,
  endOfDay,
  Notice,
  Page,
  startOfDay,
  TextField,
} from '../basics/components';

const EXPORTS = [
  {
    name: 'ledger',
    title: 'Ledger',
    description: 'One row for each payment and each refund, in paise. Its totals are the books.',
  },
  { name: 'events', title: 'Audit events', description: 'One row for each decision, denials included.' },
];
const FORMATS = { csv: 'CSV', jsonl: 'JSON Lines' };

export default function Exports(): ReactNode {
  const [from, setFrom] = useFilter('from');
  const [to, setTo] = useFilter('to');
  const [agentId] = useFilter('agentId');
  const [merchantId] = useFilter('merchantId');
  const filters = { from: startOfDay(from), to: endOfDay(to), agentId, merchantId };
  return (
    <Page title="Export" description="Download the records for a period, an agent or a merchant.">
      <div className="filters compact">
        <TextField label="From" type="date" value={from} onChange={setFrom} />
        <TextField label="To" type="date" value={to} onChange={setTo} />
        <AgentAndMerchantFilters />
      </div>
      {from && to && to < from ? (
        <Notice tone="danger">To must not be before From.</Notice>
      ) : (
        <div className="columns">
          {EXPORTS.map(({ name, title, description }) => (
            <Card key={name} title={title} description={description}>
              <div className="row">
                {Object.entries(FORMATS).map(([format, label]) => (
                  <a
                    key={format}
                    className="button"
                    href={withQuery(`/v1/exports/${name}`, { format, ...filters })}
                    download
                  >
                    Download {label}
                  </a>
                ))}
              </div>
            </Card>
          ))}
        </div>
      )}
    </Page>
  );
}
