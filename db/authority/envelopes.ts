import { sql } from 'kysely';
import { SYSTEM } from '../../domain/audit/event';
import {
  defaultLifetimeMs,
  type Envelope,
  type EnvelopeExtension,
  type NewEnvelope,
  signEnvelope,
  WARNING_PERCENT,
} from '../../domain/authority/envelope';
import { newId } from '../../domain/basics/ids';
import type { Signer } from '../../domain/basics/jws';
import { formatRupees } from '../../domain/basics/money';
import { conflict, invalidField, notFound } from '../../domain/basics/refusal';
import { may } from '../../domain/people/access';
import { appendAudit } from '../audit/events';
import type { Db } from '../basics/connect';
import { ofListedAgent } from '../basics/listed';
import type { Row } from '../basics/schema';
import { tell } from '../basics/tell';
import { lockAgent } from '../people/agents';
import { lockTeam } from '../people/teams';
import { readRoster } from './approvals/roster';
import { selectEnvelopes, toEnvelope } from './envelope-views';

export function createEnvelope(db: Db, signer: Signer, actor: string, terms: NewEnvelope): Promise<Envelope> {
  return db.transaction().execute((transaction) => insertEnvelope(transaction, signer, actor, terms));
}

export async function insertEnvelope(
  transaction: Db,
  signer: Signer,
  actor: string,
  { expiresAt, ...terms }: NewEnvelope,
): Promise<Envelope> {
  const { agentId = null, teamId = null, merchantId = null } = terms;
  const holder = teamId ? 'team' : 'agent';
  if (!(await lockHolder(transaction, { agentId, teamId })))
    throw invalidField(`${holder}Id`, `is not a known ${holder}`);
  const current = await selectEnvelopes(transaction)
    .where(`${holder}Id`, '=', teamId ?? agentId)
    .where('merchantId', 'is not distinct from', merchantId)
    .where('status', '=', 'active')
    .executeTakeFirst();
  if (current && current.expiresAt > current.now)
    throw conflict(
      'envelope_exists',
      `There is already an envelope for ${toEnvelope(current).name}. Extend or revoke it.`,
    );
  if (current)
    await transaction
      .updateTable('envelopes')
      .set({ status: 'expired' })
      .where('id', '=', current.id)
      .execute();

  const row = await transaction
    .insertInto('envelopes')
    .values({
      ...terms,
      id: newId('env'),
      revision: 1,
      status: 'active',
      expiresAt: expiresAt
        ? new Date(expiresAt)
        : sql<Date>`date_trunc('milliseconds', now()) + ${defaultLifetimeMs(terms)} * interval '1 millisecond'`,
    })
    .returningAll()
    .executeTakeFirstOrThrow();
  return grant(transaction, signer, actor, row);
}

export function extendEnvelope(
  db: Db,
  signer: Signer,
  actor: string,
  id: string,
  extension: EnvelopeExtension,
): Promise<Envelope> {
  return db.transaction().execute(async (transaction) => {
    const current = await lockEnvelope(transaction, id);
    if (current.status !== 'active') throw conflict('envelope_closed', `The envelope is ${current.status}.`);
    const { limitPaise = current.limitPaise, hard = current.hard } = extension;
    const expiresAt = new Date(extension.expiresAt ?? current.expiresAt);
    // One that renews is next year's budget too, so it can also be cut.
    if (limitPaise < current.limitPaise && !current.renews)
      throw invalidField('limitPaise', 'must not be below the current limit');
    if (expiresAt < current.expiresAt)
      throw invalidField('expiresAt', 'must not be before the current expiry');
    const warnedAt = limitPaise === current.limitPaise ? current.warnedAt : null;
    const update = { limitPaise, expiresAt, hard, warnedAt, revision: current.revision + 1 };
    await transaction.updateTable('envelopes').set(update).where('id', '=', id).execute();
    return grant(transaction, signer, actor, { ...current, ...update });
  });
}

