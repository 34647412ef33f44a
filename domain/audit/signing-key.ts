import { z } from 'zod';

export const signingKeySchema = z
  .object({
    kid: z.string(),
    status: z.enum(['active', 'retired']),
    createdAt: z.string(),
    revokedFrom: z.int().optional().describe('Set once a retired key is revoked.'),
  })
  .meta({ id: 'SigningKey' });
export type SigningKey = z.infer<typeof signingKeySchema>;
