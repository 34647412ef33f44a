import { type ReactNode, useState } from 'react';
import { formatRupees } from '../../../domain/basics/money';
import type { LineChange } from '../../../domain/requisitions/needs';
import type { Requisition } from '../../../domain/requisitions/requisition';
import { api } from '../../basics/api/client';
import { useAction } from '../../basics/api/hooks';
import {
  Button,
  Card,
  ErrorNotice,
  Facts,
  goToTop,
  NumberField,
  SelectField,
  TextField,
} from '../../basics/components';
import { Reading, Total, Unfilled } from '../parts/cart';
import { Delivery } from '../parts/delivery';
import { Carts, Caveats, type Shown } from './parts';

type Line = Requisition['lines'][number];

/** `choice` is a place in the line's choices, or empty for what is proposed. */
interface Edit {
  choice: string;
  quantity: number | null;
}

const unedited = ({ product }: Line): Edit => ({ choice: '', quantity: product?.quantity ?? null });

function changeOf(line: Line, place: number, { choice, quantity }: Edit): LineChange[] {
  const picked = choice === '' ? undefined : line.choices[Number(choice)];
  const isRecounted = quantity !== null && quantity !== (picked ?? line.product)?.quantity;
  if (!picked && !isRecounted) return [];
  const pick = picked && { merchantId: picked.merchantId, sku: picked.sku };
  return [{ line: place, pick, ...(isRecounted && { quantity }) }];
}

/** Key it by the hash, so that edits never outlive the proposal that they were made to. */
export function FitQuestion({ requisition }: Shown): ReactNode {
  const { id, hash, lines, carts, totalPaise } = requisition;
  const [edits, setEdits] = useState(lines.map(unedited));
  const [feedback, setFeedback] = useState('');
  const changes = lines.flatMap((line, place) => changeOf(line, place, edits[place] ?? unedited(line)));
  const answer = useAction(
    (body: object) => api.post(`/v1/requisitions/${id}/fit`, { ...body, hash }),
    goToTop,
  );
  const isEmpty = carts.every(({ purchaseId }) => purchaseId);
  return (
    <Card
      title="Are these the right products?"
      description={
        isEmpty
          ? 'Nothing is a sure match. Pick a product for a line, if one will do.'
          : `Yes buys them for ${formatRupees(totalPaise)}, once any approval is given. If a budget pays by itself, that money leaves at once. If a price rises, you are asked again.`
      }
    >
      <Caveats requisition={requisition} />
      <Carts requisition={requisition} pictured />
      {!isEmpty && <Total paise={totalPaise} />}
      <Unfilled purchase={requisition} />
      <Facts facts={{ 'Deliver to': <Delivery addressId={requisition.addressId} /> }} />
      <details open={lines.some(({ product, choices }) => !product && choices.length > 0)}>
        <summary>Swap, recount or drop lines</summary>
        <div className="stack">
          {lines.map((line, place) => (
            <LineEditor
              key={place}
              line={line}
              edit={edits[place] ?? unedited(line)}
              onChange={(edit) => setEdits(edits.map((other, at) => (at === place ? edit : other)))}
            />
          ))}
        </div>
      </details>
      <Reading purchase={requisition} />
      <TextField
        label="If not, what should change?"
        placeholder="A cheaper one, another brand…"
        maxLength={2_000}
        value={feedback}
        onChange={setFeedback}
      />
      <ErrorNotice error={answer.error} />
      <div className="row">
        {changes.length > 0 ? (
          <Button
            key="change"
            variant="primary"
            disabled={answer.isPending}
            onClick={() => answer.mutate({ accept: false, changes })}
          >
            Quote my changes
          </Button>
        ) : (
          <Button
            key="accept"
            variant="primary"
            disabled={answer.isPending || isEmpty}
            onClick={() => answer.mutate({ accept: true })}
          >
            Yes, continue
          </Button>
        )}
        <Button disabled={answer.isPending} onClick={() => answer.mutate({ accept: false, feedback })}>
          Not these
        </Button>
      </div>
    </Card>
  );
}

function LineEditor({
  line,
  edit,
  onChange,
}: {
  line: Line;
  edit: Edit;
  onChange: (edit: Edit) => void;
}): ReactNode {
  const { wanted, product, choices, purchaseId } = line;
  if (purchaseId || (!product && choices.length === 0)) return null;
  const labelOf = ({ title, merchantName, unitPricePaise }: NonNullable<Line['product']>): string =>
    `${title}, ${formatRupees(unitPricePaise)} at ${merchantName}`;
  return (
    <div className="fields">
      <SelectField
        label={`Product for “${wanted}”`}
        blank={product ? labelOf(product) : 'Leave it out'}
        options={choices.map((choice, place) => ({
          value: String(place),
          label: `${choice.isMatch ? '' : 'Near: '}${labelOf(choice)}`,
        }))}
        value={edit.choice}
        onChange={(choice) =>
          onChange(
            choice === '' ? unedited(line) : { choice, quantity: choices[Number(choice)]?.quantity ?? null },
          )
        }
      />
      {(product ?? edit.choice !== '') && (
        <NumberField
          key={edit.choice}
          label={`How many for “${wanted}”`}
          hint="0 drops the line."
          value={edit.quantity}
          onChange={(quantity) => onChange({ ...edit, quantity })}
        />
      )}
    </div>
  );
}
