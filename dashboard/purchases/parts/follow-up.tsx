import type { ReactNode } from 'react';
import type { Purchase } from '../../../domain/purchases/purchase';
import { Time } from '../../basics/components';

/** For `Facts`: who else must approve, and what is being done about the wait. */
export function followUpFacts({
  decision,
  followUp,
}: Pick<Purchase, 'decision' | 'followUp'>): Record<string, ReactNode> {
  const { reminder, escalation } = followUp ?? {};
  return {
    Approvers: decision?.quorum && `${decision.quorum} different people`,
    [reminder?.done ? 'Reminded' : 'Reminder due']: reminder && <Time at={reminder.dueAt} />,
    [escalation?.done ? 'Escalated to' : 'Stand-in']: escalation && (
      <>
        {escalation.standInName}, {escalation.done ? 'since' : 'from'} <Time at={escalation.dueAt} />
      </>
    ),
  };
}
