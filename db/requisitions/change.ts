// Every change to a requisition goes through here: lock, decide, write, audit, in one transaction.
// A requisition is locked before any of its purchases, and no purchase ever locks its requisition.
import { sql } from 'kysely';
import { type AuditEntry, SYSTEM } from '../../domain/audit/event';
import { nextFollowUpMs } from '../../domain/authority/policy/follow-up';
import { HOUR_MS } from '../../domain/basics/duration';
import { notFound } from '../../domain/basics/refusal';
import type { Reason } from '../../domain/purchases/purchase';
import { OPEN_STATES } from '../../domain/purchases/states';
import type { End, RequisitionProgress, RequisitionState } from '../../domain/requisitions/states';
import { appendAudit } from '../audit/events';
import type { Asking } from '../authority/approvals/asking';
import type { Db } from '../basics/connect';
import { asRows, columnName } from '../basics/prepared';
import type { Row } from '../basics/schema';
import { WORK_WINDOW_MS } from '../purchases/change';

const SHORTEST_LOOK_MS = 15_000;

/** A requisition, with the database's time when it was read. */
export type RequisitionRow = Row<'requisitions'> & { now: Date };

export class RequisitionChange implements Asking {
  readonly kind = 'requisition';
  private readonly patch: Partial<Row<'requisitions'>> = {};
  private readonly entries: AuditEntry[] = [];

  constructor(
    readonly transaction: Db,
    /** Always reflects what has been set so far. */
    readonly subject: RequisitionRow,
    readonly actor: string,
  ) {}

  get isOverdue(): boolean {
    return this.subject.deadlineAt <= this.subject.now;
  }

  set(patch: Partial<Row<'requisitions'>>): void {
    Object.assign(this.patch, patch);
    Object.assign(this.subject, patch);
  }

  /** Moves to a state and starts its clock. */
  enter(state: RequisitionState): void {
    const { now, approvalWindowMs } = this.subject;
    const windowMs = state.startsWith('awaiting_') ? approvalWindowMs : WORK_WINDOW_MS;
    this.set({ state, stateSince: now, deadlineAt: new Date(now.getTime() + windowMs) });
  }

  end(state: End, { code, detail }: Reason): void {
    this.enter(state);
    this.set({ reason: { code, detail } });
    this.record(`requisition.${state}`, detail, { code });
  }

  record(type: string, summary: string, data: AuditEntry['data'] = {}): void {
    this.entries.push({
      type,
      summary: summary.toWellFormed(),
      data: { requisitionId: this.subject.id, ...data },
    });
  }

  async write(): Promise<void> {
    const { transaction, actor, subject } = this;
    if (this.entries.length + Object.keys(this.patch).length === 0) return;
    this.set({ updatedAt: subject.now });
    for (const entry of this.entries)
      await appendAudit(transaction, { ...entry, actor, agentId: subject.agentId });
    const assignments = Object.keys(this.patch)
      .map(columnName)
      .map((name) => sql`${sql.id(name)} = given.${sql.id(name)}`);
    await sql`
      update requisitions set ${sql.join(assignments)}
      from json_populate_recordset(null::requisitions, ${asRows([this.patch])}) as given
      where requisitions.id = ${subject.id}`.execute(transaction);
  }
}

export function changeRequisition<T>(
  db: Db,
  id: string,
  actor: string,
  decide: (change: RequisitionChange) => T | Promise<T>,
): Promise<T> {
  return db.transaction().execute(async (transaction) => {
    const row = await selectRequisition(transaction, id).forNoKeyUpdate().executeTakeFirstOrThrow(missing);
    const change = new RequisitionChange(transaction, row, actor);
    const result = await decide(change);
    await change.write();
    return result;
  });
}

/** A workflow's step. A repeated, late or forged call acts on nothing, and only learns where the requisition stands. */
export function requisitionStep(
  db: Db,
  id: string,
  expected: { state?: RequisitionState; revision?: number },
  act: (change: RequisitionChange) => void | Promise<void>,
): Promise<RequisitionProgress> {
  return changeRequisition(db, id, SYSTEM, async (change) => {
    const { state, revision } = change.subject;
    if (state === (expected.state ?? state) && revision === (expected.revision ?? revision))
      await act(change);
    return requisitionProgress(change.transaction, change.subject);
  });
}

/** An unlocked look. Whatever follows must check again under the lock. */
export function peekRequisition(db: Db, id: string): Promise<RequisitionRow> {
  return selectRequisition(db, id).executeTakeFirstOrThrow(missing);
}

export async function requisitionProgress(db: Db, requisition: RequisitionRow): Promise<RequisitionProgress> {
  const { id, state, revision, now, stateSince, deadlineAt, followUp, reason } = requisition;
  const open = db
    .selectFrom('purchases')
    .select('id')
    .where('requisitionId', '=', id)
    .where('state', 'in', OPEN_STATES);
  const dueMs = Math.min(
    deadlineAt.getTime(),
    state === 'awaiting_approval' ? nextFollowUpMs(followUp) : Infinity,
  );
  // A purchase that the sweeper started cannot tell its parent that it has ended, so the parent looks, ever less often.
  const lookMs = Math.min(SHORTEST_LOOK_MS + (now.getTime() - stateSince.getTime()) / 2, HOUR_MS);
  return {
    state,
    revision,
    remainingMs: state === 'buying' ? Math.round(lookMs) : Math.max(0, dueMs - now.getTime()),
    openPurchaseIds:
      state === 'buying' ? (await open.orderBy('id').execute()).map((purchase) => purchase.id) : [],
    code: reason?.code ?? null,
  };
}

const missing = (): Error => notFound('requisition');

const selectRequisition = (db: Db, id: string) =>
  db
    .selectFrom('requisitions')
    .selectAll()
    .select(sql<Date>`clock_timestamp()`.as('now'))
    .where('id', '=', id);
