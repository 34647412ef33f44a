import { z } from 'zod';

export const problemSchema = z
  .object({
    type: z.string(),
    title: z.string(),
    status: z.int(),
    code: z.string(),
    detail: z.string(),
    errors: z.array(z.object({ field: z.string(), message: z.string() })).optional(),
    toSign: z
      .unknown()
      .optional()
      .describe('With `passkey_required`: the statement, and the passkeys that may sign it.'),
  })
  .meta({ id: 'Problem' });

/** An RFC 9457 problem. Programs read `code`; people read `detail`. */
export type Problem = z.infer<typeof problemSchema>;
export type FieldError = NonNullable<Problem['errors']>[number];

const TITLES: Record<number, string> = {
  400: 'Bad Request',
  401: 'Unauthorized',
  403: 'Forbidden',
  404: 'Not Found',
  409: 'Conflict',
  413: 'Content Too Large',
  415: 'Unsupported Media Type',
  422: 'Unprocessable Content',
  429: 'Too Many Requests',
  500: 'Internal Server Error',
  503: 'Service Unavailable',
};

/** A call that is turned down on purpose. Its message is safe to show to the caller. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    detail: string,
    readonly errors?: FieldError[],
    readonly toSign?: unknown,
  ) {
    super(detail);
    this.name = 'Refusal';
  }

  toProblem(): Problem {
    const { status, code, message: detail, errors, toSign } = this;
    return {
      type: 'about:blank',
      title: TITLES[status] ?? 'Error',
      status,
      code,
      detail,
      ...(errors && { errors }),
      ...(toSign !== undefined && { toSign }),
    };
  }
}

export function notFound(what: string): Refusal {
  return new Refusal(404, 'not_found', `There is no such ${what}.`);
}

/** What was asked for cannot be done as things stand. */
export function conflict(code: string, detail: string, errors?: FieldError[]): Refusal {
  return new Refusal(409, code, detail, errors);
}

export function forbidden(code: string, detail: string): Refusal {
  return new Refusal(403, code, detail);
}

export function unauthenticated(code: string, detail: string): Refusal {
  return new Refusal(401, code, detail);
}

export function tooMany(code: string, detail: string): Refusal {
  return new Refusal(429, code, detail);
}

/** What we stored is not as we left it. */
export function damaged(code: string, detail: string): Refusal {
  return new Refusal(500, code, detail);
}

export function invalidField(field: string, message: string): Refusal {
  return invalidFields([{ field, message }]);
}

function invalidFields(errors: FieldError[]): Refusal {
  const detail = errors.map(({ field, message }) => `${field}: ${message}`).join('; ');
  return new Refusal(400, 'invalid_request', detail, errors);
}

const KINDS: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'an object',
};
const UNITS: Record<string, string> = { string: ' characters long', array: ' items long' };

/** Words that follow a field's name. A schema's own message comes first, and zod's is the last resort. */
function explainIssue(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.input === undefined) return 'is required';
  switch (issue.code) {
    case 'invalid_type':
      return KINDS[issue.expected] && `must be ${KINDS[issue.expected]}`;
    case 'invalid_value':
      return `must be one of ${issue.values.map(String).join(', ')}`;
    case 'too_small':
      if (UNITS[issue.origin] && issue.minimum === 1) return 'must not be empty';
      return `must be ${issue.inclusive ? 'at least' : 'above'} ${issue.minimum}${UNITS[issue.origin] ?? ''}`;
    case 'too_big':
      return `must be ${issue.inclusive ? 'at most' : 'below'} ${issue.maximum}${UNITS[issue.origin] ?? ''}`;
    case 'invalid_union':
      return issue.errors[0]?.[0]?.message;
    default:
      return undefined;
  }
}

/** Parses outside input, or refuses it by naming each field that is wrong. */
export function parseInput<T>(schema: z.ZodType<T>, input: unknown): T {
  const result = schema.safeParse(input, { error: explainIssue });
  if (result.success) return result.data;
  const name = (path: PropertyKey[]): string =>
    (path.length === 1 ? String(path[0]) : z.core.toDotPath(path)) || 'body';
  const errors = result.error.issues.flatMap((issue) =>
    issue.code === 'unrecognized_keys'
      ? issue.keys.map((key) => ({ field: name([...issue.path, key]), message: 'is not a known field' }))
      : [{ field: name(issue.path), message: issue.message }],
  );
  throw invalidFields(errors.slice(0, 20));
}

/** The refusal behind an error from a handler or from Express's own parsing; null if it is a fault of ours. */
export function asRefusal(error: unknown): Refusal | null {
  if (error instanceof Refusal) return error;
  const { status, type, limit } = (error ?? {}) as { status?: unknown; type?: unknown; limit?: number };
  if (type === 'entity.too.large') {
    return new Refusal(413, 'body_too_large', `body: must be at most ${Math.round((limit ?? 0) / 1024)} KB`);
  }
  if (type === 'entity.parse.failed') return new Refusal(400, 'malformed_json', 'body: is not a JSON object');
  if (typeof status === 'number' && status >= 400 && status < 500) {
    return new Refusal(status, 'malformed_request', 'The request could not be read.');
  }
  return null;
}

export function keyReused(): Refusal {
  return conflict('idempotency_key_reused', 'This Idempotency-Key was already used with another body.');
}
