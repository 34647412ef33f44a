// Every limit on spending in one shape, for the page, the command, the tool and chat.
import { z } from 'zod';
import { formatRupees } from '../basics/money';

export const limitSchema = z
  .object({
    name: z.string().describe('Whose it is, and where and when it applies.'),
    envelopeId: z.string().nullable().describe('Null for a rolling cap.'),
    hard: z.boolean().describe('Whether a purchase past it is denied. Otherwise a person is asked.'),
    limitPaise: z.int(),
    spentPaise: z.int(),
    heldPaise: z.int(),
    remainingPaise: z.int(),
  })
  .meta({ id: 'Limit' });
export type Limit = z.infer<typeof limitSchema>;

export const envelopeUseSchema = z
  .object({
    days: z
      .array(z.object({ day: z.string(), usedPaise: z.int() }))
      .describe('Spent and held by the end of each day of the period so far, for at most its last 366 days.'),
    lastDay: z.string().describe('Of the period.'),
  })
  .meta({ id: 'EnvelopeUse' });
export type EnvelopeUse = z.infer<typeof envelopeUseSchema>;

export function limitText({ name, remainingPaise, limitPaise, heldPaise }: Limit): string {
  const held = heldPaise > 0 ? `, with ${formatRupees(heldPaise)} held` : '';
  return `${name}: ${formatRupees(remainingPaise)} is left of ${formatRupees(limitPaise)}${held}.`;
}
