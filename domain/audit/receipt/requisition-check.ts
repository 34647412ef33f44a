// Was this purchase one of the carts of a sum that the policy allowed, and that its approvers saw whole?
import { formatRupees } from '../../basics/money';
import { approvalCovers } from '../../merchants/cart';
import { proposalHash, sumOfCarts } from '../../requisitions/proposal';
import { authorizationOf } from './authorization';
import { demand } from './checklist';
import { factsOf } from './facts';
import type { Evidence } from './log-checks';

export function checkRequisition({ receipt }: Evidence): string {
  const authorization = authorizationOf(receipt.events);
  const id = receipt.events.find(({ type }) => type === 'purchase.requested')?.data.requisitionId;
  const events = receipt.requisition?.events ?? [];
  demand(
    events.every(({ data, purchaseId }, place) => {
      const isInOrder = (events[place - 1]?.id ?? 0) < (events[place]?.id ?? 0);
      return id !== undefined && data.requisitionId === id && purchaseId === null && isInOrder;
    }),
    "An event is out of order, or is not this purchase's requisition's.",
  );
  if (!authorization) return 'No budget was held.';
  const { hold, cart } = authorization;
  const { requisition: named, approvals } = hold.authority;
  demand(named?.id === id, 'The hold does not name the requisition that opened the purchase.');
  if (!named) return 'It was not part of a requisition.';

  const terms = factsOf(events, 'requisition.quoted').find((quoted) => proposalHash(quoted) === named.hash);
  demand(terms, 'No event shows the carts that the hold names.');
  demand(
    terms.carts.some((agreed) => approvalCovers(agreed, cart)),
    'The cart is not one of those that were agreed, or it is dearer.',
  );
  const decision = factsOf(events, 'policy.evaluated').findLast(({ cartHash }) => cartHash === named.hash);
  demand(decision?.verdict === 'allow', 'The policy had not allowed the sum.');
  const needed = decision.code === 'approved' ? (decision.quorum ?? 1) : 0;
  demand(
    new Set(approvals.map(({ personId }) => personId)).size >= needed,
    'Too few people approved the sum.',
  );
  const ordered = factsOf(events, 'requisition.ordered').find(({ hash }) => hash === named.hash);
  demand(ordered?.purchaseIds.includes(receipt.purchaseId), 'The requisition did not open this purchase.');

  const losers = terms.quotes.filter(({ lines }) => !lines.some(({ won }) => won));
  const lost = losers.map(({ merchantName, totalPaise }) => `${merchantName} (${formatRupees(totalPaise)})`);
  const sum = `It is one of ${terms.carts.length} in a sum of ${formatRupees(sumOfCarts(terms.carts))}, which was judged whole.`;
  return lost.length > 0 ? `${sum} Quotes that won nothing: ${lost.join(', ')}.` : sum;
}
