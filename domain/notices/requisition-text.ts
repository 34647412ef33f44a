// A requisition, in words for a mail or a chat.
import { formatRupees } from '../basics/money';
import type { Requisition } from '../requisitions/requisition';
import type { Words } from './notice';
import { approvalWords, type NewsKind, pricedLines } from './purchase-text';

export function requisitionText(kind: NewsKind, requisition: Requisition): Words {
  const { id, state, reason, request, hash, carts, totalPaise, unfilled, leftOut, saving, setback } =
    requisition;
  const { title, lines } =
    kind === 'fit'
      ? { title: 'Is this what you want?', lines: [] }
      : kind === 'outcome' || kind === 'pay'
        ? {
            title: state === 'confirmed' ? 'Ordered' : `Not bought: ${state.replace('_', ' ')}`,
            lines: reason ? [reason.detail] : [],
          }
        : approvalWords(kind, requisition, hash);
  const where = carts.length === 1 ? carts[0]?.merchantName : `${carts.length} merchants`;
  return {
    title: carts.length > 0 ? `${title} · ${formatRupees(totalPaise)} at ${where}` : title,
    lines: [
      ...(setback ? [setback] : []),
      ...(carts.length === 0 && request ? [`Asked for: ${request}`] : []),
      ...carts.flatMap((cart) => [
        `${cart.merchantName}${cart.purchaseState ? `, ${cart.purchaseState.replace('_', ' ')}` : ''}:`,
        ...pricedLines(cart),
      ]),
      ...(state === 'no_match' ? [] : unfilled.map((line) => `Not included: ${line.wanted}. ${line.reason}`)),
      ...leftOut.map((merchant) => `${merchant.merchantName} was left out. ${merchant.reason}`),
      ...(carts.length > 0 ? [`Total: ${formatRupees(totalPaise)}`] : []),
      ...(saving ? [`That saves ${formatRupees(saving.paise)} against ${saving.against}.`] : []),
      ...lines,
    ],
    path: `/requisitions/${id}`,
  };
}
