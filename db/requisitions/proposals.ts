// Each set of carts that a requisition would buy is a revision, named by its hash.
import { formatRupees } from '../../domain/basics/money';
import { approvalCovers } from '../../domain/merchants/cart';
import type { Reason } from '../../domain/purchases/purchase';
import { isOpenNeed, type Need } from '../../domain/requisitions/needs';
import {
  newParts,
  type Part,
  type Proposal,
  proposalHash,
  sumOfCarts,
} from '../../domain/requisitions/proposal';
import type { End } from '../../domain/requisitions/states';
import type { Db } from '../basics/connect';
import type { Row } from '../basics/schema';
import type { RequisitionChange } from './change';

export function proposalAt(
  db: Db,
  { id, revision }: { id: string; revision: number },
): Promise<Row<'proposals'>> {
  return db
    .selectFrom('proposals')
    .selectAll()
    .where('requisitionId', '=', id)
    .where('revision', '=', revision)
    .executeTakeFirstOrThrow(() => new Error(`The requisition ${id} has no proposal.`));
}

/**
 * `proposal` has only the carts that were just quoted. Those that stand are added here.
 * `isForbidden` if all that was found is in categories that the agent may not buy.
 */
export async function recordQuotes(
  change: RequisitionChange,
  needs: Need[],
  proposal: Proposal,
  isForbidden: boolean,
): Promise<void> {
  const { confirmFit, confirmedRevision, id } = change.subject;
  change.set({ needs });
  const standing = await standingParts(change);
  const canPick =
    confirmFit && standing.length === 0 && needs.some((need) => isOpenNeed(need) && need.nearest.length > 0);
  await revise(change, { ...proposal, parts: [...standing, ...proposal.parts] });
  if (proposal.parts.length === 0 && (isForbidden || !canPick)) {
    if (standing.length > 0) return change.enter('buying');
    const detail = [
      ...(change.subject.setback ? [change.subject.setback] : []),
      ...needs.map(({ wanted, reason }) => `${wanted}: ${reason}`),
      ...proposal.leftOut.map(({ merchantName, reason }) => `${merchantName} was left out. ${reason}`),
    ].join(' ');
    if (isForbidden) return change.end('denied', { code: 'category_not_allowed', detail });
    const isSetback = change.subject.setbacks > 0;
    return change.end(isSetback ? 'failed' : 'no_match', {
      code: isSetback ? 'no_runner_up' : 'nothing_found',
      detail,
    });
  }
  const yes =
    confirmedRevision && (await proposalAt(change.transaction, { id, revision: confirmedRevision }));
  const isConfirmed =
    yes &&
    proposal.parts.every(({ cart }) =>
      newParts(yes.proposal).some((part) => approvalCovers(part.cart, cart)),
    );
  change.enter(confirmFit && !isConfirmed ? 'awaiting_fit' : 'authorizing');
}

/** Gives up on whatever is not being bought yet. Purchases that stand go on, and so does the requisition with them. */
export async function giveUp(change: RequisitionChange, state: End, reason: Reason): Promise<void> {
  const parts = await standingParts(change);
  if (parts.length === 0) return change.end(state, reason);
  const dropped = (need: Need): Need => ({
    ...need,
    chosen: null,
    isDropped: true,
    reason: need.reason ?? reason.detail,
  });
  change.set({ needs: change.subject.needs.map((need) => (isOpenNeed(need) ? dropped(need) : need)) });
  change.record('requisition.cut', `${reason.detail} The purchases already made stand.`, {
    code: reason.code,
  });
  await revise(change, { version: 1, parts, quotes: [], leftOut: [], saving: null });
  change.enter('buying');
}

/** The purchases that needs are still tied to. */
async function standingParts({ transaction, subject }: RequisitionChange): Promise<Part[]> {
  const purchases = await transaction
    .selectFrom('purchases')
    .select(['id', 'share'])
    .where('requisitionId', '=', subject.id)
    .orderBy('id')
    .execute();
  return purchases.flatMap(({ id, share }) =>
    share && subject.needs.some(({ purchaseId }) => purchaseId === id)
      ? { cart: share.cart, isBid: false, purchaseId: id }
      : [],
  );
}

async function revise(change: RequisitionChange, proposal: Proposal): Promise<void> {
  const { id: requisitionId, revision: last } = change.subject;
  const { parts, quotes, leftOut, saving } = proposal;
  const terms = {
    version: 1 as const,
    requisitionId,
    revision: last + 1,
    carts: parts.map(({ cart }) => cart),
  };
  const [{ revision, carts }, hash] = [terms, proposalHash(terms)];
  await change.transaction
    .insertInto('proposals')
    .values({ requisitionId, revision, hash, proposal: JSON.stringify(proposal) })
    .execute();
  change.set({ revision, decision: null, followUp: null });
  const count = (many: number, thing: string): string => `${many} ${thing}${many === 1 ? '' : 's'}`;
  const summary = `From ${count(quotes.length, 'quote')}, it comes to ${formatRupees(sumOfCarts(carts))} in ${count(carts.length, 'cart')}.`;
  change.record('requisition.quoted', summary, { ...terms, hash, quotes, leftOut, saving });
}
