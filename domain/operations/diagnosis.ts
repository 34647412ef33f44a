import { z } from 'zod';

/** One thing that `doctor` looked at. When it is not `ok`, `detail` says what to do. */
export const findingSchema = z
  .object({ check: z.string(), ok: z.boolean(), detail: z.string() })
  .meta({ id: 'Finding' });
export type Finding = z.infer<typeof findingSchema>;

/** `look` resolves to what it saw, or throws what is wrong. */
export async function examine(check: string, look: () => string | Promise<string>): Promise<Finding> {
  try {
    return { check, ok: true, detail: await look() };
  } catch (error) {
    return { check, ok: false, detail: (error as Error).message || 'It did not answer.' };
  }
}
