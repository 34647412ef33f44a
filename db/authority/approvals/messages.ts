// An approver's questions and the requester's answers. The log is the only record of them.
import { sql } from 'kysely';
import { conflict, forbidden, tooMany } from '../../../domain/basics/refusal';
import { type Caller, may } from '../../../domain/people/access';
import { isRequisitionId } from '../../../domain/requisitions/states';
import { isOfRequisition } from '../../audit/events';
import type { Db } from '../../basics/connect';
import { tell } from '../../basics/tell';
import type { Asking } from './asking';

const MAXIMUM_MESSAGES = 40;

/** It changes neither the goods nor the clock. */
export async function writeMessage(
  change: Asking & { subject: { requestedBy: string; agentId: string } },
  person: Caller,
  text: string,
): Promise<void> {
  const { transaction, subject, kind } = change;
  const { id, state, requestedBy, agentId, revision } = subject;
  if (state !== 'awaiting_approval') throw conflict('wrong_state', `The ${kind} no longer awaits approval.`);
  const isAnswer = person.id === requestedBy;
  if (!isAnswer && !may(person, 'answerApproval'))
    throw forbidden('forbidden', 'Only the requester and those who approve may write here.');
  if (requestedBy === agentId)
    throw conflict(
      'no_requester',
      'An agent asked for this by itself. Reject it with a comment, which the agent reads.',
    );
  const earlier = await readMessages(transaction, id);
  if (earlier.length >= MAXIMUM_MESSAGES)
    throw tooMany('too_many_messages', `A ${kind} takes at most ${MAXIMUM_MESSAGES} messages.`);
  const [type, verb] = isAnswer ? ['approval.explained', 'answered'] : ['approval.questioned', 'asked'];
  change.record(type, `${person.name} ${verb}: ${text}`, { revision, text });
  const people = isAnswer
    ? earlier.map(({ actor }) => actor).filter((actor) => actor !== person.id)
    : [requestedBy];
  const title = `${person.name} ${isAnswer ? 'answered your question' : 'has a question'} about a ${kind}`;
  await tell(transaction, { topic: 'approvals', people }, { title, lines: [text], path: `/${kind}s/${id}` });
}

export function readMessages(
  db: Db,
  subjectId: string,
): Promise<{ actor: string; text: string; at: Date }[]> {
  return db
    .selectFrom('auditEvents')
    .select(['actor', 'at', sql<string>`data ->> 'text'`.as('text')])
    .where(isRequisitionId(subjectId) ? isOfRequisition(subjectId) : sql<boolean>`purchase_id = ${subjectId}`)
    .where('type', 'in', ['approval.questioned', 'approval.explained'])
    .orderBy('id')
    .execute();
}
