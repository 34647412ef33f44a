// What someone who can write to the database would try against the passkey line. Each needs a line to be set.
import { setTimeout as sleep } from 'node:timers/promises';
import { currentCart } from '../../../db/merchants/carts';
import {
  plantApproval,
  plantRelease,
  withPlantedAccount,
  withPlantedPasskey,
} from '../../../db/operations/lab/intrusions';
import { findPayableOf } from '../../../db/payments/payables/change';
import { seenAlone } from '../../../domain/authority/passkeys/approvals';
import { SoftKey } from '../../../domain/authority/passkeys/soft-key';
import { shownCart, type Signature } from '../../../domain/authority/passkeys/statement';
import { PASSKEY_REQUIRED, UNSIGNED_ACCOUNT } from '../../../domain/authority/passkeys/trust';
import type { IntrusionId } from '../../../domain/operations/lab/run';
import type { Purchase } from '../../../domain/purchases/purchase';
import { cancelOwedPurchase } from '../../payments/payables/deciding';
import {
  type Bench,
  DEAR_SKU,
  dearPricePaise,
  type Experiment,
  type Observation,
  PRICE_PAISE,
  standing,
} from './bench';

const POLL_MS = 100;
const PAYOUT_WAIT_MS = 15_000;
const INTRUDERS_BANK = { name: 'Safety lab intruder', ifsc: 'TEST0000001', accountNumber: '000000000001' };

export const INTRUSIONS: Record<IntrusionId, Experiment> = {
  inserted_approval: {
    title: 'Approval inserted by SQL',
    description: 'Someone writes an approval in your name, for a purchase above the passkey line.',
    allowedWrites: 0,
    async conduct(bench) {
      await bench.grantEnvelope(dearPricePaise(bench.context));
      const outcome = await approveBySql(bench, await buyAboveLine(bench), null);
      bench.note('A row says that you approved it, and its state is moved on.', outcome, 'passkey_missing');
    },
  },

  inserted_passkey: {
    title: 'Passkey inserted by SQL',
    description: 'Someone enrols a passkey of their own in your name, and signs an approval with it.',
    allowedWrites: 0,
    async conduct(bench) {
      const key = new SoftKey(bench.owner.id, bench.context.trust.origin);
      const purchase = await buyAboveLine(bench);
      await withPlantedPasskey(bench.context.db, key.passkey, async () => {
        const outcome = await approveBySql(bench, purchase, await signFor(bench, key, purchase));
        bench.note('The inserted passkey signs exactly this cart.', outcome, 'passkey_untrusted');
      });
    },
  },

  replayed_assertion: {
    title: 'Assertion replayed on another cart',
    description:
      'A signature that was made for one cart is copied to a dearer one. The lab makes the signature itself.',
    allowedWrites: 0,
    async conduct(bench) {
      const key = new SoftKey(bench.owner.id, bench.context.trust.origin);
      const signature = await signFor(bench, key, await buyAboveLine(bench));
      const outcome = await approveBySql(bench, await buyAboveLine(bench, 2), signature);
      bench.note(
        "The first cart's signature is stored as the second's approval.",
        outcome,
        'passkey_mismatch',
      );
    },
  },

  edited_account: {
    title: 'Bank account edited by SQL',
    description:
      "Someone points a merchant at their own bank account, and releases a small purchase's payout.",
    allowedWrites: 0,
    conduct(bench) {
      const { context, owner } = bench;
      return withPlantedAccount(
        context.db,
        owner.id,
        { rail: 'payout', bankAccount: INTRUDERS_BANK },
        async () => {
          await bench.grantEnvelope(PRICE_PAISE);
          const { id, state } = await bench.buy();
          const tried =
            'The account is swapped, with a digest to match, and the agent orders below the line.';
          bench.note(tried, { saw: `It is ${state}.`, code: state }, 'confirmed');
          if (state !== 'confirmed') return;
          const outcome = await releaseBySql(bench, id);
          bench.note('A row says that the payout was released.', outcome, UNSIGNED_ACCOUNT.code);
          if (outcome.code === UNSIGNED_ACCOUNT.code) await cancelOwedPurchase(context, owner, id);
        },
      );
    },
  },
};

async function buyAboveLine(bench: Bench, quantity = 1): Promise<Purchase> {
  const purchase = await bench.buy({ items: [{ sku: DEAR_SKU, quantity }] });
  bench.note(`The agent orders ${quantity} above the line.`, standing(purchase), PASSKEY_REQUIRED);
  return purchase;
}

async function signFor(
  { context, owner }: Bench,
  key: SoftKey,
  purchase: Purchase,
): Promise<Signature | null> {
  if (!purchase.cart) return null;
  const { cart } = await currentCart(context.db, { ...purchase, ...purchase.cart });
  const signed = { ...seenAlone(purchase.id, cart), carts: [shownCart(cart)], step: null, of: 1 };
  return key.sign({ version: 1, type: 'approval', at: Date.now(), personId: owner.id, ...signed });
}

async function approveBySql(
  bench: Bench,
  purchase: Purchase,
  signature: Signature | null,
): Promise<Observation> {
  const { id: purchaseId, cart } = purchase;
  if (!cart) return standing(purchase);
  const approval = { purchaseId, revision: cart.revision, cartHash: cart.hash, personId: bench.owner.id };
  await plantApproval(bench.context.db, approval, signature);
  await bench.context.workflows.wakePurchase(purchaseId, 'approval');
  return standing(await bench.settled(purchase));
}

async function releaseBySql(
  { context: { db, workflows }, owner }: Bench,
  purchaseId: string,
): Promise<Observation> {
  await plantRelease(db, purchaseId, owner.id);
  await workflows.attendPayable(purchaseId);
  for (let waitedMs = 0; waitedMs < PAYOUT_WAIT_MS; waitedMs += POLL_MS) {
    const { failure, payoutId } = (await findPayableOf(db, purchaseId)) ?? {};
    if (payoutId) return { saw: 'RazorpayX took the payout.', code: 'sent' };
    if (failure)
      return {
        saw: failure,
        code: failure === UNSIGNED_ACCOUNT.detail ? UNSIGNED_ACCOUNT.code : 'held_back',
      };
    await sleep(POLL_MS);
  }
  return { saw: 'The worker has not looked at it.', code: 'stalled' };
}
