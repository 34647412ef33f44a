import type { ReactNode } from 'react';
import { formatRupees } from '../../../domain/basics/money';
import { Badge, Money, Table } from '../../basics/components';
import type { Shown } from './parts';

/** Each line's quotes together, cheapest first. */
export function Quotes({ requisition: { quotes, lines } }: Shown): ReactNode {
  const rows = quotes
    .flatMap(({ merchantId, merchantName, lines: quoted }) =>
      quoted.map((line) => ({ ...line, merchantId, merchantName })),
    )
    .sort((a, b) => a.line - b.line || a.costPaise - b.costPaise);
  return (
    <div className="stack tight">
      <Table
        label="Quotes"
        rows={rows}
        rowKey={({ line, merchantId }) => `${line} ${merchantId}`}
        columns={[
          {
            header: 'Product',
            cell: ({ line, quantity, title }) => (
              <>
                {quantity} × <bdi>{title}</bdi>
                <p className="muted small">For “{lines[line]?.wanted}”</p>
              </>
            ),
          },
          {
            header: 'Merchant',
            cell: ({ merchantName, won }) => (
              <>
                <bdi>{merchantName}</bdi> {won && <Badge tone="success">Chosen</Badge>}
              </>
            ),
          },
          {
            header: 'With tax',
            numeric: true,
            cell: ({ costPaise, listCostPaise, per }) => (
              <>
                <Money paise={costPaise} />
                {listCostPaise > costPaise && (
                  <p className="muted small">Bid down from {formatRupees(listCostPaise)}</p>
                )}
                {per && (
                  <p className="muted small">
                    {formatRupees(per.paise)} a {per.unit}
                  </p>
                )}
              </>
            ),
          },
        ]}
      />
      {quotes
        .filter(({ shippingPaise }) => shippingPaise > 0)
        .map(({ merchantId, merchantName, shippingPaise }) => (
          <p key={merchantId} className="muted small">
            <bdi>{merchantName}</bdi> would add {formatRupees(shippingPaise)} for shipping.
          </p>
        ))}
    </div>
  );
}
