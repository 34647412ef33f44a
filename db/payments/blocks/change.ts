// Every change to a block: lock, decide, write, audit. Its lock comes after those of a purchase, agent and envelope.
import { sql, type Updateable } from 'kysely';
import { notFound } from '../../../domain/basics/refusal';
import type { BlockStatus } from '../../../domain/payments/blocks/block';
import type { Reason } from '../../../domain/purchases/purchase';
import { appendAudit } from '../../audit/events';
import type { Db } from '../../basics/connect';
import type { Row, Tables } from '../../basics/schema';

/** A block, with its envelope's parties and the database's time when it was read. */
export type BlockRow = Row<'blocks'> & { agentId: string; merchantId: string; now: Date };

export class BlockChange {
  constructor(
    readonly transaction: Db,
    /** Always reflects what has been set so far. */
    public block: BlockRow,
    private readonly actor: string,
  ) {}

  async set(patch: Updateable<Tables['blocks']>): Promise<void> {
    const row = await this.transaction
      .updateTable('blocks')
      .set(patch)
      .where('id', '=', this.block.id)
      .returningAll()
      .executeTakeFirstOrThrow();
    this.block = { ...this.block, ...row };
  }

  async enter(status: BlockStatus, summary: string, data: Record<string, unknown> = {}): Promise<void> {
    const { now } = this.block;
    await this.set({ status, statusSince: now, nextCheckAt: now });
    await this.record(`block.${status}`, summary, data);
  }

  /** Stops any further debit. The first reason given is the one that stays. */
  async end(status: 'releasing' | 'released' | 'expired' | 'failed', reason: Reason): Promise<void> {
    await this.set({ reason: JSON.stringify(this.block.reason ?? reason) });
    await this.enter(status, reason.detail, { code: reason.code });
  }

  record(type: string, summary: string, data: Record<string, unknown> = {}): Promise<void> {
    const { id: blockId, envelopeId, agentId, merchantId } = this.block;
    const event = { type, summary, actor: this.actor, agentId, merchantId };
    return appendAudit(this.transaction, { ...event, data: { blockId, envelopeId, ...data } });
  }
}

export async function lockBlock(transaction: Db, id: string, actor: string): Promise<BlockChange> {
  const block = await selectBlock(transaction, id).forNoKeyUpdate('blocks').executeTakeFirstOrThrow(missing);
  return new BlockChange(transaction, block, actor);
}

export function changeBlock<T>(
  db: Db,
  id: string,
  actor: string,
  decide: (change: BlockChange) => Promise<T>,
): Promise<T> {
  return db.transaction().execute(async (transaction) => decide(await lockBlock(transaction, id, actor)));
}

export function peekBlock(db: Db, id: string): Promise<BlockRow> {
  return selectBlock(db, id).executeTakeFirstOrThrow(missing);
}

const missing = (): Error => notFound('block');

const selectBlock = (db: Db, id: string) =>
  db
    .selectFrom('blocks')
    .innerJoin('envelopes', 'envelopes.id', 'blocks.envelopeId')
    .selectAll('blocks')
    .select(['agentId', 'merchantId', sql<Date>`clock_timestamp()`.as('now')])
    .$narrowType<{ agentId: string; merchantId: string }>()
    .where('blocks.id', '=', id);
