// A requisition as callers send it and see it.
import { z } from 'zod';
import { id, MAXIMUM_LINES, positivePaise, text } from '../basics/fields';
import { approvalAnswerSchema, fitAnswerSchema, purchaseSchema, remark } from '../purchases/purchase';
import { PURCHASE_STATES } from '../purchases/states';
import { lineChangeSchema, namesEachLineOnce } from './needs';
import { leftOutSchema, merchantQuoteSchema, savingSchema } from './proposal';
import { REQUISITION_STATES } from './states';

export const newRequisitionSchema = z
  .strictObject({
    request: text(2_000)
      .optional()
      .describe('What to buy, in plain language. With `againOf`, what to change.'),
    againOf: id.optional().describe('An earlier purchase or requisition, whose goods are wanted again.'),
    note: remark.describe('Why it is wanted, for whoever approves it.'),
    agentId: id.optional().describe('Required of a person, unless `againOf` says which agent.'),
    budgetPaise: positivePaise.optional().describe('For the sum.'),
    addressId: id.optional(),
    confirmFit: z
      .boolean()
      .optional()
      .describe('Whether to ask "is this what you want?". It does by default.'),
  })
  .refine((body) => body.request ?? body.againOf, {
    path: ['request'],
    error: 'give request, againOf or both',
  })
  .meta({ id: 'NewRequisition' });
export type NewRequisition = z.infer<typeof newRequisitionSchema>;

const hash = text(128).describe("The requisition's, as it was shown.");

export const requisitionFitSchema = fitAnswerSchema
  .omit({ cartHash: true })
  .extend({
    hash,
    changes: z
      .array(lineChangeSchema)
      .min(1)
      .max(MAXIMUM_LINES)
      .refine(namesEachLineOnce, 'must name each line once')
      .optional()
      .describe('Swaps, recounts or drops lines. The result is quoted, and asked about again.'),
  })
  .refine(({ accept, changes }) => !(accept && changes), {
    path: ['accept'],
    error: 'must be false with changes, because their prices have not been seen',
  });
export type RequisitionFit = z.infer<typeof requisitionFitSchema>;

export const requisitionApprovalSchema = approvalAnswerSchema.omit({ cartHash: true }).extend({ hash });
export type RequisitionApproval = z.infer<typeof requisitionApprovalSchema>;

export const requisitionLoweringSchema = z.strictObject({
  hash,
  changes: z
    .array(
      z.strictObject({
        line: lineChangeSchema.shape.line,
        quantity: lineChangeSchema.shape.quantity.unwrap().describe('0 drops the line.'),
      }),
    )
    .min(1)
    .max(MAXIMUM_LINES)
    .refine(namesEachLineOnce, 'must name each line once'),
});
export type RequisitionLowering = z.infer<typeof requisitionLoweringSchema>;

const product = z.object({
  merchantId: z.string(),
  merchantName: z.string(),
  sku: z.string(),
  title: z.string(),
  quantity: z.int(),
  unitPricePaise: z.int().describe('As listed.'),
});

const { shape } = purchaseSchema;

export const requisitionSchema = purchaseSchema
  .pick({
    id: true,
    reason: true,
    agentId: true,
    agentName: true,
    requestedBy: true,
    team: true,
    request: true,
    note: true,
    budgetPaise: true,
    addressId: true,
    planning: true,
    unfilled: true,
    decision: true,
    approvals: true,
    followUp: true,
    workflowUrl: true,
    expiresAt: true,
    createdAt: true,
    updatedAt: true,
  })
  .extend({
    state: z.enum(REQUISITION_STATES),
    againOf: z.string().nullable(),
    revision: z.int(),
    hash: z.string().nullable().describe('Names every cart. Null until there are quotes.'),
    totalPaise: z.int().describe('The sum of the carts.'),
    carts: z.array(
      shape.cart
        .unwrap()
        .omit({ hash: true, revision: true })
        .extend({
          merchantId: z.string(),
          merchantName: z.string(),
          purchaseId: z.string().nullable(),
          purchaseState: z.enum(PURCHASE_STATES).nullable(),
        }),
    ),
    lines: z
      .array(
        z.object({
          wanted: z.string(),
          product: product.nullable(),
          reason: z.string().nullable().describe('Why it has no product.'),
          choices: z
            .array(product.extend({ isMatch: z.boolean().describe('False if it only comes near.') }))
            .describe('What a person may pick in its place, while the fit question is open.'),
          purchaseId: z.string().nullable(),
        }),
      )
      .describe('What was asked for, in order.'),
    quotes: z.array(merchantQuoteSchema),
    leftOut: z.array(leftOutSchema).describe('Merchants that did not compete, and why.'),
    saving: savingSchema.nullable(),
    setback: z.string().nullable().describe('Why some lines are being offered afresh.'),
    purchaseIds: z.array(z.string()).describe('Every purchase that it has opened, oldest first.'),
  })
  .meta({ id: 'Requisition' });
export type Requisition = z.infer<typeof requisitionSchema>;
