import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { RegisteredMerchant } from '../../domain/merchants/register';
import { MERCHANT_KIND_NAMES, merchantFacts } from '../../domain/merchants/register-text';
import { useMay } from '../basics/api/session';
import { Empty, Page, SearchableTable } from '../basics/components';
import { AddMerchantButtons } from './add';

export default function Merchants(): ReactNode {
  return (
    <Page
      title="Merchants"
      description="Everyone you buy from. No agent can add one, or change where its money goes."
      actions={useMay('manage') && <AddMerchantButtons />}
    >
      <SearchableTable<RegisteredMerchant>
        label="Merchants"
        path="/v1/merchants"
        textOf={(merchant) => [merchant.name, ...Object.values(merchantFacts(merchant))].join(' ')}
        rowKey={({ id }) => id}
        empty={
          <Empty title="No merchants yet.">
            An owner can upload a supplier's price list, or add an online shop by its address.
          </Empty>
        }
        columns={[
          { header: 'Name', cell: ({ id, name }) => <Link to={`/merchants/${id}`}>{name}</Link> },
          { header: 'Kind', cell: ({ kind }) => MERCHANT_KIND_NAMES[kind] },
          { header: 'GSTIN', cell: ({ gstin }) => gstin ?? '—' },
          { header: 'Contact', cell: ({ email, url }) => email ?? url ?? '—', minor: true },
        ]}
      />
    </Page>
  );
}
