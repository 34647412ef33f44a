import { z } from 'zod';
import { listPurchases } from '../../../../db/purchases/views';
import { claimKey } from '../../../../db/shopping/tool-keys';
import { receiptSchema } from '../../../../domain/audit/receipt/format';
import { id, pageQuery } from '../../../../domain/basics/fields';
import { conflict, parseInput } from '../../../../domain/basics/refusal';
import { newBillSchema } from '../../../../domain/merchants/bill';
import { type NewPurchase, newPurchaseSchema, type Purchase } from '../../../../domain/purchases/purchase';
import { PURCHASE_STATES, type PurchaseState } from '../../../../domain/purchases/states';
import { viewReceipt } from '../../../audit/receipts';
import { awaitPurchase, cancelPurchase, startPurchase, viewPurchase } from '../../../purchases/purchasing';
import { progressOf, progressSchema } from './progress';
import { idempotencyKey, type Session, tool } from './session';

const NEEDS_A_PERSON: PurchaseState[] = ['awaiting_fit', 'awaiting_approval', 'awaiting_payment'];

const { request, items, merchantId, budgetPaise, addressId, confirmFit, note, metadata } =
  newPurchaseSchema.shape;

/** Waits for the verdict, so that the agent learns in one call whether it may go on. */
export async function settledProgress(session: Session, { id }: Purchase): ReturnType<typeof progressOf> {
  return progressOf(session, await awaitPurchase(session.context, session.caller, id, NEEDS_A_PERSON));
}

/** For the other tools that start a purchase, so that none is a way round the rules on start_purchase. */
export async function startGuarded(session: Session, key: string, body: NewPurchase): Promise<Purchase> {
  await session.alsoGuard('start_purchase', body);
  return startPurchase(session.context, session.caller, key, body);
}

export const startPurchaseTool = tool({
  name: 'start_purchase',
  title: 'Start a purchase',
  description:
    'Starts buying one cart from one merchant, and waits up to 30 s for the verdict. Give merchantId and items, or a request in plain words. The merchant sets the prices, the policy judges the cart, and a person pays, or has set money aside beforehand. To compare merchants, or buy from several, use start_requisition if you have it.',
  effect: 'adds',
  input: z.strictObject({
    merchantId,
    items,
    request: request.describe('What to buy, in plain language. Give this or `items`.'),
    budgetPaise,
    addressId,
    confirmFit,
    note,
    metadata,
    idempotencyKey,
  }),
  output: progressSchema,
  async run(session, { idempotencyKey, ...body }) {
    const wanted = parseInput(newPurchaseSchema, body);
    return settledProgress(
      session,
      await startPurchase(session.context, session.caller, idempotencyKey, wanted),
    );
  },
});

export const payBill = tool({
  name: 'pay_bill',
  title: 'Ask to pay a bill',
  description:
    "Asks to pay a merchant's invoice or renewal, and waits up to 30 s for the verdict. A person approves it, and finance pays it to the account on record, which you cannot set.",
  effect: 'adds',
  input: z.strictObject({
    merchantId: merchantId.unwrap(),
    bill: newBillSchema,
    note,
    metadata,
    idempotencyKey,
  }),
  output: progressSchema,
  run: async (session, { idempotencyKey, ...body }) =>
    settledProgress(session, await startGuarded(session, idempotencyKey, body)),
});

export const getPurchase = tool({
  name: 'get_purchase',
  title: "Read or await a purchase's status",
  description: 'Reads a purchase. With `until`, waits up to 30 s for one of those states or an end.',
  effect: 'reads',
  input: z.strictObject({
    purchaseId: id,
    until: z.array(z.enum(PURCHASE_STATES)).min(1).max(20).optional(),
  }),
  output: progressSchema,
  async run(session, { purchaseId, until }) {
    const { context, caller } = session;
    const reading = until
      ? awaitPurchase(context, caller, purchaseId, until)
      : viewPurchase(context, caller, purchaseId);
    return progressOf(session, await reading);
  },
});

export const listPurchasesTool = tool({
  name: 'list_purchases',
  title: 'List purchases',
  description: "Lists this agent's purchases, newest first.",
  effect: 'reads',
  input: z.strictObject({
    state: z.array(z.enum(PURCHASE_STATES)).min(1).max(20).optional(),
    limit: z.int().min(1).max(50).default(10),
    cursor: pageQuery.shape.cursor,
  }),
  output: z.object({
    items: z.array(
      progressSchema
        .pick({ id: true, state: true, merchantId: true, cart: true })
        .extend({ createdAt: z.string() }),
    ),
    nextCursor: z.string().nullable(),
  }),
  run: ({ context: { db, links }, caller, agent }, filter) =>
    listPurchases(db, links, caller, { ...filter, agentId: agent.id }),
});

export const getReceipt = tool({
  name: 'get_receipt',
  title: "Get a purchase's receipt",
  description:
    "Gives a purchase's events and signed mandate, with proofs that `countersign verify` checks offline.",
  effect: 'reads',
  input: z.strictObject({ purchaseId: id }),
  output: receiptSchema,
  run: ({ context, caller }, { purchaseId }) => viewReceipt(context, caller, purchaseId),
});

export const cancelPurchaseTool = tool({
  name: 'cancel_purchase',
  title: 'Cancel an unpaid purchase',
  description:
    'Cancels a purchase that has not been paid, and frees its budget and stock. For a paid one, use ask_for_refund.',
  effect: 'changes',
  input: z.strictObject({ purchaseId: id, idempotencyKey }),
  output: progressSchema,
  async run(session, { purchaseId, idempotencyKey }) {
    const { context, caller } = session;
    await claimKey(context.db, `${caller.id} cancel`, idempotencyKey, { purchaseId });
    return progressOf(session, await cancelPurchase(context, caller, purchaseId));
  },
});

export const reorder = tool({
  name: 'reorder',
  title: 'Buy the same again',
  description:
    "Starts a new purchase of an earlier one's lines, to the same address, at today's prices. The policy judges it afresh.",
  effect: 'adds',
  input: z.strictObject({ purchaseId: id, budgetPaise, addressId: id.optional(), idempotencyKey }),
  output: progressSchema,
  async run(session, { purchaseId, idempotencyKey, ...changes }) {
    const { cart, merchantId, addressId } = await viewPurchase(session.context, session.caller, purchaseId);
    if (!cart || !merchantId) throw conflict('wrong_state', 'That purchase has no cart to order again.');
    const items = cart.lines.map(({ sku, quantity }) => ({ sku, quantity }));
    return settledProgress(
      session,
      await startGuarded(session, idempotencyKey, { merchantId, items, addressId, ...changes }),
    );
  },
});
