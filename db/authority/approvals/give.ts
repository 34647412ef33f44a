// Every approval, of a purchase or of a requisition, is written here. The row is the authority.
import type { Seat } from '../../../domain/authority/approvals/seat';
import { type Approver, isAnswered, type Question, takeTurn } from '../../../domain/authority/approvals/turn';
import { amountOf, type Seen } from '../../../domain/authority/passkeys/approvals';
import type { ChainedSignature } from '../../../domain/authority/passkeys/chain';
import { shownCart } from '../../../domain/authority/passkeys/statement';
import { type Desk, isAboveLine, lineText, requireSignature } from '../../../domain/authority/passkeys/trust';
import type { Policy } from '../../../domain/authority/policy/schema';
import { newId } from '../../../domain/basics/ids';
import type { Caller } from '../../../domain/people/access';
import type { ApprovalAnswer, Reason } from '../../../domain/purchases/purchase';
import type { Asking } from './asking';
import { askForApproval } from './follow-up';
import { readRoster } from './roster';

/**
 * Takes a person's answer to an open question, whose hash the caller has checked. A yes moves the subject on.
 * For a no, it resolves to why the subject must end.
 */
export async function giveApproval(
  change: Asking,
  { question, policy, seen }: { question: Question; policy: Policy; seen: Seen },
  person: Caller,
  answer: ApprovalAnswer,
  desk?: Desk,
): Promise<Reason | null> {
  const { transaction, subject, kind } = change;
  const roster = await readRoster(transaction);
  const seat = takeTurn(question, roster, person.id, answer);
  const approval = { revision: subject.revision, cartHash: answer.cartHash, comment: answer.comment || null };
  const { approve } = answer;
  let signature: ChainedSignature | undefined;
  if (approve && desk && (answer.passkey ?? isAboveLine(desk, amountOf(seen.carts)))) {
    const of = Math.max(question.route?.steps.length ?? 0, question.quorum);
    const signed = { ...seen, carts: seen.carts.map(shownCart), step: seat?.step ?? null, of };
    signature = requireSignature(desk, { type: 'approval', personId: person.id, ...signed }, answer.passkey, {
      why: lineText(desk.linePaise ?? 0),
      page: `/${kind}s/${subject.id}`,
    });
  }
  const id = newId('apr');
  await transaction
    .insertInto('approvals')
    .values({
      ...approval,
      id,
      ...(kind === 'purchase' ? { purchaseId: subject.id } : { requisitionId: subject.id }),
      personId: person.id,
      approve,
      seat: seat && JSON.stringify(seat),
      signature:
        signature && JSON.stringify({ statement: signature.statement, assertion: signature.assertion }),
    })
    .execute();
  const what = kind === 'purchase' ? 'the cart' : 'the requisition';
  const summary = `${person.name} ${approve ? 'approved' : 'rejected'} ${what}${signature ? ' with a passkey' : ''}${seat ? seatText(seat, roster) : ''}.`;
  change.record(approve ? 'approval.granted' : 'approval.refused', summary, {
    approvalId: id,
    ...approval,
    ...(seat && { seat }),
    ...(signature && { signature }),
  });

  if (!approve) {
    const detail = `${person.name} rejected it${approval.comment ? `: ${approval.comment}` : '.'}`;
    return { code: 'approval_refused', detail };
  }
  const rest = { ...question, given: [...question.given, { personId: person.id, seat }] };
  if (isAnswered(rest)) change.enter('authorizing');
  // Each step of a route gets a clock of its own. Short of a quorum, the question stays open on the same one.
  else if (rest.route) await askForApproval(change, policy, rest);
  return null;
}

function seatText({ step, as, forId, reason }: Seat, roster: Approver[]): string {
  const how = {
    named: '',
    delegate: `, for ${roster.find(({ id }) => id === forId)?.name}, who is away`,
    owner: ', which nobody else could fill',
    override: `, stepping in as an owner: "${reason}"`,
  };
  return ` at step ${step}${how[as]}`;
}
