import { z } from 'zod';
import { readAddress } from '../../../db/people/addresses';
import {
  cancelBasket,
  createBasket,
  recordShown,
  replaceBasket,
  submitBasket,
} from '../../../db/shopping/baskets';
import { id } from '../../../domain/basics/fields';
import { conflict } from '../../../domain/basics/refusal';
import type { UcpMessage } from '../../../domain/merchants/ucp/protocol';
import { isUnpaid } from '../../../domain/purchases/states';
import {
  type Basket,
  type BasketContents,
  linesByMerchant,
  type Terms,
  termsCover,
} from '../../../domain/shopping/ucp/basket';
import { type Outcome, outcomeOf, wasOrdered } from './outcome';
import { type Part, recoverable, toUcpFulfillment, toUcpGoods } from '../../../domain/shopping/ucp/replies';
import { checkoutRequestSchema, metaSchema as meta } from '../../../domain/shopping/ucp/requests';
import { itemsOf, priceParts, problemsOf, readWrite, savedAddresses } from './baskets';
import { readCart } from './cart';
import { operationsOf, type Shopper } from './operation';
import { cancelUnpaid, partOf, purchaseOf, readCheckout, readPurchases, startPurchases } from './purchases';

const operation = operationsOf('checkout', 'fulfillment');

/** A checkout that has not been submitted, as it would be bought now. */
interface Trial {
  parts: Part[];
  terms: Terms[];
  messages: UcpMessage[];
}

const CHANGED = recoverable(
  'terms_changed',
  'The total or the address is not what was last shown. Check it, and complete the checkout again.',
);

const isReady = ({ messages }: Trial): boolean => messages.every(({ type }) => type !== 'error');

function permitQuote({ firewall }: Shopper, contents: BasketContents): Promise<void> {
  const parts = [...linesByMerchant(contents)];
  return firewall.permit(
    'quote_cart',
    ...parts.map(([merchantId, lines]) => ({ merchantId, items: itemsOf(lines) })),
  );
}

async function tryCheckout(shopper: Shopper, { contents }: Basket): Promise<Trial> {
  const parts = await priceParts(shopper, contents);
  const priced = parts.filter((part) => 'terms' in part);
  const verdicts = priced.flatMap(({ decision: { verdict, code, detail } }) => {
    if (verdict === 'deny') return recoverable(code, detail);
    const content = `Once this is completed, a person must approve it. ${detail}`;
    return verdict === 'needs_approval' ? { type: 'info', code: 'approval_ahead', content } : [];
  });
  const empty = parts.length === 0 ? [recoverable('missing', 'Add a line.', '$.line_items')] : [];
  return {
    parts,
    terms: priced.map(({ terms }) => terms),
    messages: [...empty, ...problemsOf(parts), ...verdicts],
  };
}

async function showTrial(shopper: Shopper, basket: Basket, trial: Trial): Promise<object> {
  const { parts, terms, messages } = trial;
  await recordShown(shopper.context.db, basket, terms);
  const selectedId = terms[0]?.addressId ?? basket.contents.addressId;
  const mayChoose = (await shopper.firewall.list()).some(({ name }) => name === 'list_addresses');
  const offered = (await savedAddresses(shopper)).filter(({ id }) => mayChoose || id === selectedId);
  const outcome: Outcome = { status: isReady(trial) ? 'ready_for_complete' : 'incomplete', messages };
  return { ...describe(basket, parts, outcome), fulfillment: toUcpFulfillment(parts, offered, selectedId) };
}

/** Once it has ended, it shows only what was ordered, if anything was. */
async function showPurchases(shopper: Shopper, basket: Basket): Promise<object> {
  const { db, publicUrl } = shopper.context;
  const purchases = await readPurchases(shopper, basket);
  const asked = [...linesByMerchant(basket.contents)].map(([merchantId, lines]) => ({ merchantId, lines }));
  const unstarted = asked.filter(
    (part) => !purchases.some(({ merchantId }) => merchantId === part.merchantId),
  );
  const outcome = outcomeOf(
    purchases,
    basket.isClosed ? [] : unstarted.map(({ merchantId }) => merchantId),
    publicUrl,
  );
  const parts = outcome.order
    ? purchases.filter(wasOrdered).map((purchase) => partOf(basket, purchase))
    : [...purchases.map((purchase) => partOf(basket, purchase)), ...unstarted];
  const address = purchases[0] && (await readAddress(db, purchases[0].addressId));
  return {
    ...describe(basket, parts, outcome),
    ...(address && { fulfillment: toUcpFulfillment(parts, [address], address.id) }),
  };
}

