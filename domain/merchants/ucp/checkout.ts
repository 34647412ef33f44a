// UCP's checkout, with its fulfillment extension, as it is on the wire.
import { z } from 'zod';
import { ucpId, ucpMessageSchema, ucpTotalSchema, ucpUnitSchema } from './protocol';

export const UCP_STATUSES = [
  'incomplete',
  'requires_escalation',
  'ready_for_complete',
  'complete_in_progress',
  'completed',
  'canceled',
] as const;

const words = z.string().nullish();

export const ucpDestinationSchema = z.object({
  id: ucpId.nullish(),
  type: words.describe('From 2026-08-25: shipping_address or business_location.'),
  first_name: words,
  last_name: words,
  street_address: words,
  extended_address: words,
  address_locality: words,
  address_region: words,
  postal_code: words,
  address_country: words,
  phone_number: words,
});
export type UcpDestination = z.infer<typeof ucpDestinationSchema>;

export const ucpLineSchema = z.object({
  id: ucpId,
  item: z.object({
    id: ucpId,
    title: z.string(),
    price: z.int().min(0),
    quantity_unit: ucpUnitSchema.nullish(),
  }),
  quantity: z.int().min(1),
  totals: z.array(ucpTotalSchema),
});
export type UcpLine = z.infer<typeof ucpLineSchema>;

const groupSchema = z.object({
  id: ucpId,
  options: z.array(z.object({ id: ucpId, title: words, totals: z.array(ucpTotalSchema) })).nullish(),
  selected_option_id: words,
});

export const ucpMethodSchema = z.object({
  id: ucpId.nullish(),
  type: z.string(),
  line_item_ids: z.array(ucpId).nullish(),
  destinations: z.array(ucpDestinationSchema).nullish(),
  selected_destination_id: words,
  groups: z.array(groupSchema).nullish(),
});
export type UcpMethod = z.infer<typeof ucpMethodSchema>;

export const ucpCheckoutSchema = z.object({
  id: ucpId,
  status: z.enum(UCP_STATUSES),
  currency: z.string(),
  line_items: z.array(ucpLineSchema).max(1_000),
  totals: z.array(ucpTotalSchema).max(100),
  messages: z.array(ucpMessageSchema).nullish(),
  fulfillment: z.object({ methods: z.array(ucpMethodSchema).nullish() }).nullish(),
  continue_url: words,
  order: z.object({ id: ucpId, label: words, permalink_url: words }).nullish(),
});
export type UcpCheckout = z.infer<typeof ucpCheckoutSchema>;
