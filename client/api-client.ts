import type { Page } from '../domain/basics/fields';
import { problemSchema, Refusal } from '../domain/basics/refusal';
import { SetupError } from '../domain/basics/settings';
import { versionOf } from '../domain/basics/version';

interface Access {
  /** A browser has none, and is known by its cookie. */
  token?: string;
  /** What is thrown when the server does not answer. */
  unreachable?: () => Error;
}

export class ApiClient {
  readonly url: string;
  /** Truly private, so that logging a client does not print the token. */
  readonly #access: Access;

  constructor(url: string, access: Access) {
    this.url = url.replace(/\/+$/, '');
    this.#access = access;
  }

  get<T>(path: string): Promise<T> {
    return this.call('GET', path);
  }

  post<T>(path: string, body: object = {}, idempotencyKey?: string): Promise<T> {
    return this.call('POST', path, body, idempotencyKey);
  }

  /** With `read`, the thing as it was read, the write is refused if someone has changed it since. */
  put<T>(path: string, body: object, read?: object): Promise<T> {
    return this.call('PUT', path, body, undefined, read);
  }

  patch<T>(path: string, body: object, read?: object): Promise<T> {
    return this.call('PATCH', path, body, undefined, read);
  }

  delete<T>(path: string): Promise<T> {
    return this.call('DELETE', path);
  }

  /** Every item of a list, however many pages it has. */
  async all<T>(path: string): Promise<T[]> {
    const items: T[] = [];
    for (let cursor: string | null = ''; cursor !== null;) {
      const page: Page<T> = await this.get(withQuery(path, { limit: 200, cursor }));
      items.push(...page.items);
      cursor = page.nextCursor;
    }
    return items;
  }

  async call<T>(
    method: string,
    path: string,
    body?: object,
    idempotencyKey?: string,
    read?: object,
  ): Promise<T> {
    const response = await this.send(path, {
      method,
      body: body && JSON.stringify(body),
      headers: {
        'content-type': 'application/json',
        ...(idempotencyKey && { 'idempotency-key': idempotencyKey }),
        ...(read && { 'if-match': versionOf(read) }),
      },
    });
    return (await response.json()) as T;
  }

  /** Throws the server's problem as a Refusal. */
  async send(
    path: string,
    request: Omit<RequestInit, 'headers'> & { headers?: Record<string, string> } = {},
  ): Promise<Response> {
    const { token, unreachable } = this.#access;
    const headers = { ...(token && { authorization: `Bearer ${token}` }), ...request.headers };
    const response = await fetch(this.url + path, { ...request, headers }).catch(() => {
      throw (
        unreachable?.() ??
        new SetupError(`Countersign does not answer at ${this.url}. Is "countersign up" running?`)
      );
    });
    if (response.ok) return response;
    const problem = problemSchema.safeParse(await response.json().catch(() => null)).data;
    throw new Refusal(
      response.status,
      problem?.code ?? 'http_error',
      problem?.detail ?? `The server answered ${response.status}.`,
      problem?.errors,
      problem?.toSign,
    );
  }
}

/** A path in which each value is one segment, whatever it contains. */
export function path(literals: TemplateStringsArray, ...values: string[]): string {
  return String.raw(literals, ...values.map(encodeURIComponent));
}

export type QueryParameters = Record<string, string | number | null | undefined>;

/** Adds the parameters that have a value. */
export function withQuery(base: string, parameters: QueryParameters): string {
  const given = Object.entries(parameters).flatMap(([name, value]): [string, string][] =>
    value || value === 0 ? [[name, String(value)]] : [],
  );
  return given.length > 0
    ? `${base}${base.includes('?') ? '&' : '?'}${new URLSearchParams(given).toString()}`
    : base;
}
