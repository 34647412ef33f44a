import { sql } from 'kysely';
import type { AuditEntry } from '../../domain/audit/event';
import { hashJson } from '../../domain/basics/canonical';
import type { Page, PageQuery } from '../../domain/basics/fields';
import { newId } from '../../domain/basics/ids';
import { notFound } from '../../domain/basics/refusal';
import { type Caller, may } from '../../domain/people/access';
import type { PreflightCheck, PreflightRequest } from '../../domain/preflight/api';
import { asRepeat, type Judgement, type Verdict } from '../../domain/preflight/evidence';
import { appendAudit } from '../audit/events';
import type { Db } from '../basics/connect';
import { readPage } from '../basics/paging';
import type { Row } from '../basics/schema';
import { approvalKey, consultPerson } from './escalations';
import { claimOperation, isSpent } from './ledger';

/** Turns the gate's judgement into a caller's verdict: the ledger, the inbox and the audit log in one transaction. */
export function recordCallerCheck(
  db: Db,
  caller: Caller,
  request: PreflightRequest,
  gated: Judgement,
  approvalWindowMs: number,
): Promise<PreflightCheck> {
  const [id, callerId, message] = [newId('chk'), caller.id, request.message ?? null];
  const agentId = caller.role === 'agent' ? callerId : null;
  const subjectHash = hashJson({ callerId, ...request });
  const operationKey = request.operationId && `operation:${callerId}:${request.operationId}`;

  return db.transaction().execute(async (transaction) => {
    await sql`select pg_advisory_xact_lock(hashtextextended(${operationKey ?? subjectHash}, 0))`.execute(
      transaction,
    );
    const fresh = operationKey && (await isSpent(transaction, operationKey)) ? asRepeat(gated) : gated;
    const escalation = { checkId: id, subjectHash, callerId, agentId, message, lifetimeMs: approvalWindowMs };
    const { judgement, requestId } =
      fresh.verdict === 'escalate'
        ? await consultPerson(transaction, fresh, escalation)
        : { judgement: fresh, requestId: null };
    if (judgement.verdict === 'allow') {
      if (operationKey) await claimOperation(transaction, operationKey, id);
      if (requestId) await claimOperation(transaction, approvalKey(requestId), id);
    }
    const check = await insertCheck(transaction, {
      id,
      origin: 'caller',
      callerId,
      subjectHash,
      message,
      requestId,
      ...judgement,
    });
    await appendAudit(transaction, { ...auditEntryOf(check), actor: callerId, agentId });
    return check;
  });
}

/** A trial asks nobody and claims nothing. */
export function recordTrial(
  db: Db,
  callerId: string,
  message: string,
  judgement: Judgement,
): Promise<PreflightCheck> {
  return db.transaction().execute(async (transaction) => {
    const id = newId('chk');
    const check = await insertCheck(transaction, {
      id,
      origin: 'trial',
      callerId,
      subjectHash: id,
      message,
      requestId: null,
      ...judgement,
    });
    await appendAudit(transaction, { ...auditEntryOf(check), actor: callerId });
    return check;
  });
}

export async function insertCheck(
  transaction: Db,
  check: Omit<Row<'preflightChecks'>, 'createdAt'>,
): Promise<PreflightCheck> {
  const { createdAt } = await transaction
    .insertInto('preflightChecks')
    .values({ ...check, evidence: JSON.stringify(check.evidence) })
    .returning('createdAt')
    .executeTakeFirstOrThrow();
  return toCheck({ ...check, createdAt });
}

/** Leaves out the message's words: they may hold a customer's address or number, and the log is never erased. */
export function auditEntryOf({ id, origin, verdict, code, requestId, evidence }: PreflightCheck): AuditEntry {
  const units = evidence.units.map(({ type, dependencies }) => ({ type, dependencies }));
  return {
    type: `preflight.${verdict}`,
    summary: `Preflight's verdict on ${evidence.action} for ${evidence.orderId} is ${verdict} (${code}).`,
    data: { checkId: id, origin, verdict, code, requestId, evidence: { ...evidence, units } },
  };
}

/** Newest first. */
export function listChecks(
  db: Db,
  caller: Caller,
  filter: PageQuery & { verdict?: Verdict },
): Promise<Page<PreflightCheck>> {
  let query = selectVisible(db, caller);
  if (filter.verdict) query = query.where('verdict', '=', filter.verdict);
  return readPage(query, filter, toCheck);
}

export async function readCheck(db: Db, caller: Caller, id: string): Promise<PreflightCheck> {
  return toCheck(
    await selectVisible(db, caller)
      .where('id', '=', id)
      .executeTakeFirstOrThrow(() => notFound('check')),
  );
}

/** Another agent's order gets the same answer as one that does not exist. */
export async function requireOwnOrder(db: Db, agentId: string, orderId: string): Promise<void> {
  await db
    .selectFrom('purchases')
    .select('id')
    .where('orderId', '=', orderId)
    .where('agentId', '=', agentId)
    .executeTakeFirstOrThrow(() => notFound("order among this agent's purchases"));
}

function selectVisible(db: Db, caller: Caller) {
  const all = db.selectFrom('preflightChecks').selectAll();
  return may(caller, 'readAll') ? all : all.where('callerId', '=', caller.id);
}

function toCheck(row: Row<'preflightChecks'>): PreflightCheck {
  const { id, verdict, code, reason, requestId, evidence, message, origin, callerId } = row;
  return {
    id,
    verdict,
    code,
    reason,
    requestId,
    evidence,
    message,
    origin,
    callerId,
    createdAt: row.createdAt.toISOString(),
  };
}
