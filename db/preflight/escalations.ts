import { sql } from 'kysely';
import { Refusal } from '../../domain/basics/refusal';
import type { EscalationTerms } from '../../domain/preflight/api';
import { type Judgement, withAnswer } from '../../domain/preflight/evidence';
import { insertInboxRequest } from '../authority/inbox';
import type { Db } from '../basics/connect';
import { isSpent } from './ledger';

export interface Escalation {
  checkId: string;
  subjectHash: string;
  callerId: string;
  agentId: string | null;
  message: string | null;
  lifetimeMs: number;
}

export const approvalKey = (requestId: string): string => `approval:${requestId}`;

/**
 * Applies a person's answer to a judgement that has just been made, or asks for one. So a yes is never acted on
 * by itself: it only counts when a fresh check finds nothing violated.
 */
export async function consultPerson(
  transaction: Db,
  judgement: Judgement,
  escalation: Escalation,
): Promise<{ judgement: Judgement; requestId: string | null }> {
  const asked = await transaction
    .selectFrom('preflightChecks')
    .innerJoin('inboxRequests', 'inboxRequests.id', 'preflightChecks.requestId')
    .select(['inboxRequests.id', 'status', 'decidedBy'])
    .where('subjectHash', '=', escalation.subjectHash)
    .where('expiresAt', '>', sql<Date>`now()`)
    .orderBy('inboxRequests.createdAt', 'desc')
    .limit(1)
    .executeTakeFirst();
  if (!asked || (await isSpent(transaction, approvalKey(asked.id))))
    return ask(transaction, judgement, escalation);
  return {
    judgement: asked.decidedBy
      ? withAnswer(judgement, asked.status === 'approved', asked.decidedBy)
      : judgement,
    requestId: asked.id,
  };
}

async function ask(
  transaction: Db,
  judgement: Judgement,
  { checkId, callerId, agentId, message, lifetimeMs }: Escalation,
): Promise<{ judgement: Judgement; requestId: string | null }> {
  const { action, orderId } = judgement.evidence;
  await sql`savepoint asking`.execute(transaction);
  try {
    const requestId = await insertInboxRequest(transaction, {
      kind: 'preflight',
      requestedBy: callerId,
      agentId,
      idempotencyKey: checkId,
      summary: `Let a message about ${orderId} be sent, although part of it cannot be checked.`,
      reason: judgement.reason,
      terms: { version: 1, action, orderId, message } satisfies EscalationTerms,
      lifetimeMs,
    });
    return { judgement, requestId };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // The agent's share of the inbox is full. The verdict stands, and is still recorded.
    await sql`rollback to savepoint asking`.execute(transaction);
    return {
      judgement: { ...judgement, code: error.code, reason: `${judgement.reason} ${error.message}` },
      requestId: null,
    };
  }
}
