// What people say about a cart. These rows are the authority; the signal that follows only wakes the workflow.
import type { Caller } from '../../domain/access';
import { approvalCovers, type Cart, cartHash } from '../../domain/cart';
import { newId } from '../../domain/ids';
import type { Authority } from '../../domain/mandate';
import type { ApprovalAnswer, FitAnswer } from '../../domain/purchase';
import { Refusal } from '../../domain/refusal';
import type { Db } from '../connect';
import { currentCart } from './carts';
import { changePurchase, type PurchaseChange } from './change';
import { endPurchase } from './end';

const FIT_ROUNDS = 3;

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
): Promise<void> {
  return changePurchase(db, purchaseId, person.id, async (change) => {
    await requireOpenQuestion(change, 'awaiting_approval', answer.cartHash);
    const approval = {
      revision: change.purchase.revision,
      cartHash: answer.cartHash,
      comment: answer.comment || null,
    };
    const { approve } = answer;
    const id = newId('apr');
    await change.transaction
      .insertInto('approvals')
      .values({ ...approval, id, purchaseId, personId: person.id, approve })
      .execute();
    const summary = `${person.name} ${approve ? 'approved' : 'rejected'} the cart.`;
    change.record(approve ? 'approval.granted' : 'approval.refused', summary, {
      approvalId: id,
      ...approval,
    });

    if (approve) return change.enter('authorizing');
    const detail = approval.comment
      ? `${person.name} rejected it: ${approval.comment}`
      : `${person.name} rejected it.`;
    return endPurchase(change, 'rejected', { code: 'approval_refused', detail });
  });
}

/** The approvals that stand for this cart: given for it, or for the same cart at a higher price. */
export async function coveringApprovals(
  db: Db,
  purchaseId: string,
  cart: Cart,
): Promise<Authority['approvals']> {
  const rows = await db
    .selectFrom('approvals')
    .innerJoin('carts', (join) =>
      join
        .onRef('carts.purchaseId', '=', 'approvals.purchaseId')
        .onRef('carts.revision', '=', 'approvals.revision'),
    )
    .select(['id', 'personId', 'cartHash', 'cart as approvedCart'])
    .where('approvals.purchaseId', '=', purchaseId)
    .where('approve', '=', true)
    .orderBy('id')
    .execute();
  return rows
    .filter((row) => cartHash(row.approvedCart) === row.cartHash && approvalCovers(row.approvedCart, cart))
    .map(({ approvedCart, ...approval }) => approval);
}

async function requireOpenQuestion(
  change: PurchaseChange,
  state: 'awaiting_fit' | 'awaiting_approval',
  answeredHash: string,
): Promise<void> {
  const { transaction, purchase } = change;
  if (purchase.state !== state) {
    const why = purchase.reason ? ` ${purchase.reason.detail}` : '';
    throw new Refusal(409, 'wrong_state', `The purchase is ${purchase.state}, not ${state}.${why}`);
  }
  if (change.isOverdue) throw new Refusal(409, 'question_expired', 'The time to answer has run out.');
  if ((await currentCart(transaction, purchase)).hash !== answeredHash) {
    throw new Refusal(
      409,
      'stale_cart',
      "cartHash: is not this purchase's current cart. Read the purchase again.",
    );
  }
}
