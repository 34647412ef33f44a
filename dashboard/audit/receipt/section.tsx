import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { verifyReceipt } from '../../../domain/audit/receipt/verify';
import type { Purchase } from '../../../domain/purchases/purchase';
import { api } from '../../basics/api/client';
import { Card, Loaded } from '../../basics/components';
import { Checks, VerificationNotice } from './checks';
import { publishedKeys } from './published-keys';

export function ReceiptSection({ purchase: { id, updatedAt } }: { purchase: Purchase }): ReactNode {
  const path = `/v1/purchases/${id}/receipt`;
  const query = useQuery({
    queryKey: [path, updatedAt],
    queryFn: async () => verifyReceipt(JSON.stringify(await api.get(path)), await publishedKeys()),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  return (
    <Card
      title="Receipt"
      description="Proof of this purchase that anyone can check without trusting our database."
      actions={
        <>
          <a className="button small" href={path} download={`receipt-${id}.json`}>
            Download
          </a>
          <a className="button small" href={`${path}.html`} target="_blank" rel="noreferrer">
            Printable page
          </a>
        </>
      }
    >
      <Loaded query={query}>
        {(verification) => (
          <>
            <VerificationNotice verification={verification} />
            <details open={!verification.valid}>
              <summary className="small">Each check</summary>
              <Checks verification={verification} />
            </details>
          </>
        )}
      </Loaded>
    </Card>
  );
}
