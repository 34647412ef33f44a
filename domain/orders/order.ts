// What becomes of a confirmed purchase's goods. The purchase's own state does not change.
import { z } from 'zod';
import { MAXIMUM_LINES, MAXIMUM_QUANTITY, positivePaise, sku, text } from '../basics/fields';
import { itemsSchema } from '../merchants/cart';
import { invoiceSchema } from './invoice';

export const ORDER_STATUS_TEXT = {
  placed: 'Ordered',
  accepted: 'Accepted',
  shipped: 'Shipped',
  partly_received: 'Partly received',
  received: 'Received',
  declined: 'Declined',
};
export type OrderStatus = keyof typeof ORDER_STATUS_TEXT;

/** Of deliveries, of returns and of invoices, each, on one order. */
export const MAXIMUM_RECORDS = 100;

export function orderNumber(running: number): string {
  return `PO-${String(running).padStart(5, '0')}`;
}

const count = z.int().min(0).max(MAXIMUM_QUANTITY);

const deliveredLineSchema = z.strictObject({
  sku,
  quantity: count.describe('How many came in good order.'),
  damaged: count.optional().describe('How many more came damaged. They are noted, and not paid for.'),
});
export type DeliveredLine = z.infer<typeof deliveredLineSchema>;

export const newDeliverySchema = z
  .strictObject({
    lines: z
      .array(deliveredLineSchema)
      .max(MAXIMUM_LINES)
      .refine(
        (lines) => new Set(lines.map(({ sku }) => sku)).size === lines.length,
        'must name each SKU once',
      ),
    final: z.boolean().optional().describe('No more will come.'),
    note: text(500).optional(),
  })
  .refine(
    ({ lines, final }) => final === true || lines.some(({ quantity, damaged = 0 }) => quantity + damaged > 0),
    {
      path: ['lines'],
      error: 'must hold something that came, unless no more will come',
    },
  );
export type NewDelivery = z.infer<typeof newDeliverySchema>;

export const newReturnSchema = z.strictObject({ lines: itemsSchema, reason: text(500) });
export type NewReturn = z.infer<typeof newReturnSchema>;

export const claimSchema = z.strictObject({
  amountPaise: positivePaise.describe('At most `owedBackPaise`.'),
  reference: text(100).optional().describe("The bank's or the shop's. A refund at Razorpay needs none."),
});
export type Claim = z.infer<typeof claimSchema>;

export const orderSummarySchema = z.object({
  number: z.string(),
  status: z.enum(Object.keys(ORDER_STATUS_TEXT) as [OrderStatus]),
});

const goods = z.array(z.object({ sku: z.string(), quantity: z.int(), damaged: z.int().optional() }));
const entry = { id: z.string(), lines: goods, byName: z.string(), createdAt: z.string() };

export const orderSchema = orderSummarySchema
  .extend({
    purchaseId: z.string(),
    version: z.int().describe('How many deliveries and returns it has. Send it as `If-Match` with the next.'),
    isOpen: z.boolean().describe('False once the purchase is cancelled or refunded.'),
    expectedAt: z.string(),
    lines: z.array(
      z.object({
        sku: z.string(),
        title: z.string(),
        unitPricePaise: z.int(),
        ordered: z.int(),
        received: z.int(),
        returned: z.int(),
        invoiced: z.int(),
      }),
    ),
    shipments: z.array(
      z.object({
        id: z.string(),
        isDelivered: z.boolean(),
        carrier: z.string().nullable(),
        trackingNumber: z.string().nullable(),
        lines: goods,
      }),
    ),
    deliveries: z.array(z.object({ ...entry, note: z.string().nullable() })),
    returns: z.array(z.object({ ...entry, reason: z.string(), amountPaise: z.int() })),
    invoices: z.array(invoiceSchema),
    owedBackPaise: z
      .int()
      .describe('Paid for goods that are missing or went back, and not yet on its way to us.'),
  })
  .meta({ id: 'Order' });
export type Order = z.infer<typeof orderSchema>;
