import type { Page } from '../../domain/fields';
import { problemSchema, Refusal } from '../../domain/refusal';

export type Parameters = Record<string, string | number | null | undefined>;

/** Throws the server's problem as a Refusal. A Blob is sent as it is, anything else as JSON. */
async function call<T>(method: string, path: string, body?: object, idempotencyKey?: string): Promise<T> {
  const response = await fetch(path, {
    method,
    body: body instanceof Blob ? body : body && JSON.stringify(body),
    headers: {
      'content-type': body instanceof Blob ? 'application/octet-stream' : 'application/json',
      ...(idempotencyKey && { 'idempotency-key': idempotencyKey }),
    },
  }).catch(() => {
    throw new Refusal(503, 'unreachable', 'Countersign did not answer. Check your connection.');
  });
  const reply: unknown = await response.json().catch(() => null);
  if (response.ok) return reply as T;
  const problem = problemSchema.safeParse(reply).data;
  const detail = problem?.detail ?? `The server answered ${response.status}.`;
  throw new Refusal(response.status, problem?.code ?? 'http_error', detail, problem?.errors);
}

export const api = {
  get: <T>(path: string): Promise<T> => call('GET', path),
  post: <T>(path: string, body: object = {}, idempotencyKey?: string): Promise<T> =>
    call('POST', path, body, idempotencyKey),
  put: <T>(path: string, body: object): Promise<T> => call('PUT', path, body),
  patch: <T>(path: string, body: object): Promise<T> => call('PATCH', path, body),
  delete: <T>(path: string): Promise<T> => call('DELETE', path),

  /** Every item of a list, however many pages it has. */
  async all<T>(path: string): Promise<T[]> {
    const items: T[] = [];
    let cursor: string | null = null;
    do {
      const page: Page<T> = await call('GET', withQuery(path, { limit: 200, cursor }));
      items.push(...page.items);
      cursor = page.nextCursor;
    } while (cursor);
    return items;
  },
};

/** Adds the parameters that have a value. */
export function withQuery(path: string, parameters: Parameters): string {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(parameters)) {
    if (value || value === 0) query.set(name, String(value));
  }
  return query.size > 0 ? `${path}${path.includes('?') ? '&' : '?'}${query.toString()}` : path;
}
