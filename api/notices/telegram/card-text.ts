// A purchase, in words for a chat.
import { formatRupees } from '../../../domain/basics/money';
import { lineTotal, taxText } from '../../../domain/merchants/cart';
import type { CardKind, ChatMessage } from '../../../domain/notices/telegram';
import type { Purchase } from '../../../domain/purchases/purchase';

/** A product's title must not be able to add a line to the card, or reorder one. */
const oneLine = (text: string): string =>
  text.replace(/[\p{Cc}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/gu, ' ');

const APPROVAL_TITLES = {
  approval: 'Approval needed',
  reminder: 'Reminder: this still needs approval',
  escalation: 'Nobody has approved this, and you are the stand-in',
};

export function cardText(kind: CardKind, cardId: string, purchase: Purchase, pageUrl: string): ChatMessage {
  const { title, lines, buttons } = compose(kind, cardId, purchase);
  return { title, lines: [...lines.map(oneLine), pageUrl], buttons };
}

function compose(kind: CardKind, cardId: string, purchase: Purchase): ChatMessage {
  const { state, reason, decision, payment, agentName, requestedBy, approvals, cart } = purchase;
  const buttons = (yes: string, no: string): ChatMessage['buttons'] => [
    { text: yes, data: `yes ${cardId}` },
    { text: no, data: `no ${cardId}` },
  ];
  switch (kind) {
    case 'started':
      return { lines: [`${agentName} is looking for it.`] };
    case 'fit':
      return {
        title: 'Is this what you want?',
        lines: [...cartLines(purchase), 'Reply to this message to say what should be different.'],
        buttons: buttons('Yes', 'No'),
      };
    case 'pay':
      return {
        title: payment?.simulated ? 'Ready to pay (simulated: no money moves)' : 'Ready to pay',
        lines: [...cartLines(purchase), `Pay at ${payment?.url}`, ''],
      };
    case 'outcome':
      return {
        title: state === 'confirmed' ? 'Ordered' : `Not bought: ${state.replace('_', ' ')}`,
        lines: [...cartLines(purchase), ...(reason ? [reason.detail] : [])],
      };
    default: {
      const through = requestedBy.id === purchase.agentId ? '' : `, through ${agentName}`;
      const approvedBy = approvals.filter(({ cartHash }) => cartHash === cart?.hash);
      return {
        title: APPROVAL_TITLES[kind],
        lines: [
          ...cartLines(purchase),
          `Asked for by ${requestedBy.name}${through}.`,
          decision?.detail ?? '',
          ...approvedBy.map(({ personName }) => `${personName} has approved it.`),
        ],
        buttons: buttons(`Approve ${formatRupees(cart?.totalPaise ?? 0)}`, 'Reject'),
      };
    }
  }
}

function cartLines({ cart, unfilled, merchantId }: Purchase): string[] {
  if (!cart) return [];
  return [
    ...cart.lines.map((line) => `${line.quantity} × ${line.title}: ${formatRupees(lineTotal(line))}`),
    ...cart.charges.map(({ label, amountPaise }) => `${label}: ${formatRupees(amountPaise)}`),
    ...unfilled.map(({ wanted, reason }) => `Not in the cart: ${wanted}. ${reason}`),
    `Total at ${merchantId}: ${formatRupees(cart.totalPaise)}`,
    ...[taxText(cart.tax) ?? []].flat(),
  ];
}
