import { type ReactNode, useState } from 'react';
import { formatRupees } from '../../../domain/basics/money';
import { isWithShop } from '../../../domain/purchases/at-shop';
import type { Purchase } from '../../../domain/purchases/purchase';
import { api } from '../../basics/api/client';
import { useAction } from '../../basics/api/hooks';
import { useMay } from '../../basics/api/session';
import {
  Card,
  ConfirmButton,
  DialogButton,
  Facts,
  Form,
  Notice,
  RupeeField,
  TextField,
} from '../../basics/components';

type Cart = NonNullable<Purchase['cart']>;

/** What is known of an order that an outside shop takes the money for, and a person's way to say the rest. */
export function AtShopSection({ purchase: { id, shop, cart } }: { purchase: Purchase }): ReactNode {
  const mayRecord = useMay('recordOutcome');
  if (!shop || !cart || (shop.status === 'not_placed' && shop.differences.length === 0)) return null;
  const link = (
    <a href={shop.url} target="_blank" rel="noreferrer">
      {new URL(shop.url).host}
    </a>
  );
  return (
    <Card title={shop.status === 'unknown' ? 'Did the shop take this order?' : 'At the shop'}>
      {shop.detail && (
        <Notice tone="warning">{shop.detail} The budget stays held until someone says what happened.</Notice>
      )}
      {shop.differences.map((difference) => (
        <Notice key={difference} tone="warning">
          {difference}
        </Notice>
      ))}
      {isWithShop(shop) ? (
        <p>
          {shop.isPayable ? (
            <>
              You pay on {link}, not here. Check that it asks for no more than {formatRupees(cart.totalPaise)}
              .
            </>
          ) : (
            <>Look for the order in the company's mail, or ask {link}.</>
          )}
        </p>
      ) : (
        <Facts
          facts={{
            Booked: shop.chargedPaise && formatRupees(shop.chargedPaise),
            'Returns and refunds': link,
          }}
        />
      )}
      {isWithShop(shop) && mayRecord && (
        <div className="row">
          <DialogButton label="It was placed">
            {(close) => <PlacedForm id={id} cart={cart} onDone={close} />}
          </DialogButton>
          <ConfirmButton
            label="It was not placed"
            variant="danger"
            run={() => api.post(`/v1/purchases/${id}/outcome`, { placed: false, cartHash: cart.hash })}
          >
            Only if you are sure that nobody paid. The purchase ends, and its budget is released.
          </ConfirmButton>
        </div>
      )}
    </Card>
  );
}

function PlacedForm({ id, cart, onDone }: { id: string; cart: Cart; onDone: () => void }): ReactNode {
  const [amountPaise, setAmount] = useState<number | null>(cart.totalPaise);
  const [reference, setReference] = useState('');
  const record = useAction(
    () =>
      api.post(`/v1/purchases/${id}/outcome`, {
        placed: true,
        cartHash: cart.hash,
        amountPaise,
        reference: reference.trim() || undefined,
      }),
    onDone,
  );
  return (
    <Form action={record} submitLabel="Record the order">
      <RupeeField name="amountPaise" label="Amount paid" required value={amountPaise} onChange={setAmount} />
      <TextField
        name="reference"
        label="The shop's order number (optional)"
        value={reference}
        onChange={setReference}
      />
    </Form>
  );
}
