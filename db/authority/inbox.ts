import { sql } from 'kysely';
import type { InboxDecision, InboxRequest, InboxStatus } from '../../domain/authority/inbox';
import { hashJson } from '../../domain/basics/canonical';
import type { Page, PageQuery } from '../../domain/basics/fields';
import { newId } from '../../domain/basics/ids';
import { conflict, keyReused, notFound, tooMany } from '../../domain/basics/refusal';
import { type Caller, may } from '../../domain/people/access';
import { appendAudit } from '../audit/events';
import type { Db } from '../basics/connect';
import { readPage } from '../basics/paging';
import { tell } from '../basics/tell';
import { lockAgent } from '../people/agents';

/** So that an agent cannot bury the inbox, or wear a person down. */
export const MAXIMUM_PENDING_PER_AGENT = 20;

export type StoredRequest = Omit<InboxRequest, 'decidableBy'>;

export interface NewInboxRequest {
  kind: string;
  /** An agent's or a person's id, or SYSTEM. */
  requestedBy: string;
  agentId: string | null;
  idempotencyKey: string;
  /** Enters the audit log, so it holds no address and none of the asker's words. */
  summary: string;
  reason: string | null;
  terms: object;
  lifetimeMs: number;
}

/** Files the request, or finds the one that its key already made. Returns its id. Pass a transaction. */
export async function insertInboxRequest(transaction: Db, request: NewInboxRequest): Promise<string> {
  const { lifetimeMs, ...columns } = request;
  const { kind, requestedBy, agentId, idempotencyKey, summary, reason, terms } = request;
  const isAgentAsking = requestedBy === agentId;
  if (isAgentAsking) await lockAgent(transaction, requestedBy);
  const bodyHash = hashJson({ kind, reason, terms });
  const inserted = await transaction
    .insertInto('inboxRequests')
    .values({
      ...columns,
      id: newId('req'),
      bodyHash,
      terms: JSON.stringify(terms),
      expiresAt: sql<Date>`now() + ${lifetimeMs} * interval '1 millisecond'`,
    })
    .onConflict((clash) => clash.columns(['requestedBy', 'idempotencyKey']).doNothing())
    .returning('id')
    .executeTakeFirst();
  if (!inserted) {
    const earlier = await transaction
      .selectFrom('inboxRequests')
      .select(['id', 'bodyHash'])
      .where('requestedBy', '=', requestedBy)
      .where('idempotencyKey', '=', idempotencyKey)
      .executeTakeFirstOrThrow();
    if (earlier.bodyHash !== bodyHash) throw keyReused();
    return earlier.id;
  }
  if (isAgentAsking) await refuseFlood(transaction, requestedBy);
  await appendAudit(transaction, {
    type: 'request.filed',
    actor: requestedBy,
    agentId,
    summary: `A person was asked: ${summary}`,
    data: { requestId: inserted.id, kind },
  });
  await tell(
    transaction,
    { topic: 'approvals', whoMay: 'manage' },
    { title: 'A request waits for your answer', lines: [summary], path: '/inbox' },
  );
  return inserted.id;
}

/**
 * Decides a request once. `apply` runs in the same transaction, so an approval and its effect stand or fall
 * together. The same person repeating the same answer changes nothing.
 */
export function decideInboxRequest(
  db: Db,
  person: Pick<Caller, 'id' | 'name'>,
  id: string,
  { approve, comment }: InboxDecision,
  apply: (transaction: Db) => Promise<object>,
): Promise<void> {
  return db.transaction().execute(async (transaction) => {
    const { kind, agentId, summary, decidedBy, shownStatus } = await selectRequests(transaction)
      .where('id', '=', id)
      .forNoKeyUpdate()
      .executeTakeFirstOrThrow(() => notFound('request'));
    const status = approve ? 'approved' : 'rejected';
    if (shownStatus === status && decidedBy === person.id) return;
    if (shownStatus !== 'pending') throw conflict('wrong_state', `The request is already ${shownStatus}.`);

    const result = approve ? await apply(transaction) : null;
    await transaction
      .updateTable('inboxRequests')
      .set({
        status,
        decidedBy: person.id,
        decidedAt: new Date(),
        comment: comment || null,
        result: result && JSON.stringify(result),
      })
      .where('id', '=', id)
      .execute();
    await appendAudit(transaction, {
      type: `request.${status}`,
      actor: person.id,
      agentId,
      summary: `${person.name} ${status} the request: ${summary}`,
      data: { requestId: id, kind, result },
    });
  });
}

export async function readInboxRequest(db: Db, caller: Caller, id: string): Promise<StoredRequest> {
  const visible = selectVisible(db, caller).where('id', '=', id);
  return toRequest(await visible.executeTakeFirstOrThrow(() => notFound('request')));
}

/** Newest first. */
export function listInboxRequests(
  db: Db,
  caller: Caller,
  filter: PageQuery & { status?: InboxStatus[]; kind?: string },
): Promise<Page<StoredRequest>> {
  let query = selectVisible(db, caller);
  if (filter.status) query = query.where(SHOWN_STATUS, 'in', filter.status);
  if (filter.kind) query = query.where('kind', '=', filter.kind);
  return readPage(query, filter, toRequest);
}

async function refuseFlood(transaction: Db, agentId: string): Promise<void> {
  const { pending } = await transaction
    .selectFrom('inboxRequests')
    .select(transaction.fn.countAll<number>().as('pending'))
    .where('requestedBy', '=', agentId)
    .where(SHOWN_STATUS, '=', 'pending')
    .executeTakeFirstOrThrow();
  if (pending <= MAXIMUM_PENDING_PER_AGENT) return;
  const detail = `This agent already has ${MAXIMUM_PENDING_PER_AGENT} requests waiting. Ask again once a person has answered one.`;
  throw tooMany('too_many_requests_pending', detail);
}

const SHOWN_STATUS = sql<InboxStatus>`case when status = 'pending' and expires_at <= now() then 'expired' else status end`;

const selectRequests = (db: Db) =>
  db
    .selectFrom('inboxRequests')
    .selectAll()
    .select([
      SHOWN_STATUS.as('shownStatus'),
      sql<string>`coalesce((select name from agents where id = requested_by),
        (select name from people where id = requested_by), 'Countersign')`.as('askerName'),
      sql<string>`(select name from people where id = decided_by)`.as('deciderName'),
    ]);

const selectVisible = (db: Db, caller: Caller) =>
  may(caller, 'readAll') ? selectRequests(db) : selectRequests(db).where('requestedBy', '=', caller.id);

function toRequest(
  row: Awaited<ReturnType<ReturnType<typeof selectRequests>['execute']>>[number],
): StoredRequest {
  const { id, kind, agentId, summary, reason, terms, result, decidedBy, decidedAt, comment } = row;
  return {
    id,
    kind,
    status: row.shownStatus,
    agentId,
    requestedBy: { id: row.requestedBy, name: row.askerName },
    summary,
    reason,
    terms,
    decision:
      decidedBy && decidedAt
        ? { personId: decidedBy, personName: row.deciderName, comment, at: decidedAt.toISOString() }
        : null,
    result,
    expiresAt: row.expiresAt.toISOString(),
    createdAt: row.createdAt.toISOString(),
  };
}