function describe({ id, isSubmitted, expiresAt }: Basket, parts: Part[], outcome: Outcome): object {
  return { id, ...outcome, ...toUcpGoods(parts), links: [], ...(!isSubmitted && { expires_at: expiresAt }) };
}

async function show(shopper: Shopper, id: string): Promise<object> {
  const basket = await readCheckout(shopper, id);
  if (basket.isSubmitted || basket.isClosed) return showPurchases(shopper, basket);
  return showTrial(shopper, basket, await tryCheckout(shopper, basket));
}

export const CHECKOUT_OPERATIONS = [
  operation({
    name: 'create_checkout',
    description: "Prices lines, or a cart's, and tries them against the policy. It reserves nothing.",
    effect: 'adds',
    input: z.strictObject({
      meta,
      checkout: checkoutRequestSchema.partial({ line_items: true }).extend({ cart_id: id.optional() }),
    }),
    async run(shopper, { meta, checkout }) {
      const cart = checkout.cart_id ? await readCart(shopper, checkout.cart_id) : undefined;
      const write = await readWrite(shopper, meta, { line_items: [], ...checkout }, cart?.contents.lines);
      await permitQuote(shopper, write.contents);
      return show(shopper, await createBasket(shopper.context.db, 'checkout', write, cart?.id));
    },
  }),
  operation({
    name: 'get_checkout',
    description: 'Reads a checkout. After an escalation, this tells when a person has acted.',
    effect: 'reads',
    input: z.strictObject({ meta, id }),
    async run(shopper, { id }) {
      const { isSubmitted, contents } = await readCheckout(shopper, id);
      await (isSubmitted ? shopper.firewall.permit('get_purchase', {}) : permitQuote(shopper, contents));
      return show(shopper, id);
    },
  }),
  operation({
    name: 'update_checkout',
    description: "Replaces a checkout's lines and destination, until it is completed.",
    effect: 'changes',
    input: z.strictObject({ meta, id, checkout: checkoutRequestSchema }),
    async run(shopper, { meta, id, checkout }) {
      const write = await readWrite(shopper, meta, checkout);
      await permitQuote(shopper, write.contents);
      await readCheckout(shopper, id);
      await replaceBasket(shopper.context.db, id, write);
      return show(shopper, id);
    },
  }),
  operation({
    name: 'complete_checkout',
    description:
      'Starts one purchase at each merchant, at no more than the totals last shown. It takes no payment instrument: give continue_url to a person.',
    effect: 'adds',
    input: z.strictObject({ meta, id, checkout: z.object({}).optional() }),
    async run(shopper, { id }) {
      const permit = (basket: Basket, terms: Terms[]): Promise<void> =>
        shopper.firewall.permit('start_purchase', ...terms.map((part) => purchaseOf(basket, part)));
      const basket = await readCheckout(shopper, id);
      if (basket.isSubmitted || basket.isClosed) await permit(basket, basket.shown);
      else {
        const trial = await tryCheckout(shopper, basket);
        await permit(basket, trial.terms);
        if (isReady(trial) && !termsCover(basket.shown, trial.terms)) trial.messages.push(CHANGED);
        if (isReady(trial)) await submitBasket(shopper.context.db, basket, trial.terms);
        else if (!(await readCheckout(shopper, id)).isSubmitted) return showTrial(shopper, basket, trial);
      }
      const submitted = await readCheckout(shopper, id);
      if (submitted.isClosed) return showPurchases(shopper, submitted);
      if (!submitted.isSubmitted || submitted.revision !== basket.revision)
        throw conflict('terms_changed', 'The checkout was changed meanwhile. Read it again.');
      await startPurchases(shopper, submitted);
      return showPurchases(shopper, submitted);
    },
  }),
  operation({
    name: 'cancel_checkout',
    description: 'Cancels a checkout, and whichever of its purchases are unpaid.',
    effect: 'changes',
    input: z.strictObject({ meta, id }),
    async run(shopper, { id }) {
      await shopper.firewall.permit('cancel_purchase', {});
      const purchases = await readPurchases(shopper, await readCheckout(shopper, id));
      if (purchases.some(wasOrdered) && !purchases.some(({ state }) => isUnpaid(state)))
        throw conflict('wrong_state', 'It is paid and ordered. Only a person can cancel it now.');
      await cancelBasket(shopper.context.db, id);
      await cancelUnpaid(shopper, await readPurchases(shopper, await readCheckout(shopper, id)));
      return show(shopper, id);
    },
  }),
];
