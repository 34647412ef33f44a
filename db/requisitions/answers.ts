// What people say about a proposal, and what happens when nobody does.
import { takeTurn } from '../../domain/authority/approvals/turn';
import type { Desk } from '../../domain/authority/passkeys/trust';
import { conflict, invalidField } from '../../domain/basics/refusal';
import type { Caller } from '../../domain/people/access';
import {
  changeNeed,
  isOpenNeed,
  isProduct,
  type LineChange,
  type Need,
} from '../../domain/requisitions/needs';
import { newParts, seenWhole } from '../../domain/requisitions/proposal';
import type {
  RequisitionApproval,
  RequisitionFit,
  RequisitionLowering,
} from '../../domain/requisitions/requisition';
import { followUpIfDue } from '../authority/approvals/follow-up';
import { giveApproval } from '../authority/approvals/give';
import { readRoster } from '../authority/approvals/roster';
import type { Db } from '../basics/connect';
import { FIT_ROUNDS } from '../purchases/answers';
import { rememberPick } from '../shopping/words';
import { changeRequisition, type RequisitionChange } from './change';
import { readRequisitionDocket, type RequisitionDocket } from './docket';
import { giveUp } from './proposals';

/** Every change asks each merchant for a quote. */
const MAXIMUM_REVISIONS = 30;

export function answerRequisitionFit(
  db: Db,
  person: Caller,
  id: string,
  answer: RequisitionFit,
): Promise<void> {
  return changeRequisition(db, id, person.id, async (change) => {
    const { proposal } = await requireOpenQuestion(change, 'awaiting_fit', answer.hash);
    const { revision, needs, rejections, setbacks, request } = change.subject;
    const about = { revision, cartHash: answer.hash };
    if (answer.changes) return changeLines(change, person, answer.changes, about);
    if (answer.accept) {
      if (newParts(proposal).length === 0)
        throw conflict('nothing_chosen', 'No line has a product yet. Pick one of its choices, or say no.');
      change.record('fit.accepted', `${person.name} confirmed the products.`, about);
      change.set({ confirmedRevision: revision });
      // Only now, so that a pick which was tried and given up teaches nothing.
      for (const { phrase, picked, chosen, purchaseId } of needs)
        if (phrase && chosen && !purchaseId && isProduct(picked, chosen))
          await rememberPick(change.transaction, person.id, phrase, chosen);
      return change.enter('authorizing');
    }

    const feedback = answer.feedback || null;
    change.record('fit.rejected', `${person.name} turned down the products.`, { ...about, feedback });
    const lines = needs.flatMap(({ chosen, wanted }) => (chosen ? { sku: chosen.sku, wanted } : []));
    if (setbacks > 0 || (!feedback && (request === null || lines.length === 0)))
      return giveUp(change, 'rejected', {
        code: 'fit_rejected',
        detail: `${person.name} turned down the products.`,
      });
    change.set({ rejections: [...rejections, { lines, feedback }] });
    if (rejections.length + 1 < FIT_ROUNDS) return change.enter('searching');
    const detail = `None of ${FIT_ROUNDS} proposals was what was wanted.`;
    change.end('no_match', { code: 'fit_rounds_exhausted', detail });
  });
}

function changedNeeds({ subject }: RequisitionChange, person: Caller, changes: LineChange[]): Need[] {
  if (subject.revision >= MAXIMUM_REVISIONS)
    throw conflict('too_many_changes', `It has been quoted ${MAXIMUM_REVISIONS} times. Start a new request.`);
  const needs = [...subject.needs];
  for (const [at, lineChange] of changes.entries()) {
    const before = needs[lineChange.line];
    if (!before) throw invalidField(`changes[${at}].line`, 'is not one of the lines');
    needs[lineChange.line] = changeNeed(before, lineChange, `changes[${at}]`, person.name);
  }
  return needs;
}

