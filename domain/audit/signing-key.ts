import { z } from 'zod';

export const signingKeySchema = z
  .object({ kid: z.string(), status: z.enum(['active', 'retired']), createdAt: z.string() })
  .meta({ id: 'SigningKey' });
export type SigningKey = z.infer<typeof signingKeySchema>;
