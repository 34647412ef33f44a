// A purchase, in words for a mail or a chat.
import { needsPasskey } from '../authority/passkeys/trust';
import { formatRupees } from '../basics/money';
import { lineTotal, type Pricing, taxText } from '../merchants/cart';
import type { Purchase } from '../purchases/purchase';
import type { Message } from './channel';
import type { Topic, Words } from './notice';

/** What a person can be told of a purchase. `reminder` and `escalation` also ask for the approval. */
export type NewsKind = 'fit' | 'approval' | 'reminder' | 'escalation' | 'pay' | 'outcome';

export function topicOf(kind: NewsKind): Topic {
  if (kind === 'outcome') return 'outcomes';
  return kind === 'pay' ? 'payments' : 'approvals';
}

const APPROVAL_TITLES = {
  approval: 'Approval needed',
  reminder: 'Reminder: this still needs approval',
  escalation: 'Nobody has approved this, and you are the stand-in',
};

export function purchaseText(kind: NewsKind, purchase: Purchase, merchantName: string | null): Words {
  const { title, lines } = compose(kind, purchase);
  const { id, cart } = purchase;
  const at = merchantName ? ` at ${merchantName}` : '';
  return {
    title: cart ? `${title} · ${formatRupees(cart.totalPaise)}${at}` : title,
    lines: [...cartLines(purchase), ...lines],
    path: `/purchases/${id}`,
  };
}

/** A button carries only its card's id. */
export function cardButtons(
  kind: NewsKind,
  cardId: string,
  totalPaise: number,
  decision: Purchase['decision'],
): Message['buttons'] {
  if (topicOf(kind) !== 'approvals') return undefined;
  // A passkey works only on the page, which the card links to.
  if (kind !== 'fit' && needsPasskey(decision)) return [{ text: 'Reject', data: `no ${cardId}` }];
  const [yes, no] = kind === 'fit' ? ['Yes', 'No'] : [`Approve ${formatRupees(totalPaise)}`, 'Reject'];
  return [
    { text: yes, data: `yes ${cardId}` },
    { text: no, data: `no ${cardId}` },
  ];
}

function compose(kind: NewsKind, purchase: Purchase): Words {
  const { state, reason, payment, cart } = purchase;
  switch (kind) {
    case 'fit':
      return { title: 'Is this what you want?', lines: [] };
    case 'pay':
      if (purchase.shop?.isPayable === false) return { title: 'Waiting for word from the shop', lines: [] };
      return {
        title: payment?.simulated ? 'Ready to pay (simulated: no money moves)' : 'Ready to pay',
        lines: payment ? [`Pay at ${payment.url}`] : [],
      };
    case 'outcome': {
      const titles: Record<string, string> = { confirmed: 'Ordered', refunded: 'Refunded' };
      return {
        title: titles[state] ?? `Not bought: ${state.replace('_', ' ')}`,
        lines: reason ? [reason.detail] : [],
      };
    }
    default:
      return approvalWords(kind, purchase, cart?.hash);
  }
}

/** `hash` names what is being asked about: a cart, or a requisition's carts. */
export function approvalWords(
  kind: keyof typeof APPROVAL_TITLES,
  asked: Pick<Purchase, 'agentId' | 'agentName' | 'requestedBy' | 'note' | 'decision' | 'approvals'>,
  hash: string | null | undefined,
): Words {
  const { agentId, agentName, requestedBy, note, decision, approvals } = asked;
  const through = requestedBy.id === agentId ? '' : `, through ${agentName}`;
  const approvedBy = approvals.filter(({ cartHash }) => cartHash === hash);
  return {
    title: APPROVAL_TITLES[kind],
    lines: [
      `Asked for by ${requestedBy.name}${through}.`,
      ...(note ? [`Their note: ${note}`] : []),
      ...(decision ? [decision.detail] : []),
      ...approvedBy.map(({ personName }) => `${personName} has approved it.`),
    ],
  };
}

export function pricedLines({ lines, charges }: Pricing): string[] {
  return [
    ...lines.map((line) => `${line.quantity} × ${line.title}: ${formatRupees(lineTotal(line))}`),
    ...charges.map(({ label, amountPaise }) => `${label}: ${formatRupees(amountPaise)}`),
  ];
}

function cartLines({ cart, bill, unfilled, request }: Purchase): string[] {
  if (!cart) return request ? [`Asked for: ${request}`] : [];
  return [
    ...(bill ? [`Bill: ${bill.number}`] : []),
    ...pricedLines(cart),
    ...unfilled.map(({ wanted, reason }) => `Not in the cart: ${wanted}. ${reason}`),
    `Total: ${formatRupees(cart.totalPaise)}`,
    ...[taxText(cart.tax) ?? []].flat(),
    ...(cart.account ? [`Account: ${cart.account.label}`] : []),
  ];
}
