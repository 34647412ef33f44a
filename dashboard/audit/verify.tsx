import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import {
  MAXIMUM_RECEIPT_BYTES,
  readKeys,
  type Verification,
  verifyReceipt,
} from '../../domain/audit/receipt/verify';
import { Card, Empty, ErrorNotice, Loading, Page } from '../basics/components';
import { Checks, VerificationNotice } from './receipt/checks';
import { DropZone } from './receipt/drop-zone';
import { JWKS_PATH, publishedKeys } from './receipt/published-keys';

interface Files {
  receipt?: File;
  keys?: File;
}

/** One byte more than the limit is enough for the verifier to refuse the file. */
const textOf = (file: File): Promise<string> => file.slice(0, MAXIMUM_RECEIPT_BYTES + 1).text();

async function verifyFiles({ receipt, keys }: Files): Promise<Verification | null> {
  const trusted = keys ? readKeys(await textOf(keys)) : await publishedKeys();
  return receipt ? verifyReceipt(await textOf(receipt), trusted) : null;
}

export default function Verify(): ReactNode {
  const { mutate, variables: files = {}, data, error, isPending } = useMutation({ mutationFn: verifyFiles });
  return (
    <Page
      title="Verify a receipt"
      description="The file is checked in this browser, and is not uploaded."
      actions={
        <a className="button" href={JWKS_PATH} download="jwks.json">
          Download public keys
        </a>
      }
    >
      <div className="columns">
        <DropZone
          label="Receipt"
          hint="Drop its JSON file here, or choose it."
          file={files.receipt}
          onFile={(receipt) => mutate({ ...files, receipt })}
        />
        <DropZone
          label="Trusted keys (optional)"
          hint="Without a file, this server's published keys are used."
          file={files.keys}
          onFile={(keys) => mutate({ ...files, keys })}
        />
      </div>
      <ErrorNotice error={error} />
      {isPending && <Loading />}
      {data && (
        <Card title="Result" description={<code>{data.purchaseId}</code>}>
          <VerificationNotice verification={data} />
          <Checks verification={data} />
        </Card>
      )}
      {!data && !error && !isPending && (
        <Empty title="No receipt yet.">Every purchase's page has one to download.</Empty>
      )}
    </Page>
  );
}
