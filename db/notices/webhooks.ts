// Endpoints that audit events are posted to. A trigger on the audit log queues each delivery.
import { sql } from 'kysely';
import type { Page, PageQuery } from '../../domain/basics/fields';
import { newId } from '../../domain/basics/ids';
import { conflict, notFound } from '../../domain/basics/refusal';
import { type Endpoint, MAXIMUM_ENDPOINTS, type NewEndpoint } from '../../domain/notices/webhooks';
import { appendAudit } from '../audit/events';
import type { Db } from '../basics/connect';
import { OLDEST_FIRST, readPage } from '../basics/paging';
import type { Row } from '../basics/schema';

/** The audit log gets the origin only: many services put a token in the path. */
export function addEndpoint(
  db: Db,
  actor: string,
  { url, events }: NewEndpoint,
  secret: string,
): Promise<Endpoint> {
  const [id, { origin, href }] = [newId('whk'), new URL(url)];
  return db.transaction().execute(async (transaction) => {
    await sql`lock table webhook_endpoints in share row exclusive mode`.execute(transaction);
    if ((await selectEndpoints(transaction).execute()).length >= MAXIMUM_ENDPOINTS)
      throw conflict(
        'too_many_endpoints',
        `There are already ${MAXIMUM_ENDPOINTS} endpoints. Remove one first.`,
      );
    // Logged first, so that an endpoint is not called before its maker has been given the secret.
    await appendAudit(transaction, {
      type: 'webhook.added',
      actor,
      summary: `Events are now posted to ${origin}.`,
      data: { endpointId: id, origin, events },
    });
    const added = transaction.insertInto('webhookEndpoints').values({ id, url: href, secret, events });
    return toEndpoint(await added.returningAll().executeTakeFirstOrThrow());
  });
}

export function listEndpoints(db: Db, page: PageQuery): Promise<Page<Endpoint>> {
  return readPage(selectEndpoints(db), page, toEndpoint, OLDEST_FIRST);
}

export function removeEndpoint(db: Db, actor: string, id: string): Promise<Endpoint> {
  return db.transaction().execute(async (transaction) => {
    const removed = await transaction
      .updateTable('webhookEndpoints')
      .set({ removedAt: sql`now()`, secret: '' })
      .where('id', '=', id)
      .where('removedAt', 'is', null)
      .returningAll()
      .executeTakeFirstOrThrow(() => notFound('webhook endpoint'));
    const { origin } = new URL(removed.url);
    const summary = `Events are no longer posted to ${origin}.`;
    await appendAudit(transaction, {
      type: 'webhook.removed',
      actor,
      summary,
      data: { endpointId: id, origin },
    });
    return toEndpoint(removed);
  });
}

const selectEndpoints = (db: Db) =>
  db.selectFrom('webhookEndpoints').selectAll().where('removedAt', 'is', null);

function toEndpoint({ id, url, events, createdAt }: Row<'webhookEndpoints'>): Endpoint {
  return { id, url, events, createdAt: createdAt.toISOString() };
}
