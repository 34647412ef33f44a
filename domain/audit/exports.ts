import { z } from 'zod';
import { startOfDayInIndia } from '../basics/days';
import { id, merchantId, timestamp } from '../basics/fields';

export const EXPORT_FORMATS = ['csv', 'jsonl'] as const;

const moment = z.union(
  [z.iso.date(), timestamp],
  'must be a date, such as 2026-03-31, or a time with its offset',
);

/** A bare date is a whole day in India, where the money moves. */
function instantOf(value: string, daysLater: number): Date {
  return value.includes('T') ? new Date(value) : startOfDayInIndia(value, daysLater);
}

export const isInOrder = ({ from, to }: { from?: Date; to?: Date }): boolean => !from || !to || from < to;
export const IN_ORDER = { path: ['to'], error: 'must not be before from' };

export const exportQuerySchema = z
  .strictObject({
    format: z.enum(EXPORT_FORMATS).default('csv'),
    from: moment
      .transform((value) => instantOf(value, 0))
      .optional()
      .describe('The first day (IST), or the first instant.'),
    to: moment
      .transform((value) => instantOf(value, 1))
      .optional()
      .describe('The last day (IST), or the first instant left out.'),
    agentId: id.optional(),
    merchantId: merchantId.optional(),
  })
  .refine(isInOrder, IN_ORDER);
export type ExportFilter = Omit<z.infer<typeof exportQuerySchema>, 'format'>;

/** One movement of money: a captured hold, or a refund credited against one. */
export interface LedgerEntry {
  at: string;
  kind: 'payment' | 'refund';
  purchaseId: string;
  agentId: string;
  agentName: string;
  merchantId: string;
  envelopeId: string | null;
  paymentId: string | null;
  refundId: string | null;
  spentPaise: number;
  refundedPaise: number;
  items: string;
  /** `at` in India, by whose days the export is filtered. */
  atIst: string;
}

export const LEDGER_COLUMNS: (keyof LedgerEntry)[] = [
  'at',
  'kind',
  'purchaseId',
  'agentId',
  'agentName',
  'merchantId',
  'envelopeId',
  'paymentId',
  'refundId',
  'spentPaise',
  'refundedPaise',
  'items',
  'atIst',
];
