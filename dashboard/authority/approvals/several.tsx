import { type ReactNode, useState } from 'react';
import { formatRupees } from '../../../domain/basics/money';
import type { Purchase } from '../../../domain/purchases/purchase';
import { useMerchants } from '../../basics/api/directory';
import { useAction, useAll } from '../../basics/api/hooks';
import { ChoicesField, DialogButton, Form, Loaded, Notice } from '../../basics/components';
import { answerApproval, shownOf } from '../../purchases/parts/answer';

export function ApproveSeveral(): ReactNode {
  return <DialogButton label="Approve several">{(close) => <Waiting onDone={close} />}</DialogButton>;
}

function Waiting({ onDone }: { onDone: () => void }): ReactNode {
  const query = useAll<Purchase>('/v1/purchases?waitingFor=me');
  // Each yes names the cart that was listed here, so the list is read once and then stays as it is.
  const [listed, setListed] = useState<Purchase[]>();
  if (!listed && query.data && query.isFetchedAfterMount) setListed(query.data);
  return listed ? (
    <Choices purchases={listed} onDone={onDone} />
  ) : (
    <Loaded query={query}>{() => null}</Loaded>
  );
}

function Choices({ purchases, onDone }: { purchases: Purchase[]; onDone: () => void }): ReactNode {
  const { nameOf } = useMerchants();
  const [chosen, setChosen] = useState<string[]>([]);
  const [approved, setApproved] = useState<string[]>([]);
  const open = purchases.filter(({ id }) => !approved.includes(id));
  const picked = open.filter(({ id }) => chosen.includes(id));
  const labelOf = ({ cart, merchantId, requestedBy }: Purchase): string =>
    `${formatRupees(cart?.totalPaise ?? 0)} at ${nameOf(merchantId)}, for ${requestedBy.name}`;

  const approve = useAction(
    async () => {
      const failures: string[] = [];
      for (const purchase of picked) {
        await answerApproval(shownOf(purchase), { approve: true }).then(
          () => setApproved((earlier) => [...earlier, purchase.id]),
          (error: Error) => failures.push(`${labelOf(purchase)} was not approved. ${error.message}`),
        );
      }
      return failures;
    },
    (failures) => failures.length === 0 && onDone(),
  );
  const totalPaise = picked.reduce((sum, { cart }) => sum + (cart?.totalPaise ?? 0), 0);
  return (
    <Form action={approve} submitLabel={`Approve ${picked.length} for ${formatRupees(totalPaise)}`}>
      <ChoicesField
        label="Waiting for you"
        empty="Nothing is waiting for you."
        options={open.map((purchase) => ({
          value: purchase.id,
          label: labelOf(purchase),
          hint: summaryOf(purchase),
        }))}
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

function summaryOf({ cart, note, decision }: Purchase): string {
  const lines = cart?.lines.map(({ quantity, title }) => `${quantity} × ${title}`).join(', ');
  return [`${lines}.`, note && `“${note}”`, decision?.detail].filter(Boolean).join(' ');
}
