import { type ReactNode, useState } from 'react';
import { formatRupees } from '../../../domain/basics/money';
import { totalOf } from '../../../domain/merchants/cart';
import type { Purchase } from '../../../domain/purchases/purchase';
import type { Requisition } from '../../../domain/requisitions/requisition';
import { useMerchants } from '../../basics/api/directory';
import { useAction, useAll } from '../../basics/api/hooks';
import { ChoicesField, DialogButton, Form, Loaded, Notice } from '../../basics/components';
import { answerApproval, type Shown, shownOf } from '../../purchases/parts/answer';

export function ApproveSeveral(): ReactNode {
  return <DialogButton label="Approve several">{(close) => <Waiting onDone={close} />}</DialogButton>;
}

interface Listed {
  purchases: Purchase[];
  sums: Requisition[];
}

interface Question extends Shown {
  totalPaise: number;
  label: string;
  hint: string;
}

function Waiting({ onDone }: { onDone: () => void }): ReactNode {
  const purchases = useAll<Purchase>('/v1/purchases?waitingFor=me');
  const sums = useAll<Requisition>('/v1/requisitions?waitingFor=me');
  // Each yes names the carts that were listed here, so the list is read once and then stays as it is.
  const [listed, setListed] = useState<Listed>();
  if (!listed && purchases.data && sums.data && purchases.isFetchedAfterMount && sums.isFetchedAfterMount)
    setListed({ purchases: purchases.data, sums: sums.data });
  return listed ? (
    <Choices {...listed} onDone={onDone} />
  ) : (
    <Loaded query={purchases}>{() => <Loaded query={sums}>{() => null}</Loaded>}</Loaded>
  );
}

function Choices({ purchases, sums, onDone }: Listed & { onDone: () => void }): ReactNode {
  const { nameOf } = useMerchants();
  const [chosen, setChosen] = useState<string[]>([]);
  const [approved, setApproved] = useState<string[]>([]);
  const open = [
    ...purchases.map((purchase) => questionOf(purchase, shownOf(purchase), nameOf)),
    ...sums.map((sum) => questionOf(sum, { id: sum.id, hash: sum.hash ?? '', carts: sum.carts }, nameOf)),
  ].filter(({ id }) => !approved.includes(id));
  const picked = open.filter(({ id }) => chosen.includes(id));

  const approve = useAction(
    async () => {
      const failures: string[] = [];
      for (const question of picked) {
        await answerApproval(question, { approve: true }).then(
          () => setApproved((earlier) => [...earlier, question.id]),
          (error: Error) => failures.push(`${question.label} was not approved. ${error.message}`),
        );
      }
      return failures;
    },
    (failures) => failures.length === 0 && onDone(),
  );
  const totalPaise = picked.reduce((sum, question) => sum + question.totalPaise, 0);
  return (
    <Form action={approve} submitLabel={`Approve ${picked.length} for ${formatRupees(totalPaise)}`}>
      <ChoicesField
        label="Waiting for you"
        empty="Nothing is waiting for you."
        options={open.map(({ id, label, hint }) => ({ value: id, label, hint }))}
        value={chosen}
        onChange={setChosen}
      />
      {approve.data?.map((failure, index) => (
        <Notice key={index} tone="danger">
          {failure}
        </Notice>
      ))}
    </Form>
  );
}

function questionOf(
  { requestedBy, note, decision }: Purchase | Requisition,
  shown: Shown,
  nameOf: (merchantId: string) => string,
): Question {
  const { carts } = shown;
  const totalPaise = carts.reduce((sum, { lines, charges }) => sum + totalOf(lines, charges), 0);
  const where = carts.map(({ merchantId }) => nameOf(merchantId)).join(' and ');
  const goods = carts.flatMap(({ lines }) => lines.map(({ quantity, title }) => `${quantity} × ${title}`));
  return {
    ...shown,
    totalPaise,
    label: `${formatRupees(totalPaise)} at ${where}, for ${requestedBy.name}`,
    hint: [`${goods.join(', ')}.`, note && `“${note}”`, decision?.detail].filter(Boolean).join(' '),
  };
}
