// An approval that nobody gives is followed by a reminder, then a call on the stand-in, and then expires.
import { type Question, turnOf } from '../../../domain/authority/approvals/turn';
import type { FollowUp } from '../../../domain/authority/policy/follow-up';
import type { Policy } from '../../../domain/authority/policy/schema';
import { MINUTE_MS } from '../../../domain/basics/duration';
import { readRoster } from './roster';
import { readPerson } from '../../people/people';
import type { Asking } from './asking';

/** The times are fixed now, like the deadline. A step that would come after the deadline is left out. */
export async function askForApproval(change: Asking, policy: Policy, question: Question): Promise<void> {
  change.enter('awaiting_approval');
  if (question.route) await announceStep(change, question);
  const { now, deadlineAt } = change.subject;
  const after = (minutes: number | null | undefined): FollowUp['reminder'] => {
    const dueAt = new Date(now.getTime() + (minutes ?? 0) * MINUTE_MS);
    return minutes && dueAt < deadlineAt ? { dueAt: dueAt.toISOString(), done: false } : null;
  };
  const reminder = after(policy.remindAfterMinutes);
  // A route says who may answer, and the policy's stand-in is not on it.
  const call = question.route ? null : after(policy.escalateAfterMinutes);
  const standIn = call && policy.standInId ? await readPerson(change.transaction, policy.standInId) : null;
  const escalation = call && standIn && { ...call, standInId: standIn.id, standInName: standIn.name };
  change.set({ followUp: reminder || escalation ? { version: 1, reminder, escalation } : null });
}

async function announceStep(change: Asking, question: Question): Promise<void> {
  const { step, asked } = turnOf(question, await readRoster(change.transaction));
  const names = asked.map(({ person }) => person.name).join(' or ');
  change.record(
    'approval.asked',
    names ? `Step ${step} went to ${names}.` : `Nobody can fill step ${step}.`,
    {
      revision: change.subject.revision,
      step,
      personIds: asked.map(({ person }) => person.id),
    },
  );
}

/** The database's clock decides, so each step is taken once and never early, whatever wakes the workflow. */
export function followUpIfDue(change: Asking): void {
  const { state, followUp, now, revision } = change.subject;
  if (state !== 'awaiting_approval' || !followUp) return;
  const isDue = ({ done, dueAt }: { done: boolean; dueAt: string }): boolean =>
    !done && new Date(dueAt) <= now;
  let { reminder, escalation } = followUp;
  if (reminder && isDue(reminder)) {
    reminder = { ...reminder, done: true };
    change.set({ followUp: { version: 1, reminder, escalation } });
    change.record('approval.reminded', 'It still awaits approval, so a reminder was raised.', { revision });
  }
  if (escalation && isDue(escalation)) {
    escalation = { ...escalation, done: true };
    const { standInId, standInName } = escalation;
    change.set({ followUp: { version: 1, reminder, escalation } });
    change.record('approval.escalated', `It still awaits approval, so it was escalated to ${standInName}.`, {
      revision,
      standInId,
    });
  }
}
