// Every change to a purchase goes through here: lock, decide, write, audit, in one transaction.
// Locks are always taken in one order: purchase, agent, team, organization, envelope, usage.
import { sql } from 'kysely';
import { type AuditEntry, SYSTEM } from '../../domain/audit/event';
import { nextFollowUpMs } from '../../domain/authority/policy/follow-up';
import { MINUTE_MS } from '../../domain/basics/duration';
import { notFound } from '../../domain/basics/refusal';
import { pauseBeforeLookMs } from '../../domain/purchases/at-shop';
import type { Progress } from '../../domain/purchases/orchestration';
import { isOpen, type PurchaseState } from '../../domain/purchases/states';
import type { Asking } from '../authority/approvals/asking';
import type { Db } from '../basics/connect';
import { prepare } from '../basics/prepared';
import type { Row } from '../basics/schema';
import { writeChanges } from './write';

/** How long a stage that waits for nobody may be held up by an outage before the purchase fails. */
export const WORK_WINDOW_MS = 15 * MINUTE_MS;

/** A purchase, with the database's time when it was read. */
export type PurchaseRow = Row<'purchases'> & { now: Date };

export class PurchaseChange implements Asking {
  readonly kind = 'purchase';
  private readonly patch: Partial<Row<'purchases'>> = {};
  private readonly entries: (AuditEntry & { actor: string })[] = [];

  constructor(
    readonly transaction: Db,
    /** Always reflects what has been set so far. */
    readonly purchase: PurchaseRow,
    readonly actor: string,
  ) {}

  get subject(): PurchaseRow {
    return this.purchase;
  }

  get isOverdue(): boolean {
    return this.purchase.deadlineAt <= this.purchase.now;
  }

  set(patch: Partial<Row<'purchases'>>): void {
    Object.assign(this.patch, patch);
    Object.assign(this.purchase, patch);
  }

  /** Moves to a state and starts its clock. */
  enter(state: PurchaseState): void {
    const { now, approvalWindowMs, paymentWindowMs } = this.purchase;
    const windows: Partial<Record<PurchaseState, number>> = {
      awaiting_fit: approvalWindowMs,
      awaiting_approval: approvalWindowMs,
      awaiting_payment: paymentWindowMs,
    };
    const deadlineAt = new Date(now.getTime() + (windows[state] ?? WORK_WINDOW_MS));
    const { state: left, stateSince, stageMs } = this.purchase;
    if (isOpen(left))
      this.set({
        stageMs: { ...stageMs, [left]: (stageMs[left] ?? 0) + now.getTime() - stateSince.getTime() },
      });
    this.set({ state, stateSince: now, deadlineAt, trouble: null, nextNudgeAt: null });
  }

  record(type: string, summary: string, data: AuditEntry['data'] = {}): void {
    this.entries.push({ type, summary, data, actor: this.actor });
  }

  /** What is to be written, once the deciding is over. */
  close(): { columns: string[]; events: object[] } {
    if (this.entries.length === 0 && Object.keys(this.patch).length === 0) return { columns: [], events: [] };
    const { id: purchaseId, agentId, merchantId, eventCount, now } = this.purchase;
    this.set({ eventCount: eventCount + this.entries.length, updatedAt: now });
    const events = this.entries.map((entry, index) => ({
      ...entry,
      summary: entry.summary.toWellFormed(),
      purchaseId,
      number: eventCount + index + 1,
      agentId,
      merchantId,
    }));
    return { columns: Object.keys(this.patch), events };
  }
}

/** Given a transaction, the change becomes part of it. */
export function changePurchase<T>(
  db: Db,
  purchaseId: string,
  actor: string,
  decide: (change: PurchaseChange) => T | Promise<T>,
): Promise<T> {
  return changePurchases(db, [purchaseId], actor, ([change]) => {
    if (!change) throw missing();
    return decide(change);
  });
}

/** Several purchases in one transaction, locked oldest first. */
export function changePurchases<T>(
  db: Db,
  purchaseIds: string[],
  actor: string,
  decide: (changes: PurchaseChange[]) => T | Promise<T>,
): Promise<T> {
  const run = async (transaction: Db): Promise<T> => {
    const [only = '', ...others] = purchaseIds;
    const purchases = await (others.length > 0
      ? lockPurchases(transaction, purchaseIds)
      : lockPurchase(transaction, only));
    const changes = purchases.map((purchase) => new PurchaseChange(transaction, purchase, actor));
    const result = await decide(changes);
    await writeChanges(
      transaction,
      changes.map((change) => ({ ...change.close(), purchase: change.purchase })),
    );
    return result;
  };
  return db.isTransaction ? run(db) : db.transaction().execute(run);
}

/**
 * A workflow's step. It acts only if the purchase is still where the step expects it, which makes a repeated,
 * late or forged call harmless: that call just learns where the purchase stands.
 */
export function step(
  db: Db,
  purchaseId: string,
  expected: { state: PurchaseState; revision?: number },
  act: (change: PurchaseChange) => void | Promise<void>,
): Promise<Progress> {
  return changePurchase(db, purchaseId, SYSTEM, async (change) => {
    const { state, revision } = change.purchase;
    if (state === expected.state && revision === (expected.revision ?? revision)) await act(change);
    return progressOf(change.purchase);
  });
}

/** An unlocked look, for deciding whether to call a dependency. Whatever follows must check again under the lock. */
export async function peekPurchase(db: Db, purchaseId: string): Promise<PurchaseRow> {
  const [purchase] = await selectPurchase(db, purchaseId);
  if (!purchase) throw missing();
  return purchase;
}

/** A purchase that a block pays for waits for nobody: it goes from its order straight to `finalizing`. */
export function isDebiting({ state, payMethod, paymentId }: PurchaseRow): boolean {
  return state === 'finalizing' && payMethod === 'debit' && paymentId === null;
}

export function progressOf(purchase: PurchaseRow): Progress {
  const { state, revision, agentId, merchantId } = purchase;
  const followUpMs = state === 'awaiting_approval' ? nextFollowUpMs(purchase.followUp) : Infinity;
  const nowMs = purchase.now.getTime();
  // An outside shop sends no word of a payment, so it is asked.
  const lookAtMs = purchase.atShop
    ? nowMs + pauseBeforeLookMs(nowMs - purchase.stateSince.getTime())
    : Infinity;
  return {
    state,
    revision,
    agentId,
    merchantId,
    planned: purchase.request !== null && purchase.keptItems === null,
    debiting: isDebiting(purchase),
    linked: purchase.payMethod === 'link',
    remainingMs: Math.max(0, Math.min(purchase.deadlineAt.getTime(), followUpMs, lookAtMs) - nowMs),
    code: purchase.reason?.code ?? null,
  };
}

const missing = (): Error => notFound('purchase');

const selectPurchase = prepare<[string], PurchaseRow>(
  (id) => sql`select *, clock_timestamp() as now from purchases where id = ${id}`,
);

const lockPurchase = prepare<[string], PurchaseRow>(
  (id) => sql`select *, clock_timestamp() as now from purchases where id = ${id} for no key update`,
);

const lockPurchases = prepare<[string[]], PurchaseRow>(
  (ids) => sql`
    select *, clock_timestamp() as now from purchases
    where id = any(array(select unnest(${ids}::text[]))) order by id for no key update`,
);
