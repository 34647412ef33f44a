import { appendAudit } from '../../audit/events';
import type { Db } from '../../basics/connect';

export interface WebhookEndpoint {
  url: string;
  secret: string;
}

export function readWebhook(db: Db): Promise<WebhookEndpoint | undefined> {
  return db.selectFrom('reminderWebhook').select(['url', 'secret']).executeTakeFirst();
}

/** The audit log gets the origin only: many services put a token in the path. */
export function setWebhook(db: Db, actor: string, endpoint: WebhookEndpoint): Promise<void> {
  const { origin } = new URL(endpoint.url);
  return db.transaction().execute(async (transaction) => {
    await transaction
      .insertInto('reminderWebhook')
      .values(endpoint)
      .onConflict((conflict) => conflict.column('onlyRow').doUpdateSet(endpoint))
      .execute();
    const summary = `Payment reminders now also go to ${origin}.`;
    await appendAudit(transaction, { type: 'reminder_webhook.set', actor, summary, data: { origin } });
  });
}

export function removeWebhook(db: Db, actor: string): Promise<void> {
  return db.transaction().execute(async (transaction) => {
    if (!(await transaction.deleteFrom('reminderWebhook').returning('onlyRow').executeTakeFirst())) return;
    const summary = 'Payment reminders no longer go to a webhook.';
    await appendAudit(transaction, { type: 'reminder_webhook.removed', actor, summary, data: {} });
  });
}