/** Nothing that draws on the envelope begins a capture after this commits. Pass a transaction. */
export async function closeEnvelope(transaction: Db, actor: string, id: string): Promise<void> {
  const { status, agentId, teamId, merchantId } = await lockEnvelope(transaction, id);
  if (status === 'revoked') return;
  await transaction.updateTable('envelopes').set({ status: 'revoked' }).where('id', '=', id).execute();
  await appendAudit(transaction, {
    type: 'envelope.revoked',
    actor,
    agentId,
    merchantId,
    summary: `The envelope for ${(await viewEnvelope(transaction, id)).name} was revoked.`,
    data: { envelopeId: id, ...(teamId && { teamId }) },
  });
}

/** Says that an envelope is running low, once for each period and limit. The caller holds its holder's lock. */
export async function warnOfLowEnvelope(
  transaction: Db,
  id: string,
  usedPaise: number,
  at: Date,
): Promise<void> {
  const due = await transaction
    .updateTable('envelopes')
    .set({ warnedAt: at })
    .where('id', '=', id)
    .where(ofListedAgent('agentId'))
    .where(sql<boolean>`not coalesce(envelope_period(renews, ${at}) @> warned_at, false)`)
    .returning('id')
    .executeTakeFirst();
  if (!due) return;
  const { name, agentId, teamId, merchantId, limitPaise } = await viewEnvelope(transaction, id);
  const left = `${formatRupees(limitPaise - usedPaise)} is left of ${formatRupees(limitPaise)}`;
  const summary = `The envelope for ${name} has reached ${WARNING_PERCENT}%: ${left}.`;
  await appendAudit(transaction, {
    type: 'envelope.running_low',
    actor: SYSTEM,
    agentId,
    merchantId,
    summary,
    data: { envelopeId: id, teamId, limitPaise, usedPaise },
  });
  const people = (await readRoster(transaction))
    .filter((person) => may(person, 'pay') || person.managedTeamIds.includes(teamId ?? ''))
    .map((person) => person.id);
  const notice = {
    title: 'A budget is running low',
    lines: [summary],
    path: `/envelopes?for=${teamId ?? agentId}`,
  };
  await tell(transaction, { topic: 'alerts', people }, notice);
}

async function grant(
  transaction: Db,
  signer: Signer,
  actor: string,
  row: Row<'envelopes'>,
): Promise<Envelope> {
  const {
    id: envelopeId,
    revision,
    agentId,
    teamId,
    merchantId,
    limitPaise,
    maxPerPurchasePaise,
    expiresAt,
  } = row;
  const jws = signEnvelope(row, actor, signer);
  await transaction.insertInto('envelopeGrants').values({ envelopeId, revision, jws }).execute();
  const envelope = await viewEnvelope(transaction, envelopeId);
  await appendAudit(transaction, {
    type: revision === 1 ? 'envelope.granted' : 'envelope.extended',
    actor,
    agentId,
    merchantId,
    summary: `The envelope for ${envelope.name} allows ${formatRupees(limitPaise)}${row.hard ? ', as a hard limit' : ''}.`,
    data: {
      envelopeId,
      revision,
      limitPaise,
      maxPerPurchasePaise,
      expiresAt,
      grant: jws,
      ...(teamId && { teamId }),
    },
  });
  return envelope;
}

/** Its holder's lock comes first, as it does in an authorization. The balance is that of the present period. */
export async function lockEnvelope(transaction: Db, id: string): Promise<Row<'envelopes'> & { now: Date }> {
  const envelope = selectEnvelopes(transaction).where('id', '=', id);
  await lockHolder(transaction, await envelope.executeTakeFirstOrThrow(() => notFound('envelope')));
  const row = await envelope.forNoKeyUpdate().executeTakeFirstOrThrow();
  return { ...row, ...row.balance };
}

async function lockHolder(
  transaction: Db,
  { agentId, teamId }: Pick<Envelope, 'agentId' | 'teamId'>,
): Promise<boolean> {
  if (teamId) return (await lockTeam(transaction, teamId))?.archivedAt === null;
  return agentId !== null && (await lockAgent(transaction, agentId)) !== undefined;
}

async function viewEnvelope(db: Db, id: string): Promise<Envelope> {
  return toEnvelope(await selectEnvelopes(db).where('id', '=', id).executeTakeFirstOrThrow());
}
