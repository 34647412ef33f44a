// What people say about a cart. These rows are the authority; the signal that follows only wakes the workflow.
import { seenAlone } from '../../domain/authority/passkeys/approvals';
import type { Desk } from '../../domain/authority/passkeys/trust';
import { conflict } from '../../domain/basics/refusal';
import type { Caller } from '../../domain/people/access';
import type { ApprovalAnswer, FitAnswer } from '../../domain/purchases/purchase';
import { giveApproval } from '../authority/approvals/give';
import { type Docket, readDocket } from '../authority/docket';
import type { Db } from '../basics/connect';
import { changePurchase, type PurchaseChange } from './change';
import { endPurchase } from './end';

export const FIT_ROUNDS = 3;

export function answerFit(db: Db, person: Caller, purchaseId: string, answer: FitAnswer): Promise<void> {
  return changePurchase(db, purchaseId, person.id, async (change) => {
    await requireOpenQuestion(change, 'awaiting_fit', answer.cartHash);
    const { transaction, purchase } = change;
    const { revision } = purchase;
    const [accept, feedback] = [answer.accept, answer.feedback || null];
    await transaction
      .insertInto('fitAnswers')
      .values({ purchaseId, revision, personId: person.id, accept, feedback })
      .execute();
    const summary = `${person.name} ${accept ? 'confirmed' : 'turned down'} the products.`;
    change.record(accept ? 'fit.accepted' : 'fit.rejected', summary, {
      revision,
      cartHash: answer.cartHash,
      feedback,
    });

    if (accept) return change.enter('authorizing');
    if (purchase.request === null) {
      return endPurchase(change, 'rejected', {
        code: 'fit_rejected',
        detail: 'The listed items were not what was wanted.',
      });
    }
    const rejections = await transaction
      .selectFrom('fitAnswers')
      .select('revision')
      .where('purchaseId', '=', purchaseId)
      .where('accept', '=', false)
      .execute();
    if (rejections.length < FIT_ROUNDS) return change.enter('searching');
    return endPurchase(change, 'no_match', {
      code: 'fit_rounds_exhausted',
      detail: `None of ${FIT_ROUNDS} proposals was what was wanted.`,
    });
  });
}

export function answerApproval(
  db: Db,
  person: Caller,
  purchaseId: string,
  answer: ApprovalAnswer,
  desk?: Desk,
): Promise<void> {
  return changePurchase(db, purchaseId, person.id, async (change) => {
    const { question, policy, cart } = await requireOpenQuestion(
      change,
      'awaiting_approval',
      answer.cartHash,
    );
    const refusal = await giveApproval(
      change,
      { question, policy: policy.policy, seen: seenAlone(purchaseId, cart) },
      person,
      answer,
      desk,
    );
    if (refusal) await endPurchase(change, 'rejected', refusal);
  });
}

export async function requireOpenQuestion(
  change: PurchaseChange,
  state: 'awaiting_fit' | 'awaiting_approval',
  answeredHash: string,
): Promise<Docket> {
  const { transaction, purchase } = change;
  if (purchase.state !== state) {
    const why = purchase.reason ? ` ${purchase.reason.detail}` : '';
    throw conflict('wrong_state', `The purchase is ${purchase.state}, not ${state}.${why}`);
  }
  if (change.isOverdue) throw conflict('question_expired', 'The time to answer has run out.');
  const docket = await readDocket(transaction, purchase.id);
  if (docket.hash !== answeredHash) {
    throw conflict('stale_cart', "cartHash: is not this purchase's current cart. Read the purchase again.");
  }
  return docket;
}
