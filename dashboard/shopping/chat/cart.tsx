import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import type { Address } from '../../../domain/people/address';
import type { Requisition } from '../../../domain/requisitions/requisition';
import type { ChatCart as Cart, DraftLine } from '../../../domain/shopping/draft-cart';
import { api } from '../../basics/api/client';
import { useMerchants } from '../../basics/api/directory';
import { type Action, useAction, useAll, useGet } from '../../basics/api/hooks';
import { Button, Card, ErrorNotice, Loaded, Money, SelectField } from '../../basics/components';

type Change = Action<{ items?: DraftLine[]; addressId?: string }>;

export function useCart(chatId: string): { query: UseQueryResult<Cart>; change: Change } {
  const path = `/v1/chats/${chatId}/cart`;
  return { query: useGet<Cart>(path), change: useAction((body) => api.patch(path, body)) };
}

export function ChatCart({ chatId }: { chatId: string }): ReactNode {
  const { query, change } = useCart(chatId);
  const addresses = useAll<Address>('/v1/addresses').data ?? [];
  const checkOut = useAction((cartHash: string) => api.post(`/v1/chats/${chatId}/checkout`, { cartHash }));
  const navigate = useNavigate();
  const compare = useAction(
    () => api.post<Requisition>(`/v1/chats/${chatId}/requisition`, {}),
    ({ id }) => navigate(`/requisitions/${id}`),
  );
  return (
    <Card title="Cart">
      <Loaded query={query}>
        {({ merchants, totalPaise, deliverTo, hash }) =>
          merchants.length === 0 ? (
            <p className="muted">The cart is empty.</p>
          ) : (
            <>
              {merchants.map((part) => (
                <MerchantLines key={part.merchantId} part={part} change={change} />
              ))}
              <SelectField
                label="Deliver to"
                options={addresses.map(({ id, label }) => ({ value: id, label }))}
                blank={deliverTo ? undefined : 'Choose an address'}
                value={deliverTo ?? ''}
                onChange={(chosen) => change.mutate({ addressId: chosen })}
              />
              <div className="row spread">
                <strong>
                  Total <Money paise={totalPaise} />
                </strong>
                <Button
                  variant="primary"
                  disabled={
                    checkOut.isPending ||
                    compare.isPending ||
                    change.isPending ||
                    merchants.some(({ lines }) => lines.some(({ problem }) => problem))
                  }
                  onClick={() => (merchants.length > 1 ? compare.mutate() : checkOut.mutate(hash))}
                >
                  Check out
                </Button>
              </div>
              {merchants.length > 1 ? (
                <p className="muted small">
                  Every merchant quotes for these products, and you confirm the sum once.
                </p>
              ) : (
                <Button
                  disabled={compare.isPending || checkOut.isPending || change.isPending}
                  onClick={() => compare.mutate()}
                >
                  Compare merchants first
                </Button>
              )}
            </>
          )
        }
      </Loaded>
      <ErrorNotice error={change.error ?? checkOut.error ?? compare.error} />
    </Card>
  );
}

function MerchantLines({
  part: { merchantId, lines, charges },
  change,
}: {
  part: Cart['merchants'][number];
  change: Change;
}): ReactNode {
  const button = (sign: string, label: string, sku: string, quantity: number): ReactNode => (
    <Button
      small
      aria-label={label}
      disabled={change.isPending}
      onClick={() => change.mutate({ items: [{ merchantId, sku, quantity }] })}
    >
      {sign}
    </Button>
  );
  return (
    <div className="stack tight">
      <h3 className="muted small">{useMerchants().nameOf(merchantId)}</h3>
      {lines.map(({ sku, title, quantity, unitPricePaise, problem }) => (
        <div key={sku}>
          <p>{title}</p>
          <div className="row spread">
            <div className="row">
              {button('−', `One fewer ${title}`, sku, quantity - 1)}
              {quantity}
              {button('+', `One more ${title}`, sku, quantity + 1)}
              {button('Remove', `Remove ${title}`, sku, 0)}
            </div>
            <Money paise={unitPricePaise && unitPricePaise * quantity} />
          </div>
          {problem && <p className="field-error small">{problem}</p>}
        </div>
      ))}
      {charges?.map(({ label, amountPaise }) => (
        <p key={label} className="row spread muted">
          {label} <Money paise={amountPaise} />
        </p>
      ))}
      {!charges && (
        <p className="muted small">You will see any tax and shipping before anything is bought.</p>
      )}
    </div>
  );
}
