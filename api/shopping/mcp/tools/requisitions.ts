import { z } from 'zod';
import { claimKey } from '../../../../db/shopping/tool-keys';
import { id } from '../../../../domain/basics/fields';
import { parseInput } from '../../../../domain/basics/refusal';
import {
  newRequisitionSchema,
  type Requisition,
  requisitionSchema,
} from '../../../../domain/requisitions/requisition';
import { REQUISITION_STATES, type RequisitionState } from '../../../../domain/requisitions/states';
import {
  awaitRequisition,
  callOffRequisition,
  startRequisition,
  viewRequisition,
} from '../../../requisitions/requisitioning';
import { idempotencyKey, tool } from './session';

const KEEP_WAITING = 'Call get_requisition again to wait for it.';

const NEXT: Record<RequisitionState, string> = {
  searching: `Every merchant is being searched. ${KEEP_WAITING}`,
  quoting: `Merchants are quoting. ${KEEP_WAITING}`,
  awaiting_fit:
    'A person must say in the dashboard whether these are the right products. You cannot answer for them.',
  authorizing: `The policy is judging the sum. ${KEEP_WAITING}`,
  awaiting_approval: 'A person must approve the sum in the dashboard, at /inbox. You cannot approve it.',
  ordering: `Its purchases are being opened. ${KEEP_WAITING}`,
  buying:
    "Follow each cart's purchaseId with get_purchase. If one fails, this requisition offers its lines afresh.",
  confirmed: 'It is over. `unfilled` lists anything that was not bought.',
  no_match: 'Nothing matched; `unfilled` says why. Search, and start a purchase with items.',
  denied:
    'No approval overrides this: ask for less, or tell the person you are buying for. Splitting the list is no remedy.',
  rejected: 'A person said no. Do not ask for the same again unless they tell you to.',
  expired: 'Nobody answered or paid in time. Start it again only if it is still wanted.',
  cancelled: 'It was cancelled; `reason` says why.',
  failed: 'It failed; `reason` says why. Mend that before starting another.',
};

const output = z.object({
  ...requisitionSchema.pick({
    id: true,
    state: true,
    reason: true,
    totalPaise: true,
    carts: true,
    unfilled: true,
    leftOut: true,
    saving: true,
    purchaseIds: true,
    expiresAt: true,
  }).shape,
  next: z.string().describe('What to do now.'),
});

const withNext = (requisition: Requisition): z.input<typeof output> => ({
  ...requisition,
  next: NEXT[requisition.state],
});

const { request, againOf, budgetPaise, addressId, confirmFit } = newRequisitionSchema.shape;

export const startRequisitionTool = tool({
  name: 'start_requisition',
  title: 'Buy a list from whichever merchants are cheapest',
  description:
    'Use this when no merchant is named. Every merchant quotes for a request in plain words, and the cheapest split, with tax and shipping, is judged and approved as one sum. It waits up to 30 s for the verdict.',
  effect: 'adds',
  input: z.strictObject({ request, againOf, budgetPaise, addressId, confirmFit, idempotencyKey }),
  output,
  async run(session, { idempotencyKey, ...body }) {
    const { context, caller } = session;
    const wanted = parseInput(newRequisitionSchema, body);
    await session.alsoGuard('start_purchase', wanted);
    const started = await startRequisition(context, caller, idempotencyKey, wanted);
    return withNext(
      await awaitRequisition(context, caller, started.id, ['awaiting_fit', 'awaiting_approval', 'buying']),
    );
  },
});

export const getRequisition = tool({
  name: 'get_requisition',
  title: "Read or await a requisition's status",
  description: 'Reads a requisition. With `until`, waits up to 30 s for one of those states or an end.',
  effect: 'reads',
  input: z.strictObject({
    requisitionId: id,
    until: z.array(z.enum(REQUISITION_STATES)).min(1).max(20).optional(),
  }),
  output,
  run: async ({ context, caller }, { requisitionId, until }) =>
    withNext(
      await (until
        ? awaitRequisition(context, caller, requisitionId, until)
        : viewRequisition(context, caller, requisitionId)),
    ),
});

export const cancelRequisitionTool = tool({
  name: 'cancel_requisition',
  title: 'Cancel a requisition',
  description: 'Cancels a requisition and its unpaid purchases. What is paid stands.',
  effect: 'changes',
  input: z.strictObject({ requisitionId: id, idempotencyKey }),
  output,
  async run(session, { requisitionId, idempotencyKey }) {
    const { context, caller } = session;
    await session.alsoGuard('cancel_purchase', {});
    await claimKey(context.db, `${caller.id} cancel`, idempotencyKey, { requisitionId });
    return withNext(await callOffRequisition(context, caller, requisitionId));
  },
});
