import { type ReactNode, useState } from 'react';

import { formatRupees } from '../../../domain/basics/money';
import { type CartLine, lineTotal } from '../../../domain/merchants/cart';

import type { Purchase } from '../../../domain/purchases/purchase';
import { api } from '../../basics/api/client';
import { useMerchants } from '../../basics/api/directory';
import { useAction } from '../../basics/api/hooks';
import { Badge, Button, Card, ErrorNotice, goToTop, Money, Notice, TextField } from '../../basics/components';
import { Picture, useProduct } from '../../merchants/picture';
import { describeAttribute } from './attribute';
import { Charges, Reading, Total, Unfilled } from './cart';

export function FitQuestion({
  purchase,
  cart,
}: {
  purchase: Purchase;
  cart: NonNullable<Purchase['cart']>;
}): ReactNode {
  const [feedback, setFeedback] = useState('');
  const merchant = useMerchants().nameOf(purchase.merchantId);
  const answer = useAction(
    (accept: boolean) =>
      api.post(`/v1/purchases/${purchase.id}/fit`, { accept, cartHash: cart.hash, feedback }),
    goToTop,
  );
  return (
    <Card
      title="Are these the right products?"
      description={`From ${merchant}. Yes buys them for ${formatRupees(cart.totalPaise)}, once any approval is given. If a budget pays by itself, that money leaves at once. If the price rises, you are asked again.`}
    >
      {cart.revision > 1 && (
        <Notice tone="warning">This is a new cart. Check its products and prices.</Notice>
      )}
      <ul className="products plain-list">
        {cart.lines.map((line) => (
          <ProductCard key={line.sku} merchantId={purchase.merchantId} line={line} />
        ))}
      </ul>
      <Charges cart={cart} />
      <Total paise={cart.totalPaise} />
      <Unfilled purchase={purchase} />
      <Reading purchase={purchase} />
      <TextField
        label="If not, what should change?"
        placeholder="A cheaper one, another brand…"
        maxLength={2_000}
        value={feedback}
        onChange={setFeedback}
      />
      <ErrorNotice error={answer.error} />
      <div className="row">
        <Button variant="primary" disabled={answer.isPending} onClick={() => answer.mutate(true)}>
          Yes, continue
        </Button>
        <Button disabled={answer.isPending} onClick={() => answer.mutate(false)}>
          Not these
        </Button>
      </div>
    </Card>
  );
}

/** The title and price are the cart's. The rest is the catalog's, and never a planner's words. */
function ProductCard({ merchantId, line }: { merchantId: string | null; line: CartLine }): ReactNode {
  const product = useProduct(merchantId, line.sku);
  return (
    <li>
      <Picture product={product} />
      <p className="muted small">{[product?.brand, line.category, line.sku].filter(Boolean).join(' · ')}</p>
      <h3>{line.title}</h3>
      {product?.description && <p className="muted small excerpt">{product.description}</p>}
      <div className="row">
        {Object.entries(product?.attributes ?? {})
          .slice(0, 6)
          .map(([name, value]) => (
            <Badge key={name}>{describeAttribute(name, value)}</Badge>
          ))}
        {product?.available != null && (
          <Badge tone="success">{product.available.toLocaleString('en-IN')} in stock</Badge>
        )}
      </div>
      <p className="row spread">
        <span className="muted">
          {line.quantity} × <Money paise={line.unitPricePaise} />
        </span>
        <strong>
          <Money paise={lineTotal(line)} />
        </strong>
      </p>
    </li>
  );
}
