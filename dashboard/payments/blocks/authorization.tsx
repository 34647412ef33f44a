import type { ReactNode } from 'react';
import { encode } from 'uqr';
import { formatRupees } from '../../../domain/basics/money';
import type { Block } from '../../../domain/payments/blocks/block';
import { Card, Copyable, TimeLeft } from '../../basics/components';

export function Authorization({ block, envelope }: { block: Block; envelope: string }): ReactNode {
  if (!block.authorization) return null;
  const { intentUrl, simulatorUrl, expiresAt } = block.authorization;
  return (
    <Card
      title={`Authorize ${formatRupees(block.amountPaise)} for ${envelope}`}
      description={
        <>
          {block.payerName} scans this with a UPI app, or opens the link on their phone.{' '}
          <TimeLeft until={expiresAt} />.
        </>
      }
    >
      <QrCode text={intentUrl} />
      <Copyable label="UPI link" value={intentUrl} />
      {simulatorUrl && (
        <div className="row">
          <a className="button primary" href={simulatorUrl} target="_blank" rel="noreferrer">
            Authorize on the simulator
          </a>
          <span className="muted small">No money moves.</span>
        </div>
      )}
    </Card>
  );
}

/** Black on white in either theme, because some scanners read nothing else. */
function QrCode({ text }: { text: string }): ReactNode {
  const { data, size } = encode(text, { border: 4 });
  const squares = data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : '')));
  return (
    <svg
      role="img"
      aria-label="QR code of the UPI link"
      viewBox={`0 0 ${size} ${size}`}
      width={220}
      height={220}
      shapeRendering="crispEdges"
    >
      <rect width={size} height={size} fill="#fff" />
      <path d={squares.join('')} fill="#000" />
    </svg>
  );
}
