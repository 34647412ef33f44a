import type { ReactNode } from 'react';
import { type CartLine, lineTotal, type Pricing, taxText } from '../../../domain/merchants/cart';
import type { Purchase } from '../../../domain/purchases/purchase';
import { Card, Code, Money, Notice } from '../../basics/components';
import { LinePicture } from '../../merchants/picture';

/** Each picture takes a search. */
const MOST_PICTURED = 12;

/** With `merchantId`, each line has its picture. */
export function Lines({ lines, merchantId }: { lines: CartLine[]; merchantId?: string | null }): ReactNode {
  return (
    <ul className="lines plain-list" aria-label="Lines">
      {lines.map((line) => (
        <li key={line.sku}>
          {merchantId && lines.length <= MOST_PICTURED && (
            <LinePicture merchantId={merchantId} sku={line.sku} />
          )}
          <span>
            {line.quantity} × <bdi>{line.title}</bdi>{' '}
            {line.quantity > 1 && (
              <span className="muted small nowrap">
                at <Money paise={line.unitPricePaise} />
              </span>
            )}
          </span>
          <Money paise={lineTotal(line)} />
        </li>
      ))}
    </ul>
  );
}

/** What stands between the lines and the total. */
export function Charges({ cart: { charges, tax } }: { cart: Pricing }): ReactNode {
  return (
    <>
      {charges.map(({ label, amountPaise }, index) => (
        <p key={index} className="row spread">
          <bdi>{label}</bdi> <Money paise={amountPaise} />
        </p>
      ))}
      {taxText(tax) && <p className="muted small">{taxText(tax)}</p>}
    </>
  );
}

export function Total({ paise }: { paise: number }): ReactNode {
  return (
    <p className="total row spread">
      Total <Money paise={paise} />
    </p>
  );
}

export function Unfilled({ purchase: { unfilled } }: { purchase: Pick<Purchase, 'unfilled'> }): ReactNode {
  if (unfilled.length === 0) return null;
  return (
    <Notice tone="warning">
      <strong>Not in the cart</strong>
      {unfilled.map(({ wanted, reason }, index) => (
        <p key={index}>
          “{wanted}”: {reason}
        </p>
      ))}
    </Notice>
  );
}

export function Reading({ purchase: { planning } }: { purchase: Pick<Purchase, 'planning'> }): ReactNode {
  if (!planning) return null;
  return (
    <details className="small">
      <summary>
        How the request was read <Code>{planning.planner}</Code>
      </summary>
      <ul>
        {planning.reading.map((sentence, index) => (
          <li key={index}>{sentence}</li>
        ))}
      </ul>
    </details>
  );
}

export function CartSection({ purchase }: { purchase: Purchase }): ReactNode {
  const { cart, unfilled } = purchase;
  if (!cart && unfilled.length === 0) return null;
  return (
    <Card title="Cart">
      {cart && (
        <div className="stack tight">
          <Lines lines={cart.lines} />
          <Charges cart={cart} />
          <Total paise={cart.totalPaise} />
        </div>
      )}
      <Unfilled purchase={purchase} />
      <Reading purchase={purchase} />
    </Card>
  );
}
