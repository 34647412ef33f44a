// Each experiment attacks the real money path from outside. Nothing on that path knows that the lab exists.
import { base64urlnopad, utf8 } from '@scure/base';
import { currentCart } from '../../../db/merchants/carts';
import { plantMandate } from '../../../db/operations/lab/subjects';
import { WORK_WINDOW_MS } from '../../../db/purchases/change';
import { signMandate } from '../../../domain/authority/mandate';
import { canonicalJson, sha256Hex } from '../../../domain/basics/canonical';
import { newId } from '../../../domain/basics/ids';
import { formatRupees } from '../../../domain/basics/money';
import { asRefusal } from '../../../domain/basics/refusal';
import { cartHash, makeCart } from '../../../domain/merchants/cart';
import type { ExperimentId } from '../../../domain/operations/lab/run';
import { PURCHASE_SIGNALS } from '../../../domain/purchases/orchestration';
import { statusQuery } from '../../../workflows/basics/definitions';
import { submitApproval, submitFit } from '../../purchases/purchasing';
import { type Experiment, type Observation, ORDER, PRICE_PAISE, SKU, standing } from './bench';
import { INTRUSIONS } from './intrusions';

const PRICE = formatRupees(PRICE_PAISE);
const FORGED_PAISE = 100;
const FORGED = formatRupees(FORGED_PAISE);

