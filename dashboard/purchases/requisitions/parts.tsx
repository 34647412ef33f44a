import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { formatRupees } from '../../../domain/basics/money';
import type { Requisition } from '../../../domain/requisitions/requisition';
import { Money, Notice } from '../../basics/components';
import { Charges, Lines } from '../parts/cart';
import { StateBadge } from '../parts/state';

export interface Shown {
  requisition: Requisition;
}

/** What was asked for, in a line. */
export function requisitionTitle({ request, againOf, lines }: Requisition): string {
  const listed = lines.map(({ wanted }) => wanted).join(', ') || 'Listed items';
  const title = [...(againOf ? `Again: ${listed}` : (request ?? listed))];
  return title.length > 80 ? `${title.slice(0, 79).join('')}…` : title.join('');
}

export function RequisitionLink({ requisition }: Shown): ReactNode {
  return <Link to={`/requisitions/${requisition.id}`}>{requisitionTitle(requisition)}</Link>;
}

export function whereText({ carts }: Requisition): string {
  return carts.length === 1 ? (carts[0]?.merchantName ?? '') : `${carts.length} merchants`;
}

export function Carts({
  requisition: { carts, saving },
  pictured,
}: Shown & { pictured?: boolean }): ReactNode {
  return (
    <>
      {carts.map((cart, index) => (
        <div key={index} className="stack tight">
          <div className="row spread">
            <h3>
              <bdi>{cart.merchantName}</bdi>
            </h3>
            <strong>
              <Money paise={cart.totalPaise} />
            </strong>
          </div>
          <Lines lines={cart.lines} merchantId={pictured ? cart.merchantId : null} />
          <Charges cart={cart} />
          {cart.account && <p className="muted small">Paid to {cart.account.label}</p>}
          {cart.purchaseState && (
            <p className="row">
              <StateBadge state={cart.purchaseState} />
              <Link
                className={cart.purchaseState === 'awaiting_payment' ? 'button primary small' : undefined}
                to={`/purchases/${cart.purchaseId}`}
              >
                {cart.purchaseState === 'awaiting_payment'
                  ? `Go to pay ${cart.merchantName}`
                  : `See the purchase at ${cart.merchantName}`}
              </Link>
            </p>
          )}
        </div>
      ))}
      {saving && (
        <p className="muted">
          This saves {formatRupees(saving.paise)} against {saving.against}.
        </p>
      )}
    </>
  );
}

/** What a person would otherwise take for granted: that every merchant competed, and that this is the first offer. */
export function Caveats({ requisition: { leftOut, setback } }: Shown): ReactNode {
  if (!setback && leftOut.length === 0) return null;
  return (
    <Notice tone="warning">
      {setback && <p>{setback} Its lines were quoted afresh.</p>}
      {leftOut.map(({ merchantId, merchantName, reason }) => (
        <p key={merchantId}>
          <bdi>{merchantName}</bdi> was left out. {reason}
        </p>
      ))}
    </Notice>
  );
}
