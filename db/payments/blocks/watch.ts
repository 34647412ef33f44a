// Keeps a block in step with its token at Razorpay, and says when to ask again.
import { sql } from 'kysely';
import { DAY_MS, HOUR_MS, SECOND_MS } from '../../../domain/basics/duration';
import { formatRupees } from '../../../domain/basics/money';
import { EARLY_RELEASE_MS, holdsFunds, isLive } from '../../../domain/payments/blocks/block';
import type { ProviderToken } from '../../../domain/payments/payment';
import type { Db } from '../../basics/connect';
import type { BlockChange, BlockRow } from './change';

/** As long as ended orders are watched. A payer can still authorize a request that we have given up on. */
const WATCH_MS = 5 * DAY_MS;

export function hasLapsed({ expiresAt, now }: BlockRow): boolean {
  return expiresAt.getTime() - EARLY_RELEASE_MS <= now.getTime();
}

/** `seen` is the block as it was before Razorpay was asked: an answer says nothing about a later status. */
export async function recordToken(
  change: BlockChange,
  seen: BlockRow,
  token: ProviderToken | undefined,
): Promise<void> {
  const { status, amountPaise, tokenId } = change.block;
  if (status !== seen.status || !(isLive(status) || status === 'releasing')) return;
  if (token && !tokenId) await change.set({ tokenId: token.id });

  if (hasLapsed(seen)) {
    await change.end('expired', {
      code: 'block_expired',
      detail: 'The block expired, which frees what was left.',
    });
  } else if (status === 'releasing') {
    if (token && (holdsFunds(token) || token.status === 'cancellation_initiated')) return;
    await change.end('released', { code: 'released', detail: 'No money is blocked any more.' });
  } else if (status === 'active') {
    if (!token || holdsFunds(token)) return;
    const detail = `Razorpay reports the block as ${token.status}.`;
    await change.end('released', { code: 'ended_at_razorpay', detail });
  } else if (token?.status === 'confirmed') {
    await change.enter('active', `The payer blocked ${formatRupees(amountPaise)}.`, { tokenId: token.id });
  } else if (token?.status === 'rejected' || token?.status === 'cancelled') {
    await change.end('failed', {
      code: 'block_declined',
      detail: 'The payer or their bank declined the block.',
    });
  } else if (seen.authorizeBy <= seen.now) {
    await change.end('failed', { code: 'block_unanswered', detail: 'Nobody authorized the block in time.' });
  }
}

/** Often after a change, then hourly. Returns the pause, or null once there is nothing left to watch for. */
export async function scheduleCheck(change: BlockChange, owesMoney: boolean): Promise<number | null> {
  const { status, statusSince, authorizeBy, expiresAt, now } = change.block;
  const ageMs = now.getTime() - statusSince.getTime();
  if (!isLive(status) && status !== 'releasing' && !owesMoney && ageMs > WATCH_MS) {
    await change.set({ nextCheckAt: null });
    return null;
  }
  const deadline = status === 'active' ? expiresAt.getTime() - EARLY_RELEASE_MS : authorizeBy.getTime();
  const remainingMs = isLive(status) ? deadline - now.getTime() : Infinity;
  const pauseMs = Math.max(SECOND_MS, Math.min(ageMs, HOUR_MS, remainingMs));
  await change.set({ nextCheckAt: new Date(now.getTime() + pauseMs) });
  return pauseMs;
}

/** Makes the block that a webhook concerns due at once, in case its workflow is not reached. */
export async function flagBlock(
  db: Db,
  about: { orderId: string | null; tokenId: string | null },
): Promise<string | undefined> {
  const { rows } = await sql<{ id: string }>`
    update blocks set next_check_at = now()
    where token_id = ${about.tokenId} or id = (select block_id from block_orders where id = ${about.orderId})
    returning id`.execute(db);
  return rows[0]?.id;
}

/** Blocks whose workflow has missed its turn. */
export async function overdueBlockIds(db: Db): Promise<string[]> {
  const rows = await db
    .selectFrom('blocks')
    .select('id')
    .where('nextCheckAt', '<', sql<Date>`now() - interval '2 seconds'`)
    .execute();
  return rows.map((row) => row.id);
}

/** After a prompt, so that a long outage does not fill a history with signals. */
export async function postponeBlock(db: Db, id: string): Promise<void> {
  await db
    .updateTable('blocks')
    .set({ nextCheckAt: sql<Date>`now() + interval '1 minute'` })
    .where('id', '=', id)
    .where('nextCheckAt', '<', sql<Date>`now() - interval '2 seconds'`)
    .execute();
}
