import type { ReactNode } from 'react';
import type { Purchase } from '../../../domain/purchases/purchase';

/** What the asker said about it, and where its money goes. */
export function purposeFacts({ id, bill, note, metadata, cart }: Purchase): Record<string, ReactNode> {
  const entries = Object.entries(metadata);
  return {
    Bill: bill?.number,
    Document: bill?.document && (
      <a href={`/v1/purchases/${id}/document`} download>
        {bill.document.name}
      </a>
    ),
    Note: note && <bdi>{note}</bdi>,
    Account: cart?.account?.label,
    Metadata: entries.length > 0 && entries.map(([name, value]) => <p key={name}>{`${name}: ${value}`}</p>),
  };
}
