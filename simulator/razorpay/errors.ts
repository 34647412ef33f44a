import type { z } from 'zod';

/** An error as Razorpay's API reports it. */
export class ApiError extends Error {
  constructor(
    /** Razorpay leaves it out of some errors. */
    readonly description: string | null,
    readonly status = 400,
    readonly field: string | null = null,
    readonly code = status >= 500 ? 'SERVER_ERROR' : 'BAD_REQUEST_ERROR',
  ) {
    super(description ?? code);
  }

  toBody(): object {
    return {
      error: {
        code: this.code,
        description: this.description,
        field: this.field,
        source: 'NA',
        step: 'NA',
        reason: 'NA',
        metadata: {},
      },
    };
  }
}

export function parse<T>(schema: z.ZodType<T>, input: unknown): T {
  const result = schema.safeParse(input ?? {});
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const field = issue?.path.join('.') || null;
  throw new ApiError(`${field ? `${field}: ` : ''}${issue?.message}`, 400, field);
}