async function changeLines(
  change: RequisitionChange,
  person: Caller,
  changes: LineChange[],
  about: { revision: number; cartHash: string },
): Promise<void> {
  const needs = changedNeeds(change, person, changes);
  const wanted = changes.map(({ line }) => needs[line]?.wanted).join(', ');
  change.record('fit.changed', `${person.name} changed ${wanted}.`, { ...about, changes });
  change.set({ needs });
  if (needs.some(isOpenNeed)) return change.enter('quoting');
  return giveUp(change, 'rejected', { code: 'fit_rejected', detail: `${person.name} took every line out.` });
}

/** What is left is quoted as a new proposal, which no earlier yes covers. */
export function lowerRequisition(
  db: Db,
  person: Caller,
  id: string,
  { hash, changes }: RequisitionLowering,
): Promise<void> {
  return changeRequisition(db, id, person.id, async (change) => {
    const { question } = await requireOpenQuestion(change, 'awaiting_approval', hash);
    takeTurn(question, await readRoster(change.transaction), person.id, { approve: false });
    const { revision, needs: before } = change.subject;
    const lowered = changes.flatMap(({ line, quantity }, at) => {
      const chosen = before[line]?.chosen;
      if (!chosen) throw invalidField(`changes[${at}].line`, 'is not in any cart');
      const { merchantId, sku, title, quantity: was } = chosen;
      if (quantity > was) throw invalidField(`changes[${at}].quantity`, `must be at most ${was}`);
      return quantity < was ? { merchantId, sku, title, was, quantity } : [];
    });
    const needs = changedNeeds(change, person, changes);
    if (lowered.length === 0) throw invalidField('changes', 'must lower a quantity');
    if (!needs.some((need) => isOpenNeed(need) && need.chosen))
      throw invalidField('changes', 'must leave something to buy; otherwise reject it');

    const told = lowered.map(({ title, was, quantity }) => `${title} from ${was} to ${quantity}`);
    change.record('cart.lowered', `${person.name} lowered ${told.join(', ')}.`, {
      revision,
      cartHash: hash,
      lowered,
    });
    // A line that had no product must not gain one by being quoted again.
    change.set({ needs: needs.map((need) => (need.chosen ? need : { ...need, isDropped: true })) });
    change.enter('quoting');
  });
}

export function answerRequisitionApproval(
  db: Db,
  person: Caller,
  id: string,
  { hash: cartHash, ...answer }: RequisitionApproval,
  desk: Desk,
): Promise<void> {
  return changeRequisition(db, id, person.id, async (change) => {
    const docket = await requireOpenQuestion(change, 'awaiting_approval', cartHash);
    const carts = docket.proposal.parts.map(({ cart }) => cart);
    const seen = seenWhole({ version: 1, requisitionId: id, revision: change.subject.revision, carts });
    const refusal = await giveApproval(change, { ...docket, seen }, person, { ...answer, cartHash }, desk);
    if (refusal) await giveUp(change, 'rejected', refusal);
  });
}

/** The database's clock decides, so a timer that fires early or is forged ends nothing. */
export async function chaseAnswer(change: RequisitionChange): Promise<void> {
  const { state } = change.subject;
  if (change.isOverdue && state === 'awaiting_fit')
    await giveUp(change, 'expired', {
      code: 'fit_unanswered',
      detail: 'Nobody confirmed the products in time.',
    });
  else if (change.isOverdue && state === 'awaiting_approval')
    await giveUp(change, 'expired', { code: 'approval_unanswered', detail: 'Nobody approved it in time.' });
  else followUpIfDue(change);
}

async function requireOpenQuestion(
  change: RequisitionChange,
  state: 'awaiting_fit' | 'awaiting_approval',
  answeredHash: string,
): Promise<RequisitionDocket> {
  const { transaction, subject } = change;
  if (subject.state !== state) {
    const why = subject.reason ? ` ${subject.reason.detail}` : '';
    throw conflict('wrong_state', `The requisition is ${subject.state}, not ${state}.${why}`);
  }
  if (change.isOverdue) throw conflict('question_expired', 'The time to answer has run out.');
  const docket = await readRequisitionDocket(transaction, subject);
  if (docket.hash !== answeredHash)
    throw conflict('stale_cart', "hash: is not this requisition's current one. Read the requisition again.");
  return docket;
}
