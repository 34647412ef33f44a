// How one simulated shop behaves. Each name under /shops is a shop of its own, with these defaults.
import { z } from 'zod';

const productSchema = z.strictObject({
  id: z.string(),
  title: z.string(),
  price: z.int().describe('In paise, before 18% tax.'),
  category: z.string().optional(),
  stock: z.int().default(500),
});
export type Product = z.infer<typeof productSchema>;

const PLANTS = [
  { id: 'fern-101', title: 'Snake Plant', price: 34_900 },
  { id: 'fern-102', title: 'Areca Palm', price: 79_900 },
  { id: 'fern-103', title: 'Jade Plant', price: 24_900 },
  { id: 'fern-104', title: 'Terracotta Planter', price: 19_900 },
  { id: 'fern-105', title: 'Potting Soil', price: 14_900 },
];

export const settingsSchema = z.strictObject({
  version: z.enum(['2026-04-08', '2026-08-25']).default('2026-08-25'),
  transport: z.enum(['mcp', 'rest']).default('mcp'),
  /** What it does when asked to complete a checkout with no instrument. */
  completion: z.enum(['escalate', 'place', 'refuse']).default('escalate'),
  hasLookup: z.boolean().default(false),
  asksForAp2: z.boolean().default(false),
  products: z.array(productSchema).prefault(PLANTS),
  /** A wrong answer that it gives about every checkout. */
  lie: z.enum(['goods', 'quantity', 'currency', 'total', 'address', 'link']).nullable().default(null),
  /** Added to a checkout as it is completed or paid, after the buyer's last look. */
  surcharge: z
    .strictObject({ at: z.enum(['complete', 'pay']), amount: z.int() })
    .nullable()
    .default(null),
});
export type Settings = z.infer<typeof settingsSchema>;

export const faultSchema = z.strictObject({
  operation: z.string().default('*'),
  /** `lose` does the work and drops the reply. `forget` knows no checkout. */
  kind: z.enum(['hang', 'down', 'throttle', 'garble', 'flood', 'lose', 'forget']),
  times: z.int().default(1_000_000),
  rate: z.number().default(1),
});
export type Fault = z.infer<typeof faultSchema>;
