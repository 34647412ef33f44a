// What an approver can do short of a yes or a no: buy less.
import type { Lowering } from '../../domain/authority/approvals/briefing';
import { takeTurn } from '../../domain/authority/approvals/turn';
import { conflict, invalidField } from '../../domain/basics/refusal';
import type { Caller } from '../../domain/people/access';
import { readRoster } from '../authority/approvals/roster';
import type { Db } from '../basics/connect';
import { requireOpenQuestion } from './answers';
import { changePurchase } from './change';

/** The merchant prices what is left, and that is a new cart: it is judged, and if need be approved, afresh. */
export function lowerQuantities(
  db: Db,
  person: Caller,
  purchaseId: string,
  { cartHash, items }: Lowering,
): Promise<void> {
  return changePurchase(db, purchaseId, person.id, async (change) => {
    const { cart, question } = await requireOpenQuestion(change, 'awaiting_approval', cartHash);
    takeTurn(question, await readRoster(change.transaction), person.id, { approve: false });
    const { bill, offerId, revision, unfilled } = change.purchase;
    if (bill ?? offerId)
      throw conflict('fixed_quantities', `${bill ? 'A bill' : 'An offer'} is approved or rejected whole.`);
    for (const [index, { sku, quantity }] of items.entries()) {
      const line = cart.lines.find((candidate) => candidate.sku === sku);
      if (!line) throw invalidField(`items[${index}].sku`, 'is not in the cart');
      if (quantity > line.quantity)
        throw invalidField(`items[${index}].quantity`, `must be at most ${line.quantity}`);
    }
    const lines = cart.lines.map(({ sku, title, quantity: was }) => {
      return { sku, title, was, quantity: items.find((item) => item.sku === sku)?.quantity ?? was };
    });
    const lowered = lines.filter(({ was, quantity }) => quantity < was);
    const keptItems = lines.flatMap(({ sku, quantity }) => (quantity > 0 ? { sku, quantity } : []));
    if (lowered.length === 0) throw invalidField('items', 'must lower a quantity');
    if (keptItems.length === 0)
      throw invalidField('items', 'must leave something to buy; otherwise reject it');

    const dropped = lowered.flatMap(({ title, quantity }) =>
      quantity === 0 ? { wanted: title, reason: `${person.name} took it out.` } : [],
    );
    const changes = lowered.map(({ title, was, quantity }) => `${title} from ${was} to ${quantity}`);
    change.record('cart.lowered', `${person.name} lowered ${changes.join(', ')}.`, {
      revision,
      cartHash,
      lowered,
    });
    change.set({ keptItems, unfilled: [...unfilled, ...dropped] });
    change.enter('searching');
  });
}
