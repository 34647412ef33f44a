import { readWebhook } from '../../../db/notices/reminders/webhook';
import { postWebhook } from '../../../gateways/reminder-webhook';
import type { Channel } from './channel';

/** The secret is read here, inside the activity, so it is in no argument or result that history keeps. */
export const webhookChannel: Channel = async ({ db }, reminder) => {
  const endpoint = await readWebhook(db);
  if (!endpoint) return null;
  const { id, purchaseId, orderId, number, amountPaise, message, requestedBy, payBy } = reminder;
  const data = { id, purchaseId, orderId, number, amountPaise, message, requestedBy, payBy };
  return () => postWebhook(endpoint, id, { version: 1, type: 'payment.reminder', data });
};
