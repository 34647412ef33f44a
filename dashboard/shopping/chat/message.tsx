import type { ReactNode } from 'react';
import type { Product } from '../../../domain/merchants/catalog';
import type { ChatMessage, TraceStep } from '../../../domain/shopping/chat';
import { useMerchants } from '../../basics/api/directory';
import { Button, ErrorNotice, Money, Notice, Reason } from '../../basics/components';
import { Picture } from '../../merchants/picture';
import { useCart } from './cart';

/** Whatever a model or a merchant wrote is shown as plain text. */
export function Message({ chatId, message }: { chatId: string; message: ChatMessage }): ReactNode {
  const { role, text, notices, cards, trace, answeredBy } = message;
  if (role === 'person') return <p className="chat-text from-person">{text}</p>;
  return (
    <div className="stack tight">
      {notices.map((notice) => (
        <Notice key={notice} tone="warning">
          {notice}
        </Notice>
      ))}
      <p className="chat-text">{text}</p>
      {cards.length > 0 && (
        <ul className="chat-cards plain-list" aria-label="Products">
          {cards.map((product) => (
            <ProductCard key={`${product.merchantId} ${product.sku}`} chatId={chatId} product={product} />
          ))}
        </ul>
      )}
      <Trace trace={trace} answeredBy={answeredBy === 'rule-based' ? 'the rule-based planner' : answeredBy} />
    </div>
  );
}

function ProductCard({ chatId, product }: { chatId: string; product: Product }): ReactNode {
  const { merchantId, sku, title, brand, pricePaise, available } = product;
  const { query, change } = useCart(chatId);
  const lines = query.data?.merchants.find((part) => part.merchantId === merchantId)?.lines;
  const quantity = lines?.find((line) => line.sku === sku)?.quantity ?? 0;
  return (
    <li className="stack tight">
      <Picture product={product} />
      <strong>{title}</strong>
      <p className="muted small">{[brand, useMerchants().nameOf(merchantId)].filter(Boolean).join(' · ')}</p>
      <div className="row spread">
        <Money paise={pricePaise} />
        <Button
          small
          aria-label={`Add ${title}`}
          disabled={available === 0 || !query.data || change.isPending}
          onClick={() => change.mutate({ items: [{ merchantId, sku, quantity: quantity + 1 }] })}
        >
          {available === 0 ? 'Out of stock' : quantity > 0 ? `Add (${quantity})` : 'Add'}
        </Button>
      </div>
      <ErrorNotice error={change.error} />
    </li>
  );
}

export function Trace({ trace, answeredBy }: { trace: TraceStep[]; answeredBy?: string | null }): ReactNode {
  return (
    <details className="small">
      <summary>Details</summary>
      <p className="muted">
        {trace.length === 1 ? '1 tool call' : `${trace.length} tool calls`}
        {answeredBy && `, answered by ${answeredBy}`}
      </p>
      <ol className="chat-trace">
        {trace.map(({ tool, input, refusal }, index) => (
          <li key={index}>
            {tool} <code>{input}</code>{' '}
            {refusal && <Reason detail={`Refused: ${refusal.detail}`} code={refusal.code} />}
          </li>
        ))}
      </ol>
    </details>
  );
}
