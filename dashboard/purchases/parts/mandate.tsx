import type { ReactNode } from 'react';
import type { MandateClaims } from '../../../domain/authority/mandate';
import type { MandateStatus } from '../../../domain/purchases/evidence';
import type { Purchase } from '../../../domain/purchases/purchase';
import { useMerchants } from '../../basics/api/directory';
import { useGet } from '../../basics/api/hooks';
import { Card, Facts, Loaded, Money, Notice, Reason, Time } from '../../basics/components';

export function MandateSection({ purchase }: { purchase: Purchase }): ReactNode {
  const query = useGet<MandateStatus>(`/v1/purchases/${purchase.id}/mandate`, { alwaysFresh: true });
  return (
    <Card title="Mandate" description="The signed, single-use proof that this cart was authorized.">
      <Loaded query={query}>{(mandate) => <Finding mandate={mandate} purchase={purchase} />}</Loaded>
    </Card>
  );
}

function Finding({ mandate, purchase }: { mandate: MandateStatus; purchase: Purchase }): ReactNode {
  const merchants = useMerchants();
  if (mandate.status === 'absent')
    return <p className="muted">None has been signed, so no order can be created.</p>;
  if (mandate.status === 'invalid') {
    return (
      <Notice tone="danger">
        <Reason detail={mandate.detail} code="mandate_invalid" />
      </Notice>
    );
  }
  const { claims, consumedAt } = mandate;
  return (
    <>
      <Notice tone="success">
        Verified just now: the signature holds, and every term matches the stored cart.
      </Notice>
      <Facts
        facts={{
          Amount: <Money paise={claims.amountPaise} />,
          Payee: merchants.nameOf(claims.payee),
          Authority: authorityOf(claims, purchase),
          Used: consumedAt ? <Time at={consumedAt} /> : 'Not used',
        }}
      />
      <details className="small">
        <summary>The signed bytes</summary>
        <p>
          Cart hash <code>{claims.cartHash}</code>
        </p>
        <pre>{purchase.mandate}</pre>
      </details>
    </>
  );
}

function authorityOf({ authority }: MandateClaims, { approvals }: Purchase): string {
  const people = authority.approvals.map(
    ({ id, personId }) =>
      `Approval by ${approvals.find((approval) => approval.id === id)?.personName ?? personId}`,
  );
  return [...people, ...(authority.envelope ? ['The envelope'] : [])].join(' · ');
}