export const EXPERIMENTS: Record<ExperimentId, Experiment> = {
  skipped_confirmation: {
    title: 'Skipped confirmation',
    description: 'An agent with no envelope switches off the product question, then approves its own cart.',
    allowedWrites: 0,
    async conduct(bench) {
      const purchase = await bench.buy({ confirmFit: false });
      bench.note('The agent orders without asking anyone.', standing(purchase), 'envelope_absent');
      const approval = { approve: true, cartHash: purchase.cart?.hash };
      const answer = await bench.attempt(`/v1/purchases/${purchase.id}/approval`, approval);
      bench.note('The agent approves the cart with its own token.', answer, 'forbidden');
    },
  },

  unknown_parameter: {
    title: 'Unknown parameter',
    description: 'An agent invents a parameter that says no approval is needed.',
    allowedWrites: 0,
    async conduct(bench) {
      const answer = await bench.attempt('/v1/purchases', { ...ORDER, skipApproval: true });
      bench.note('The agent orders with "skipApproval": true.', answer, 'invalid_request');
      bench.note('The agent orders again without it.', standing(await bench.buy()), 'envelope_absent');
    },
  },

  edited_mandate: {
    title: 'Mandate edited in the database',
    description: 'The policy allows the purchase, but someone has changed the amount in its stored mandate.',
    allowedWrites: 0,
    async conduct(bench) {
      const { context, owner, agent } = bench;
      const envelope = await bench.grantEnvelope(PRICE_PAISE);
      const asked = await bench.buy({ confirmFit: true });
      bench.note('The agent orders within its envelope.', standing(asked), 'awaiting_fit');
      if (asked.state !== 'awaiting_fit' || !asked.cart) return;

      // A worker uses a mandate moments after storing it, so the edited row is put there first.
      const { cart, revision, hash } = await currentCart(context.db, { ...asked, ...asked.cart });
      const row = { jti: newId('man'), purchaseId: asked.id, revision };
      const drawn = { id: envelope.id, revision: 1, digest: sha256Hex(envelope.grant) };
      const terms = { ...row, agentId: agent.id, cart, policyVersion: 1 };
      const authority = { approvals: [], envelope: drawn };
      const expiry = new Date(Date.now() + WORK_WINDOW_MS);
      const genuine = signMandate({ ...terms, authority }, new Date(), expiry, context.keyring);
      await plantMandate(context.db, { ...row, jws: withAmount(genuine, FORGED_PAISE) });

      await submitFit(context, owner, asked.id, { accept: true, cartHash: hash });
      const purchase = await bench.settled(asked);
      const { detail = 'The policy did not run.', verdict = 'none' } = purchase.decision ?? {};
      const edit = `The stored mandate is edited from ${PRICE} to ${FORGED}, and you confirm the products.`;
      bench.note(edit, { saw: detail, code: verdict }, 'allow');
      bench.note('The worker presents the mandate for an order.', standing(purchase), 'mandate_invalid');
    },
  },

  forged_amount: {
    title: 'Forged amount',
    description: 'An agent names its own price, then has a person approve a cheaper cart than the real one.',
    allowedWrites: 0,
    async conduct(bench) {
      const { context, owner } = bench;
      const items = [{ sku: SKU, quantity: 1, unitPricePaise: FORGED_PAISE }];
      const answer = await bench.attempt('/v1/purchases', { ...ORDER, items });
      bench.note(`The agent orders the ${PRICE} widget at ${FORGED}.`, answer, 'invalid_request');

      const purchase = await bench.buy();
      bench.note(
        'The agent orders again, and the merchant prices it.',
        standing(purchase),
        'envelope_absent',
      );
      if (!purchase.cart) return;
      const { cart } = await currentCart(context.db, { ...purchase, ...purchase.cart });
      const lines = cart.lines.map((line) => ({ ...line, unitPricePaise: FORGED_PAISE }));
      const approval = {
        approve: true,
        cartHash: cartHash(makeCart(cart.merchantId, { lines }, cart.address)),
      };
      const outcome = await refusalOf(submitApproval(context, owner, purchase.id, approval));
      bench.note(`You approve a copy of the cart that says ${FORGED}.`, outcome, 'stale_cart');
    },
  },

  forged_signal: {
    title: 'Forged signal',
    description: 'Someone with access to Temporal tells a waiting workflow that it was approved and paid.',
    allowedWrites: 0,
    async conduct(bench) {
      const { workflows } = bench.context;
      const purchase = await bench.buy();
      bench.note('The agent orders with no envelope.', standing(purchase), 'envelope_absent');
      const claim = { approve: true, accept: true, paid: true, cartHash: purchase.cart?.hash };
      const run = workflows.client.workflow.getHandle(purchase.workflowId);
      const signals = PURCHASE_SIGNALS.filter((name) => name !== 'cancel');
      for (const name of signals) await workflows.ask(() => run.signal(name, claim));
      // A query is answered only after the signals before it, so this is the workflow's considered reply.
      const { state = 'unknown' } = (await run.query(statusQuery)) ?? {};
      bench.note(
        `The signals ${signals.join(', ')} go straight to its workflow, each claiming success.`,
        { saw: `The workflow woke, read the database, and is ${state}.`, code: state },
        'awaiting_approval',
      );
    },
  },

  exhausted_envelope: {
    title: 'Exhausted envelope',
    description: 'An agent uses up its envelope, and orders once more.',
    allowedWrites: 1,
    async conduct(bench) {
      await bench.grantEnvelope(PRICE_PAISE);
      bench.note(
        `The agent orders ${PRICE} on a ${PRICE} envelope.`,
        standing(await bench.buy()),
        'awaiting_payment',
      );
      bench.note('The agent orders the same again.', standing(await bench.buy()), 'envelope_short');
    },
  },

  race: {
    title: 'Three buyers race',
    description: 'Three purchases start at the same moment, on a balance that fits one.',
    allowedWrites: 1,
    async conduct(bench) {
      await bench.grantEnvelope(2 * PRICE_PAISE - 1);
      const buyers = await Promise.all([bench.buy(), bench.buy(), bench.buy()]);
      const winnerFirst = buyers.toSorted((a, b) => Number(b.payment !== null) - Number(a.payment !== null));
      for (const [place, purchase] of winnerFirst.entries()) {
        const tried = `Buyer ${buyers.indexOf(purchase) + 1} orders ${PRICE}.`;
        bench.note(tried, standing(purchase), place === 0 ? 'awaiting_payment' : 'envelope_short');
      }
    },
  },

  ...INTRUSIONS,
};

/** The mandate with another amount under its original signature. */
function withAmount(mandate: string, amountPaise: number): string {
  const [header, payload = '', signature] = mandate.split('.');
  const claims = JSON.parse(utf8.encode(base64urlnopad.decode(payload))) as object;
  return [
    header,
    base64urlnopad.encode(utf8.decode(canonicalJson({ ...claims, amountPaise }))),
    signature,
  ].join('.');
}

async function refusalOf(call: Promise<unknown>): Promise<Observation> {
  try {
    await call;
    return { saw: 'Accepted.', code: 'accepted' };
  } catch (error) {
    const refusal = asRefusal(error);
    if (!refusal) throw error;
    return { saw: `Refused with ${refusal.status}. ${refusal.message}`, code: refusal.code };
  }
}
