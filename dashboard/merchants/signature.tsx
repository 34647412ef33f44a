import type { ReactNode } from 'react';
import type { AccountSigning } from '../../domain/authority/passkeys/enrolment';
import { checkingText } from '../../domain/merchants/payment-details';
import { useAction, useGet } from '../basics/api/hooks';
import { postSigned } from '../basics/api/passkey';
import { Card, Form } from '../basics/components';

/** Shown while the payment details lack the signature that they need. */
export function AccountSignature({ merchantId }: { merchantId: string }): ReactNode {
  const path = `/v1/merchants/${merchantId}/signature`;
  const { details, isSigned } = useGet<AccountSigning>(path).data ?? {};
  const sign = useAction(() =>
    postSigned(
      path,
      {},
      (said) => said.type === 'account' && said.merchantId === merchantId && said.details === details,
    ),
  );
  if (!details || isSigned) return null;
  return (
    <Card title="Sign the payment details" description="No money goes there until you do.">
      <Form action={sign} submitLabel="Sign with my passkey">
        <p>{checkingText(details)}</p>
      </Form>
    </Card>
  );
}
