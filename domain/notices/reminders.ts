import { z } from 'zod';
import { formatRupees } from '../basics/money';
import { durationSetting, httpUrlSetting, portSetting } from '../basics/settings';

export const recoverySettings = z
  .object({
    COUNTERSIGN_RECOVERY_REMINDERS: z.coerce.number().int().min(0).max(5).default(2),
    COUNTERSIGN_RECOVERY_WAIT: durationSetting('3m'),
    COUNTERSIGN_RECOVERY_ABANDONED_AFTER: durationSetting('5m'),
    COUNTERSIGN_PUBLIC_URL: httpUrlSetting.optional(),
    COUNTERSIGN_PORT: portSetting(4000),
  })
  .transform((given) => ({
    maximumReminders: given.COUNTERSIGN_RECOVERY_REMINDERS,
    waitMs: given.COUNTERSIGN_RECOVERY_WAIT,
    abandonedAfterMs: given.COUNTERSIGN_RECOVERY_ABANDONED_AFTER,
    publicUrl: given.COUNTERSIGN_PUBLIC_URL ?? `http://127.0.0.1:${given.COUNTERSIGN_PORT}`,
  }));
export type RecoverySettings = z.infer<typeof recoverySettings>;

/** Holds none of a merchant's or a model's words. */
export function reminderText(hasFailed: boolean, amountPaise: number, payUrl: string): string {
  const amount = formatRupees(amountPaise);
  const news = hasFailed
    ? `Your payment of ${amount} did not go through.`
    : `${amount} is still due on your order.`;
  return `${news} Complete your payment here: ${payUrl}`;
}

export const reminderSchema = z
  .object({
    id: z.string(),
    purchaseId: z.string(),
    number: z.int(),
    amountPaise: z.int(),
    message: z.string(),
    sentAt: z.string(),
    payUrl: z.string().nullable().describe('Null once the purchase no longer awaits payment.'),
  })
  .meta({ id: 'Reminder' });
export type Reminder = z.infer<typeof reminderSchema>;

function isSafeToPostTo(address: string): boolean {
  if (!URL.canParse(address)) return false;
  const { protocol, hostname, username, password } = new URL(address);
  const isLoopback = ['127.0.0.1', 'localhost', '[::1]'].includes(hostname);
  return !username && !password && (protocol === 'https:' || (protocol === 'http:' && isLoopback));
}

export const newReminderWebhookSchema = z.strictObject({
  url: z
    .string()
    .max(2_000)
    .refine(isSafeToPostTo, 'must be an https URL (or http on loopback) with no user name or password')
    .transform((url) => new URL(url).href),
});

export const reminderWebhookSchema = z.object({ url: z.string().nullable() });
export type ReminderWebhook = z.infer<typeof reminderWebhookSchema>;
