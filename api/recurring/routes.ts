import { z } from 'zod';
import { merchantOf } from '../../db/merchants/register';
import { createRecurring, editRecurring, setRecurringStatus, setSkip } from '../../db/recurring/change';
import { claimManualRun, createRunPurchases } from '../../db/recurring/runs';
import { markScheduled, unscheduledLists } from '../../db/recurring/scheduling';
import { listRecurring, listRuns, readRecurring, readRun } from '../../db/recurring/views';
import { pageOf, pageQuery } from '../../domain/basics/fields';
import { invalidField } from '../../domain/basics/refusal';
import type { Item } from '../../domain/merchants/cart';
import type { Caller } from '../../domain/people/access';
import {
  newRecurringSchema,
  type Recurring,
  recurringChangeSchema,
  recurringRunSchema,
  recurringSchema,
  type Title,
} from '../../domain/recurring/recurring';
import { quoteWhatIsThere } from '../../domain/recurring/restock';
import { applySchedule } from '../../gateways/temporal/recurring';
import type { ApiContext } from '../basics/context';
import { type Route, route } from '../basics/route';
import { tellTemporal } from '../basics/tell-temporal';
import { requireMerchant } from '../merchants/register';

const LISTS = '/v1/recurring-purchases';

export const recurringRoutes = [
  route({
    method: 'post',
    path: LISTS,
    summary: 'Buy a list on a schedule',
    permission: 'schedule',
    idempotent: true,
    body: newRecurringSchema,
    status: 201,
    reply: recurringSchema,
    async handle(context, { caller, body, idempotencyKey }) {
      await requireMerchant(context, body.merchantId);
      const titles = await lookUp(context, body.merchantId, body.items);
      return publish(
        context,
        caller,
        await createRecurring(context.db, caller, idempotencyKey, body, titles),
      );
    },
  }),
  route({
    method: 'get',
    path: LISTS,
    summary: 'List recurring purchases that have not ended, or with `ended` those that have, newest first',
    permission: 'readAsPerson',
    query: pageQuery.extend({ ended: z.stringbool().optional() }),
    reply: pageOf(recurringSchema),
    handle: ({ db }, { caller, query }) => listRecurring(db, caller, query),
  }),
  route({
    method: 'get',
    path: `${LISTS}/:id`,
    summary: 'Read a recurring purchase',
    permission: 'readAsPerson',
    reply: recurringSchema,
    handle: ({ db }, { caller, id }) => readRecurring(db, caller, id),
  }),
  route({
    method: 'patch',
    path: `${LISTS}/:id`,
    summary: 'Edit a recurring purchase, which from then on buys in your name',
    permission: 'schedule',
    body: recurringChangeSchema,
    reply: recurringSchema,
    current: ({ db }, { caller, id }) => readRecurring(db, caller, id),
    async handle(context, { caller, id, body }) {
      const { merchantId, items } = await readRecurring(context.db, caller, id);
      const added = body.items?.filter(({ sku }) => !items.some((item) => item.sku === sku)) ?? [];
      await editRecurring(context.db, caller, id, body, await lookUp(context, merchantId, added));
      return publish(context, caller, id);
    },
  }),
  switchRoute('post', '/pause', 'Pause a recurring purchase', (...on) => setRecurringStatus(...on, 'paused')),
  switchRoute('post', '/resume', 'Resume it, from its next time', (...on) =>
    setRecurringStatus(...on, 'active'),
  ),
  switchRoute('post', '/skip', 'Skip its next run', (...on) => setSkip(...on, true)),
  switchRoute('delete', '/skip', 'Make its next run after all', (...on) => setSkip(...on, false)),
  switchRoute('delete', '', 'End it for good. Its runs stay on record', (...on) =>
    setRecurringStatus(...on, 'ended'),
  ),
  route({
    method: 'post',
    path: `${LISTS}/:id/runs`,
    summary: 'Run it now, as well as at its next time',
    permission: 'schedule',
    idempotent: true,
    status: 202,
    reply: recurringRunSchema,
    async handle(context, { caller, id, idempotencyKey }) {
      const { db, windows, workflows } = context;
      const runId = await claimManualRun(db, caller, id, idempotencyKey);
      for (const purchaseId of await createRunPurchases(db, id, windows))
        await tellTemporal(context, purchaseId, workflows.startPurchase(purchaseId));
      return readRun(db, runId);
    },
  }),
  route({
    method: 'get',
    path: `${LISTS}/:id/runs`,
    summary: 'List its runs, newest first, with what each could not buy',
    permission: 'readAsPerson',
    query: pageQuery,
    reply: pageOf(recurringRunSchema),
    handle: async ({ db }, { caller, id, query }) =>
      listRuns(db, (await readRecurring(db, caller, id)).id, query),
  }),
];

/** A route with no body, which sets something and so may be repeated. */
function switchRoute(
  method: 'post' | 'delete',
  suffix: string,
  summary: string,
  set: (db: ApiContext['db'], person: Caller, id: string) => Promise<void>,
): Route {
  return route({
    method,
    path: `${LISTS}/:id${suffix}`,
    summary,
    permission: 'schedule',
    reply: recurringSchema,
    async handle(context, { caller, id }) {
      await set(context.db, caller, id);
      return publish(context, caller, id);
    },
  });
}

/** Passes a stored change on to Temporal, and gives the list as it now stands. */
async function publish(context: ApiContext, caller: Caller, id: string): Promise<Recurring> {
  const { db, workflows } = context;
  for (const list of await unscheduledLists(db, id))
    await tellTemporal(
      context,
      id,
      applySchedule(workflows, list).then(() => markScheduled(db, id, list.revision)),
    );
  return readRecurring(db, caller, id);
}

/** A typing mistake is caught now, and not by next week's run. What is merely out of stock passes. */
async function lookUp({ db, sellers }: ApiContext, merchantId: string, list: Item[]): Promise<Title[]> {
  const seller = sellers.of(await merchantOf(db, merchantId));
  const { quote, unknownSkus } = await quoteWhatIsThere(list, (items) =>
    seller.quote({ items, delivery: null }),
  );
  if (unknownSkus.length > 0)
    throw invalidField('items', `${merchantId} does not sell ${unknownSkus.join(', ')}`);
  return quote?.outcome === 'quoted' ? quote.lines.map(({ sku, title }) => ({ sku, title })) : [];
}
