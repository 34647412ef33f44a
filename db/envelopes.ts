import { type SelectQueryBuilder } from 'kysely';
import type { Caller } from '../domain/access';
import {
  DEFAULT_ENVELOPE_LIFETIME_MS,
  type Envelope,
  type EnvelopeExtension,
  type NewEnvelope,
  signEnvelope,
} from '../domain/envelope';
import { type Page, type PageQuery, toPage } from '../domain/fields';
import { newId } from '../domain/ids';
import type { Signer } from '../domain/jws';
import { formatRupees } from '../domain/money';
import { invalidField, notFound, Refusal } from '../domain/refusal';
import { agentIsVisible, lockAgent } from './agents';
import { appendAudit } from './audit';
import { releaseBlockOf } from './blocks/release';
import type { Db } from './connect';
import type { Row, Tables } from './schema';
import { outsideLab } from './lab/visibility';

export type SignedEnvelope = Row<'envelopes'> & { grant: string };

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
  if (current && current.expiresAt > new Date()) {
    throw new Refusal(
      409,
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

  const expiresAt = new Date(terms.expiresAt ?? Date.now() + DEFAULT_ENVELOPE_LIFETIME_MS);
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
    if (current.status !== 'active')
      throw new Refusal(409, 'envelope_closed', `The envelope is ${current.status}.`);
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
export async function revokeEnvelope(transaction: Db, actor: string, id: string): Promise<void> {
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
  await releaseBlockOf(transaction, actor, id);
}

export function activeEnvelopes(db: Db, agentId: string): Promise<SignedEnvelope[]> {
  return selectEnvelopes(db).where('agentId', '=', agentId).where('status', '=', 'active').execute();
}

export async function readEnvelope(db: Db, caller: Caller, id: string): Promise<Envelope> {
  const visible = selectEnvelopes(db).where('id', '=', id).where(agentIsVisible(caller, 'agentId'));
  return toEnvelope(await visible.executeTakeFirstOrThrow(() => notFound('envelope')));
}

/** Newest first. */
export async function listEnvelopes(
  db: Db,
  caller: Caller,
  filter: PageQuery & { agentId?: string; merchantId?: string },
): Promise<Page<Envelope>> {
  let query = selectEnvelopes(db)
    .where(agentIsVisible(caller, 'agentId'))
    .where(outsideLab('agentId'))
    .orderBy('id', 'desc')
    .limit(filter.limit + 1);
  if (filter.agentId) query = query.where('agentId', '=', filter.agentId);
  if (filter.merchantId) query = query.where('merchantId', '=', filter.merchantId);
  if (filter.cursor) query = query.where('id', '<', filter.cursor);
  return toPage((await query.execute()).map(toEnvelope), filter.limit, (envelope) => envelope.id);
}

async function grant(
  transaction: Db,
  signer: Signer,
  actor: string,
  row: Row<'envelopes'>,
): Promise<Envelope> {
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
export async function lockEnvelope(transaction: Db, id: string): Promise<Row<'envelopes'>> {
  const envelope = transaction.selectFrom('envelopes').selectAll().where('id', '=', id);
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
    .select('jws as grant');
}

function toEnvelope({ revision, ...row }: SignedEnvelope): Envelope {
  return {
    ...row,
    status: row.status === 'active' && row.expiresAt <= new Date() ? 'expired' : row.status,
    remainingPaise: row.limitPaise - row.heldPaise - row.spentPaise,
    expiresAt: row.expiresAt.toISOString(),
    createdAt: row.createdAt.toISOString(),
  };
}
