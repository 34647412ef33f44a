import { type ReactNode, useState } from 'react';
import { withQuery } from '../../client/api-client';
import type { Page } from '../../domain/basics/fields';
import type { Product } from '../../domain/merchants/catalog';
import { useGet } from '../basics/api/hooks';
import { Button, Loaded, Money, NumberField, SearchField } from '../basics/components';

export interface Line {
  sku: string;
  /** Null while its box is empty. */
  quantity: number | null;
  title: string;
}

interface Props {
  merchantId: string;
  lines: Line[];
  onChange: (lines: Line[]) => void;
}

export function ItemFields({ merchantId, lines, onChange }: Props): ReactNode {
  const [q, setQ] = useState('');
  const found = useGet<Page<Product>>(q ? withQuery('/v1/products', { merchantId, q, limit: 5 }) : null);
  return (
    <fieldset className="stack">
      <legend>Items</legend>
      {lines.map((line, index) => (
        <div key={line.sku} className="row spread">
          <NumberField
            required
            label={`How many: ${line.title}`}
            name={`items[${index}].quantity`}
            value={line.quantity}
            onChange={(quantity) => onChange(lines.with(index, { ...line, quantity }))}
          />
          <Button
            small
            aria-label={`Remove ${line.title}`}
            onClick={() => onChange(lines.toSpliced(index, 1))}
          >
            Remove
          </Button>
        </div>
      ))}
      <SearchField
        label="Find a product to add"
        name="items"
        value={q}
        onChange={setQ}
        onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
      />
      {q && (
        <Loaded query={found}>
          {({ items }) =>
            items.length === 0 ? (
              <p className="muted">Nothing matches.</p>
            ) : (
              items.map(({ sku, title, pricePaise }) => (
                <div key={sku} className="row spread">
                  <span>
                    {title}, <Money paise={pricePaise} />
                  </span>
                  <Button
                    small
                    aria-label={`Add ${title}`}
                    disabled={lines.some((line) => line.sku === sku)}
                    onClick={() => onChange([...lines, { sku, title, quantity: 1 }])}
                  >
                    Add
                  </Button>
                </div>
              ))
            )
          }
        </Loaded>
      )}
    </fieldset>
  );
}
