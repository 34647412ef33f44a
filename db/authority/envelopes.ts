import { type SelectQueryBuilder, sql } from 'kysely';
import {
  DEFAULT_ENVELOPE_LIFETIME_MS,
  type Envelope,
  type EnvelopeExtension,
  type NewEnvelope,
  signEnvelope,
} from '../../domain/authority/envelope';
import type { Page, PageQuery } from '../../domain/basics/fields';
import { newId } from '../../domain/basics/ids';
import type { Signer } from '../../domain/basics/jws';
import { formatRupees } from '../../domain/basics/money';
import { conflict, invalidField, notFound } from '../../domain/basics/refusal';
import type { Caller } from '../../domain/people/access';
import { appendAudit } from '../audit/events';
import type { Db } from '../basics/connect';
import { ofListedAgent } from '../basics/listed';
import { readPage } from '../basics/paging';
import type { Row, Tables } from '../basics/schema';
import { agentIsVisible, lockAgent } from '../people/agents';

/** With the database's time when it was read: that clock alone says whether an envelope has expired. */
export type EnvelopeRow = Row<'envelopes'> & { now: Date };
export type SignedEnvelope = EnvelopeRow & { grant: string };

const NOW = sql<Date>`statement_timestamp()`.as('now');

export function createEnvelope(db: Db, signer: Signer, actor: string, terms: NewEnvelope): Promise<Envelope> {
  return db.transaction().execute((transaction) => insertEnvelope(transaction, signer, actor, terms));
}

export async function insertEnvelope(
  transaction: Db,
  signer: Signer,
  actor: string,
  terms: NewEnvelope,
): Promise<Envelope> {
  const { agentId, merchantId, limitPaise, maxPerPurchasePaise } = terms;
  if (!(await lockAgent(transaction, agentId))) throw invalidField('agentId', 'is not a known agent');
  const current = (await activeEnvelopes(transaction, agentId)).find(
    (envelope) => envelope.merchantId === merchantId,
  );
  if (current && current.expiresAt > current.now) {
    throw conflict(
      'envelope_exists',
      `The agent already has the envelope ${current.id} at this merchant. Extend or revoke it.`,
    );
  }
  if (current)
    await transaction
      .updateTable('envelopes')
      .set({ status: 'expired' })
      .where('id', '=', current.id)
      .execute();

  const expiresAt = terms.expiresAt
    ? new Date(terms.expiresAt)
    : sql<Date>`date_trunc('milliseconds', now()) + ${DEFAULT_ENVELOPE_LIFETIME_MS} * interval '1 millisecond'`;
  const row = await transaction
    .insertInto('envelopes')
    .values({
      id: newId('env'),
      revision: 1,
      status: 'active',
      agentId,
      merchantId,
      limitPaise,
      maxPerPurchasePaise,
      expiresAt,
    })
    .returningAll()
    .returning(NOW)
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
    const limitPaise = extension.limitPaise ?? current.limitPaise;
    const expiresAt = new Date(extension.expiresAt ?? current.expiresAt);
    if (limitPaise < current.limitPaise)
      throw invalidField('limitPaise', 'must not be below the current limit');
    if (expiresAt < current.expiresAt)
      throw invalidField('expiresAt', 'must not be before the current expiry');
    const update = { limitPaise, expiresAt, revision: current.revision + 1 };
    await transaction.updateTable('envelopes').set(update).where('id', '=', id).execute();
    return grant(transaction, signer, actor, { ...current, ...update });
  });
}

/** Nothing that draws on the envelope begins a capture after this commits. Pass a transaction. */
export async function closeEnvelope(transaction: Db, actor: string, id: string): Promise<void> {
  const { status, agentId, merchantId } = await lockEnvelope(transaction, id);
  if (status === 'revoked') return;
  await transaction.updateTable('envelopes').set({ status: 'revoked' }).where('id', '=', id).execute();
  const summary = `The envelope ${id} was revoked.`;
  await appendAudit(transaction, {
    type: 'envelope.revoked',
    actor,
    agentId,
    merchantId,
    summary,
    data: { envelopeId: id },
  });
}

export function activeEnvelopes(db: Db, agentId: string): Promise<SignedEnvelope[]> {
  return selectEnvelopes(db).where('agentId', '=', agentId).where('status', '=', 'active').execute();
}

export async function readEnvelope(db: Db, caller: Caller, id: string): Promise<Envelope> {
  const visible = selectEnvelopes(db).where('id', '=', id).where(agentIsVisible(caller, 'agentId'));
  return toEnvelope(await visible.executeTakeFirstOrThrow(() => notFound('envelope')));
}

/** Newest first. */
export function listEnvelopes(
  db: Db,
  caller: Caller,
  filter: PageQuery & { agentId?: string; merchantId?: string },
): Promise<Page<Envelope>> {
  let query = selectEnvelopes(db).where(agentIsVisible(caller, 'agentId')).where(ofListedAgent('agentId'));
  if (filter.agentId) query = query.where('agentId', '=', filter.agentId);
  if (filter.merchantId) query = query.where('merchantId', '=', filter.merchantId);
  return readPage(query, filter, toEnvelope);
}

async function grant(transaction: Db, signer: Signer, actor: string, row: EnvelopeRow): Promise<Envelope> {
  const { id: envelopeId, revision, agentId, merchantId, limitPaise, maxPerPurchasePaise, expiresAt } = row;
  const jws = signEnvelope(row, actor, signer);
  await transaction.insertInto('envelopeGrants').values({ envelopeId, revision, jws }).execute();
  await appendAudit(transaction, {
    type: revision === 1 ? 'envelope.granted' : 'envelope.extended',
    actor,
    agentId,
    merchantId,
    summary: `The envelope ${envelopeId} allows ${formatRupees(limitPaise)} at ${merchantId} until ${expiresAt.toISOString()}.`,
    data: { envelopeId, revision, limitPaise, maxPerPurchasePaise, expiresAt, grant: jws },
  });
  return toEnvelope({ ...row, grant: jws });
}

/** The agent's lock comes first, as it does in an authorization. */
export async function lockEnvelope(transaction: Db, id: string): Promise<EnvelopeRow> {
  const envelope = transaction.selectFrom('envelopes').selectAll().select(NOW).where('id', '=', id);
  const { agentId } = await envelope.executeTakeFirstOrThrow(() => notFound('envelope'));
  await lockAgent(transaction, agentId);
  return envelope.forNoKeyUpdate().executeTakeFirstOrThrow();
}

function selectEnvelopes(db: Db): SelectQueryBuilder<Tables, 'envelopes' | 'envelopeGrants', SignedEnvelope> {
  return db
    .selectFrom('envelopes')
    .innerJoin('envelopeGrants', (join) =>
      join
        .onRef('envelopeId', '=', 'envelopes.id')
        .onRef('envelopeGrants.revision', '=', 'envelopes.revision'),
    )
    .selectAll('envelopes')
    .select(['jws as grant', NOW]);
}

function toEnvelope({ revision, now, ...row }: SignedEnvelope): Envelope {
  return {
    ...row,
    status: row.status === 'active' && row.expiresAt <= now ? 'expired' : row.status,
    remainingPaise: row.limitPaise - row.heldPaise - row.spentPaise,
    expiresAt: row.expiresAt.toISOString(),
    createdAt: row.createdAt.toISOString(),
  };
}
