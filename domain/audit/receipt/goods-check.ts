// Was every invoice matched with goods that a person had received, and before any payment that waited for it?
import { formatRupees, sumOf } from '../../basics/money';
import { type Goods, goodsOf, isNothing, itemsOf, minus, plus } from '../../orders/worth';
import { authorizationOf } from './authorization';
import { demand } from './checklist';
import { dataOf, factsOf } from './facts';
import type { Evidence } from './log-checks';

export function checkGoods({ receipt: { events } }: Evidence): string {
  const ordered = goodsOf(authorizationOf(events)?.cart.lines ?? []);
  let [received, covered]: [Goods, Goods] = [new Map(), new Map()];
  const awaitsMatch = factsOf(events, 'payable.created').some((created) => created.awaitsMatch);
  for (const event of events) {
    if (event.type === 'order.received') {
      demand(event.actor !== event.agentId, `An agent received the goods in event ${event.number}.`);
      received = plus(received, goodsOf(dataOf(event, event.type).lines));
      demand(isNothing(minus(received, ordered)), `Event ${event.number} receives more than was ordered.`);
    } else if (event.type === 'invoice.matched') {
      covered = plus(covered, goodsOf(dataOf(event, event.type).covers));
      demand(isNothing(minus(covered, received)), `Event ${event.number} books goods that had not come.`);
    } else if (event.type === 'payable.released')
      demand(!awaitsMatch || !isNothing(covered), 'It was released before an invoice matched.');
  }
  if (isNothing(received)) return 'Nothing has been received.';
  const count = (goods: Goods): number => sumOf(itemsOf(goods).map(({ quantity }) => quantity));
  const returned = count(goodsOf(factsOf(events, 'order.returned').flatMap(({ lines }) => lines)));
  return [
    `${count(received)} of ${count(ordered)} came${returned > 0 ? `, and ${returned} went back` : ''}.`,
    ...factsOf(events, 'invoice.matched').map(
      ({ number, bookedPaise }) => `Invoice ${number} is booked for ${formatRupees(bookedPaise)}.`,
    ),
  ].join(' ');
}
