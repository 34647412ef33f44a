import { randomUUID } from 'node:crypto';

/** A JSON client. `send` returns any reply; the other methods return the body and throw unless it is a 2xx. */
export class Http {
  constructor(
    readonly url: string,
    readonly token?: string,
  ) {}

  async send(method, path, body?, headers = {}) {
    const response = await fetch(this.url + path, {
      method,
      body:
        body === undefined || typeof body === 'string' || Buffer.isBuffer(body) ? body : JSON.stringify(body),
      headers: {
        'content-type': 'application/json',
        'idempotency-key': randomUUID(),
        ...(this.token && { authorization: `Bearer ${this.token}` }),
        ...headers,
      },
    });
    const text = await response.text();
    const isJson = response.headers.get('content-type')?.includes('json');
    return { status: response.status, headers: response.headers, body: isJson ? JSON.parse(text) : text };
  }

  get = (path) => this.succeed('GET', path);
  post = (path, body = {}, headers = {}) => this.succeed('POST', path, body, headers);
  put = (path, body) => this.succeed('PUT', path, body);
  patch = (path, body) => this.succeed('PATCH', path, body);
  delete = (path) => this.succeed('DELETE', path);

  private async succeed(method, path, body?, headers?) {
    const reply = await this.send(method, path, body, headers);
    if (reply.status >= 300)
      throw new Error(`${method} ${path}: ${reply.status} ${JSON.stringify(reply.body)}`);
    return reply.body;
  }
}
