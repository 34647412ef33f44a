// Everything that waits for one person, worked out from the records as they stand.
import { z } from 'zod';

/** The most pressing first. */
export const WAITING_KINDS = [
  'approval',
  'request',
  'question',
  'fit',
  'payment',
  'outcome',
  'payable',
  'invoice',
  'delivery',
  'owed_back',
  'passkey',
  'attention',
  'coming',
] as const;
export type WaitingKind = (typeof WAITING_KINDS)[number];

/** Of each kind. */
export const MOST_WAITING = 100;

const waitingSchema = z.object({
  kind: z
    .enum(WAITING_KINDS)
    .describe('`coming` is an order that is not due yet, so it asks nothing so far.'),
  id: z.string().describe('The purchase, requisition or other record that waits.'),
  title: z.string(),
  detail: z.string().nullable(),
  amountPaise: z.int().nullable(),
  path: z.string().describe("The dashboard's page on which to answer."),
});
export type Waiting = z.infer<typeof waitingSchema>;

export const inboxSchema = z
  .object({ items: z.array(waitingSchema).describe(`At most ${MOST_WAITING} of each kind.`) })
  .meta({ id: 'Inbox' });
export type Inbox = z.infer<typeof inboxSchema>;
