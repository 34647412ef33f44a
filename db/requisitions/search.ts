// From a request to needs: what the planner is told, and what is kept of its answer.
import { z } from 'zod';
import { shelfSchema } from '../../domain/requisitions/needs';
import { needsOf, readingSchema, type SearchBrief } from '../../domain/requisitions/search';
import { addressNamed } from '../../domain/shopping/request';
import { policyOf } from '../authority/docket';
import type { Db } from '../basics/connect';
import { listAddresses } from '../people/addresses';
import { wordsIn } from '../shopping/words';
import { peekRequisition, type RequisitionChange } from './change';
import { confirmedProducts, goodsOf, lastOrder } from './earlier';

const MOST_ADDRESSES = 200;

/** A shelf is null for a merchant that did not answer in time. */
const foundSchema = z.object({ reading: readingSchema, shelves: z.array(shelfSchema.nullable()) });
export type Found = z.infer<typeof foundSchema>;

export async function readSearchBrief(db: Db, id: string): Promise<SearchBrief> {
  const requisition = await peekRequisition(db, id);
  const { request, againOf, goods, rejections, agentId } = requisition;
  const { stored } = await db.selectNoFrom(policyOf(agentId).as('stored')).executeTakeFirstOrThrow();
  return {
    request,
    earlier: goods ?? (await (againOf ? goodsOf(db, againOf) : lastOrder(db, requisition))),
    isAgain: (goods ?? againOf) !== null,
    rejections,
    allowedMerchantIds: stored.policy.allowedMerchants ?? null,
    words: await wordsIn(db, [request, ...rejections.map(({ feedback }) => feedback)].join(' ')),
    confirmed: await confirmedProducts(db, requisition),
  };
}

/** Null says that the planner did not answer. An outage is never passed off as "no match": it is tried again. */
export async function recordSearch(change: RequisitionChange, answer: Found | null): Promise<void> {
  const { subject } = change;
  if (!answer || (answer.shelves.length > 0 && answer.shelves.every((shelf) => shelf === null))) {
    const [code, who] = answer
      ? ['merchant_unavailable', 'No merchant']
      : ['planner_unavailable', 'No planner'];
    return change.isOverdue ? change.end('failed', { code, detail: `${who} answered.` }) : undefined;
  }
  // It has passed through Temporal, where anyone could have written it.
  const found = foundSchema.safeParse(answer).data;
  if (!found)
    return change.end('failed', {
      code: 'plan_invalid',
      detail: "The planner's answer was not a valid plan.",
    });

  const { sought, merchants, address, totalPaise, refusal, planner, sentences } = found.reading;
  const shelves = merchants.flatMap(({ id }, at) => {
    const own = <T extends { merchantId: string }>(options: T[]): T[] =>
      options.filter((one) => one.merchantId === id);
    const shelf = found.shelves[at];
    return shelf
      ? [shelf.map((one) => ({ ...one, options: own(one.options), nearest: own(one.nearest) }))]
      : [];
  });
  const leftOut = merchants
    .filter((_, at) => !found.shelves[at])
    .map(({ id, name }) => ({ merchantId: id, merchantName: name, reason: 'It did not answer in time.' }));
  const needs = needsOf(sought, shelves);
  const reading = [...sentences, ...(address ? [await deliverTo(change, address)] : [])];
  change.set({ needs, leftOut, planning: { planner, reading } });
  if (totalPaise !== null) change.set({ budgetPaise: Math.min(totalPaise, subject.budgetPaise ?? Infinity) });
  const matched = needs.filter(({ options }) => options.length > 0).length;
  const summary = `The ${planner} planner found ${matched} of ${needs.length} wanted lines, asking ${shelves.length} of ${merchants.length} merchants.`;
  change.record('requisition.searched', summary, { planner, reading, leftOut });
  if (needs.length > 0) return change.enter('quoting');
  change.end('no_match', { code: 'nothing_found', detail: refusal ?? 'The request names nothing to buy.' });
}

/** Resolves to what the person should be told of it. */
async function deliverTo(change: RequisitionChange, said: string): Promise<string> {
  const { items } = await listAddresses(change.transaction, { limit: MOST_ADDRESSES });
  const named = addressNamed(said, items);
  if (!named || (change.subject.isAddressNamed && named.id !== change.subject.addressId))
    return `Check the address: the request says "${said}".`;
  change.set({ addressId: named.id });
  return `Deliver to ${named.label}.`;
}
