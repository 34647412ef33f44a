// A program takes every event and the owner takes Slack, through a receiver that fails one first try in four.
import { Receiver } from '../support/receiver';
import { query } from './checker';

export async function subscribe(stack, random) {
  const receiver = await new Receiver().start();
  const tried = new Set();
  receiver.answer = ({ raw }) => {
    const isFirstTry = tried.size < tried.add(raw).size;
    return isFirstTry && random.between(1, 4) === 1 ? random.pick([500, 503, 'reset']) : 200;
  };
  await stack.owner.patch('/v1/notice-preferences', { slackUrl: `${receiver.url}/slack` });
  await stack.owner.post('/v1/webhook-endpoints', { url: `${receiver.url}/events` });
  return receiver;
}

/** Compares what arrived with the audit log and the purchases, and not with the outbox's own account. */
export async function lostNotices({ databaseUrl, receiver }) {
  const [events, waited] = await query(
    databaseUrl,
    `select id::int, type from audit_events where id > (select id from audit_events where type = 'webhook.added');
     select distinct purchase_id from notices where channel = 'slack' and purchase_id is not null`,
  );
  const idsOf = new Map();
  for (const { body, headers } of receiver.accepted('/events'))
    idsOf.set(body.data.eventId, (idsOf.get(body.data.eventId) ?? new Set()).add(headers['webhook-id']));
  const outcome = /^(?:Ordered|Refunded|Not bought).*?\/(?:purchases|requisitions)\/(\w+)/gms;
  const ended = receiver
    .accepted('/slack')
    .flatMap(({ body }) => [...body.text.matchAll(outcome)].map(([, id]) => id));
  return [
    ...events.filter(({ id }) => !idsOf.has(id)).map(({ id, type }) => `lost notice: event ${id}, ${type}`),
    ...[...idsOf].filter(([, ids]) => ids.size > 1).map(([id]) => `unstable webhook id: event ${id}`),
    ...waited
      .filter(({ purchase_id }) => !ended.includes(purchase_id))
      .map(({ purchase_id }) => `lost notice: the owner never heard how ${purchase_id} ended`),
    ...(waited.length === 0 ? ['lost notice: the owner was asked nothing'] : []),
  ];
}
