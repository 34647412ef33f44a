// A requisition, in lines for a terminal.
import { formatRupees } from '../../../domain/basics/money';
import type { Requisition } from '../../../domain/requisitions/requisition';
import { table } from '../../basics/output';
import { shorten } from '../purchase-text';

const indent = (line: string): string => `  ${line}`;

export function proposalText({ carts, lines, totalPaise, leftOut, saving, setback }: Requisition): string[] {
  const rows = carts.flatMap((cart) => [
    ...cart.lines.map((line) => [
      `${line.quantity} ×`,
      shorten(line.title, 80),
      formatRupees(line.totalPaise),
    ]),
    ...cart.charges.map(({ label, amountPaise }) => ['', shorten(label, 80), formatRupees(amountPaise)]),
    [
      '',
      `Total at ${cart.merchantName}${cart.purchaseId ? ` (${cart.purchaseId})` : ''}`,
      formatRupees(cart.totalPaise),
    ],
  ]);
  return [
    ...(setback ? [setback] : []),
    ...table(carts.length > 1 ? [...rows, ['', 'In all', formatRupees(totalPaise)]] : rows),
    ...lines.flatMap(({ wanted, reason }) => (reason ? `Not included: ${wanted}. ${reason}` : [])),
    ...leftOut.map(({ merchantName, reason }) => `${merchantName} was left out. ${reason}`),
    ...(saving ? [`That saves ${formatRupees(saving.paise)} against ${saving.against}.`] : []),
  ].map(indent);
}

export function requisitionStatus({ id, state, reason }: Requisition): string[] {
  return [`${id} is ${state}.${reason ? ` ${reason.detail} (${reason.code})` : ''}`];
}

/** Lines and choices are numbered from 1, as `fit --pick` takes them. */
export function comparisonText({ lines, quotes }: Requisition): string[] {
  return lines.flatMap(({ wanted, choices }, place) => {
    const offers = quotes.flatMap(({ merchantName, lines: quoted }) =>
      quoted
        .filter(({ line }) => line === place)
        .map(({ won, quantity, title, costPaise, per }) => [
          won ? 'chosen' : '',
          merchantName,
          `${quantity} × ${shorten(title, 60)}`,
          formatRupees(costPaise),
          per ? `${formatRupees(per.paise)} a ${per.unit}` : '',
        ]),
    );
    const others = choices.map(({ merchantName, quantity, title, unitPricePaise, isMatch }, at) => [
      `--pick ${place + 1}=${at + 1}`,
      merchantName,
      `${quantity} × ${shorten(title, 60)}`,
      formatRupees(quantity * unitPricePaise),
      isMatch ? '' : 'only near',
    ]);
    return [`${place + 1}. ${wanted}`, ...table([...offers, ...others]).map(indent)];
  });
}
