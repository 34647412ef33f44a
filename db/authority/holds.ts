// The ledger. A hold is placed, then captured or released once; a refund is a separate credit against it.
// Triggers copy each write into usage_buckets, which is locked after the envelope: so the envelope moves first.
import { sql } from 'kysely';
import type { AuditEntry } from '../../domain/audit/event';
import type { Authority } from '../../domain/authority/mandate';
import { formatRupees } from '../../domain/basics/money';
import type { Db } from '../basics/connect';
import { asRows, prepare } from '../basics/prepared';
import type { Row } from '../basics/schema';

export type Hold = Row<'holds'>;

/** What the ledger needs of a locked purchase. */
export interface HoldChange {
  transaction: Db;
  purchase: Pick<Row<'purchases'>, 'id' | 'revision' | 'agentId' | 'teamId'> & { now: Date };
  record(type: string, summary: string, data: AuditEntry['data']): void;
}

export type NewHold = Omit<Hold, 'status' | 'isFirst' | 'settledAt'>;

/** Records a hold, which `placeHolds` must then write in the same transaction. */
export function grantHold(
  change: HoldChange,
  { cart, hash: cartHash }: Pick<Row<'carts'>, 'cart' | 'hash'>,
  policyVersion: number,
  authority: Authority,
  placedAt: Date,
): NewHold {
  const { id: purchaseId, revision, agentId, teamId } = change.purchase;
  const { merchantId, totalPaise: amountPaise } = cart;
  const terms = { revision, amountPaise, envelopeId: authority.envelope?.id ?? null, cartHash, authority };
  const summary = `${formatRupees(amountPaise)} was held against the agent's caps${terms.envelopeId ? ' and its envelope' : ''}.`;
  change.record('hold.placed', summary, terms);
  return { ...terms, purchaseId, agentId, teamId, merchantId, policyVersion, placedAt };
}

/** The caller holds the agent's and the team's lock, and has judged the caps and the period's balance. */
export async function placeHolds(transaction: Db, holds: NewHold[]): Promise<void> {
  if (holds.length === 0) return;
  const placed = await insertHolds(transaction, asRows(holds));
  if (placed.length < holds.length)
    throw new Error('An envelope no longer covers a hold that was granted on it.');
}

const insertHolds = prepare<[string], { revision: number }>(
  (rows) => sql`
    with given as (select * from json_populate_recordset(null::holds, ${rows})),
    drawn as (
      update envelopes set held_paise = held_paise + (select sum(amount_paise) from given where envelope_id = id)
      where id = any(array(select envelope_id from given)) and status = 'active'
        and (renews is not null
          or limit_paise - spent_paise - held_paise >= (select sum(amount_paise) from given where envelope_id = id))
      returning id)
    insert into holds (purchase_id, revision, agent_id, team_id, merchant_id, envelope_id, amount_paise, cart_hash,
      policy_version, authority, status, is_first, placed_at)
    select purchase_id, revision, agent_id, team_id, merchant_id, envelope_id, amount_paise, cart_hash,
      policy_version, authority, 'held',
      (select count(*) = 0 from holds where purchase_id = given.purchase_id), placed_at
    from given where envelope_id is null or envelope_id in (select id from drawn)
    returning revision`,
);

export async function releaseHold(change: HoldChange): Promise<void> {
  await settleHold(change, 'released');
}

/** `paidPaise` is for money that a person paid directly, which may be more or less than was held. */
export async function captureHold(change: HoldChange, paidPaise?: number): Promise<void> {
  await settleHold(change, 'captured', paidPaise);
}

/** Gives budget back for money that returned or is no longer owed. `refundId` names the cause, once. */
export async function creditHold(change: HoldChange, refundId: string, amountPaise: number): Promise<void> {
  const hold = await standingHold(change.transaction, change.purchase.id);
  if (hold?.status !== 'captured') throw new Error('Only a captured hold can be credited.');
  const { purchaseId, revision, envelopeId } = hold;
  if (envelopeId)
    await change.transaction
      .updateTable('envelopes')
      .set((eb) => ({ spentPaise: eb('spentPaise', '-', amountPaise) }))
      .where('id', '=', envelopeId)
      .execute();
  await change.transaction
    .insertInto('credits')
    .values({ refundId, purchaseId, revision, amountPaise })
    .execute();
  change.record('hold.credited', `${formatRupees(amountPaise)} of budget came back.`, {
    revision,
    amountPaise,
    envelopeId,
    refundId,
  });
}

/** The purchase's hold that is live or captured. There is at most one. */
export async function standingHold(db: Db, purchaseId: string): Promise<Hold | undefined> {
  return (await selectStandingHold(db, purchaseId))[0];
}

const selectStandingHold = prepare<[string], Hold>(
  (id) => sql`select * from holds where purchase_id = ${id} and status <> 'released'`,
);

/** The last revision that held budget, and so the last that may hold stock. */
export function lastHeldRevision(
  db: Db,
  purchaseId: string,
): Promise<Pick<Hold, 'merchantId' | 'revision'> | undefined> {
  return db
    .selectFrom('holds')
    .select(['merchantId', 'revision'])
    .where('purchaseId', '=', purchaseId)
    .orderBy('revision', 'desc')
    .executeTakeFirst();
}

async function settleHold(
  change: HoldChange,
  status: 'captured' | 'released',
  paidPaise?: number,
): Promise<void> {
  const { transaction, purchase } = change;
  const [hold] = await updateHold(transaction, purchase.id, status, paidPaise ?? null, purchase.now);
  if (!hold) return;
  const { revision, amountPaise, envelopeId } = hold;
  change.record(`hold.${status}`, `The hold of ${formatRupees(amountPaise)} was ${status}.`, {
    revision,
    amountPaise,
    envelopeId,
  });
  if (paidPaise === undefined || paidPaise === amountPaise) return;
  change.record('hold.corrected', `${formatRupees(paidPaise)} was booked in its place.`, {
    revision,
    amountPaise: paidPaise,
    envelopeId,
  });
}

/** Returns the hold as it was. Triggers run once the statement is over, and so after the envelope has moved. */
const updateHold = prepare<
  [string, string, number | null, Date],
  Pick<Hold, 'revision' | 'amountPaise' | 'envelopeId'>
>(
  (purchaseId, status, paidPaise, now) => sql`
    with live as (
      select revision, envelope_id, amount_paise, coalesce(${paidPaise}, amount_paise) as booked,
        case ${status} when 'captured' then coalesce(${paidPaise}, amount_paise) else 0 end as spent
      from holds where purchase_id = ${purchaseId} and status = 'held'),
    moved as (
      update envelopes set held_paise = held_paise - amount_paise, spent_paise = spent_paise + spent,
        overrun_paise = overrun_paise + greatest(0, spent - amount_paise)
      from live where id = (select envelope_id from live))
    update holds set status = ${status}, settled_at = ${now}, amount_paise = booked
    from live where purchase_id = ${purchaseId} and holds.revision = live.revision
    returning live.revision, live.amount_paise, live.envelope_id`,
);
