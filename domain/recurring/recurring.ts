// A list that is bought again and again. Each run is an ordinary purchase, so a schedule grants no authority.
import { z } from 'zod';
import { id, merchantId, positivePaise, text, timeZone } from '../basics/fields';
import { itemsSchema } from '../merchants/cart';
import { PURCHASE_STATES } from '../purchases/states';
import { unfilledSchema } from '../shopping/plan';

export const WEEKDAYS = [
  'monday',
  'tuesday',
  'wednesday',
  'thursday',
  'friday',
  'saturday',
  'sunday',
] as const;

const cadenceFields = {
  time: z.string().regex(/^([01]\d|2[0-3])(:[0-5]\d){1,2}$/, 'must be a time of day, such as 09:00'),
  weekdays: z.array(z.enum(WEEKDAYS)).min(1).max(7).optional(),
  monthDays: z
    .array(z.int().min(1).max(28, 'must be at most 28, which every month has'))
    .min(1)
    .max(28)
    .optional(),
};

const cadenceSchema = z
  .strictObject({ ...cadenceFields, timeZone })
  .refine((cadence) => !(cadence.weekdays && cadence.monthDays), {
    path: ['monthDays'],
    error: 'must not be given with weekdays',
  })
  .describe('On the given weekdays or days of the month; with neither, every day.');
export type Cadence = z.infer<typeof cadenceSchema>;

const editable = z.strictObject({
  name: text(120),
  items: itemsSchema,
  cadence: cadenceSchema,
  budgetPaise: positivePaise.nullish().describe('The most that one run may cost.'),
  addressId: id.nullish().describe('The default address at the time of each run, if absent.'),
});

export const newRecurringSchema = editable.extend({ agentId: id, merchantId });
export type NewRecurring = z.infer<typeof newRecurringSchema>;

export const recurringChangeSchema = editable
  .partial()
  .refine((change) => Object.keys(change).length > 0, 'must change something');
export type RecurringChange = z.infer<typeof recurringChangeSchema>;

export const recurringRunSchema = z
  .object({
    id: z.string(),
    trigger: z.enum(['schedule', 'manual']),
    nominalAt: z.string().describe('When it was due.'),
    status: z.enum(['due', 'started', 'skipped', 'missed', 'refused']),
    note: z.string().nullable().describe('Why it started no purchase.'),
    purchase: z
      .object({
        id: z.string(),
        state: z.enum(PURCHASE_STATES),
        totalPaise: z.int().nullable(),
        reason: z.object({ code: z.string(), detail: z.string() }).nullable(),
        unfilled: z.array(unfilledSchema).describe('What it could not buy.'),
      })
      .nullable(),
  })
  .meta({ id: 'RecurringRun' });
export type RecurringRun = z.infer<typeof recurringRunSchema>;

export const recurringSchema = z
  .object({
    id: z.string(),
    version: z.int().describe('Rises with each edit, pause and resumption.'),
    name: z.string(),
    agentId: z.string(),
    merchantId: z.string(),
    requestedBy: z.string().describe('The person in whose name it buys: whoever made it, or last edited it.'),
    items: z.array(z.object({ sku: z.string(), title: z.string(), quantity: z.int() })),
    cadence: z.object({ ...cadenceFields, timeZone: z.string() }),
    budgetPaise: z.int().nullable(),
    addressId: z.string().nullable(),
    status: z.enum(['active', 'paused', 'ended']),
    nextRunAt: z.string().nullable().describe('When it next buys.'),
    skipsRunAt: z.string().nullable().describe('The coming run that will be skipped, if one will.'),
    lastRun: recurringRunSchema.nullable(),
    createdAt: z.string(),
  })
  .meta({ id: 'RecurringPurchase' });
export type Recurring = z.infer<typeof recurringSchema>;

/** "Every Monday and Thursday at 09:00 (Asia/Kolkata)". */
export function describeCadence({ time, timeZone, weekdays, monthDays }: Cadence): string {
  const list = new Intl.ListFormat('en-IN');
  const names = weekdays?.map((day) => day.charAt(0).toUpperCase() + day.slice(1));
  const days = monthDays
    ? `month on day ${list.format(monthDays.map(String))}`
    : list.format(names ?? ['day']);
  return `Every ${days} at ${time} (${timeZone})`;
}

/** What came of a run, and then each thing that it could not buy. */
export function runNotes({ note, purchase }: RecurringRun): string[] {
  const unfilled = purchase?.unfilled.map(({ wanted, reason }) => `Not bought: ${wanted}. ${reason}`) ?? [];
  // With nothing found, the reason only repeats the lines.
  const reason = purchase?.state === 'no_match' ? null : (note ?? purchase?.reason?.detail);
  return reason ? [reason, ...unfilled] : unfilled;
}

export interface Title {
  sku: string;
  title: string;
}
