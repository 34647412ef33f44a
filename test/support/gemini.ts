import { once } from 'node:events';
import { createServer } from 'node:http';

const turn = (parts, finishReason = 'STOP') => ({
  body: { candidates: [{ content: { role: 'model', parts }, finishReason }] },
});

/** What the stub can be told to answer. */
export const gemini = {
  /** Each piece is one chunk of a streamed reply. */
  says: (...pieces) => turn(pieces.map((text) => ({ text }))),
  json: (value) => turn([{ text: JSON.stringify(value) }]),
  /** Takes [name, args] pairs. As with the service, only the first call carries a signature. */
  calls: (...calls) =>
    turn(
      calls.map(([name, args], index) => ({
        functionCall: { name, args },
        ...(index === 0 && { thoughtSignature: 'c2lnbmVk' }),
      })),
    ),
  stopsWith: (finishReason, text) => turn([{ text }], finishReason),
  empty: () => turn([]),
  blocked: () => ({ body: { promptFeedback: { blockReason: 'SAFETY' } } }),
  fails: (status, details = []) => ({ status, body: { error: { code: status, message: 'No.', details } } }),
  rateLimited: (retryDelay) =>
    gemini.fails(429, [{ '@type': 'type.googleapis.com/google.rpc.RetryInfo', retryDelay }]),
  hangs: () => ({ hangs: true }),
};

/** Gemini's REST API on loopback, for the real SDK to talk to. */
export class GeminiStub {
  /** Give this to a Stack or to connectGemini. It is filled in by `start`. */
  readonly environment = {
    GEMINI_API_KEY: 'stub-gemini-key',
    GEMINI_MODEL: 'gemini-stub',
    GOOGLE_GEMINI_BASE_URL: '',
  };
  /** Every request since the last `script`: {path, key, body, at}. */
  requests = [];
  private replies = [gemini.fails(503)];
  private readonly server = createServer((request, response) => void this.answer(request, response));

  async start() {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    this.environment.GOOGLE_GEMINI_BASE_URL = `http://127.0.0.1:${this.server.address().port}`;
  }

  async stop() {
    this.server.closeAllConnections();
    await once(this.server.close(), 'close');
  }

  /** Answers with these in turn, and then with the last for ever. A function is given the request's body. */
  script(...replies) {
    this.replies = replies;
    this.requests = [];
  }

  private async answer(request, response) {
    const body = JSON.parse(Buffer.concat(await request.toArray()).toString());
    this.requests.push({ path: request.url, key: request.headers['x-goog-api-key'], body, at: Date.now() });
    const next = this.replies.length > 1 ? this.replies.shift() : this.replies[0];
    const scripted = typeof next === 'function' ? await next(body) : next;
    const { status = 200, body: reply, hangs } = lostSignature(body) ? gemini.fails(400) : scripted;
    if (hangs) return;
    const isStream = status === 200 && request.url.includes(':streamGenerateContent');
    response.writeHead(status, { 'content-type': isStream ? 'text/event-stream' : 'application/json' });
    if (isStream)
      for (const chunk of chunksOf(reply)) response.write(`data: ${JSON.stringify(chunk)}\r\n\r\n`);
    response.end(isStream ? undefined : JSON.stringify(reply));
  }
}

function lostSignature({ contents }) {
  return contents.some(({ parts }) => {
    const call = parts.find((part) => part.functionCall);
    return call && !call.thoughtSignature;
  });
}

function chunksOf(reply) {
  const { content, finishReason } = reply.candidates?.[0] ?? {};
  if (!content?.parts.length) return [reply];
  return content.parts.map((part, index) => ({
    candidates: [
      {
        content: { role: 'model', parts: [part] },
        ...(index === content.parts.length - 1 && { finishReason }),
      },
    ],
  }));
}

/** One stub for a test file. Call it before `useStack({ environment: stub.environment })`. */
export function useGemini() {
  const stub = new GeminiStub();
  beforeAll(() => stub.start());
  afterAll(() => stub.stop());
  return stub;
}
