import { z } from 'zod';
import { connectGemini } from '../../agent/gemini/client';
import { gemini, useGemini } from '../support/gemini';

const stub = useGemini();
const schema = z.object({ answer: z.int() });
const connect = (extra = {}) => connectGemini({ ...stub.environment, ...extra });
const ask = (client = connect()) => client.structured({ system: 'Be brief.', prompt: 'How many?', schema });
const talk = (onText) =>
  connect().converse({
    system: 'Hi',
    contents: [{ role: 'user', parts: [{ text: 'Hi' }] }],
    functions: [],
    onText,
  });

test('there is no client without a key, and a bad setting is named', () => {
  expect(connectGemini({})).toBeNull();
  expect(() => connect({ GEMINI_TIMEOUT: 'soon' })).toThrow('GEMINI_TIMEOUT');
});

test('structured output is asked for by schema, from the configured model', async () => {
  stub.script(gemini.json({ answer: 3 }));
  expect(await ask()).toEqual({ answer: 3 });
  expect(stub.requests).toMatchObject([
    {
      path: '/v1beta/models/gemini-stub:generateContent',
      key: 'stub-gemini-key',
      body: { generationConfig: { responseJsonSchema: { required: ['answer'] } } },
    },
  ]);
});

test.each([
  ['unreachable', gemini.fails(503), 2],
  ['empty', gemini.empty(), 2],
  ['malformed', gemini.json({ answer: 'three' }), 2],
  ['cut_short', gemini.stopsWith('MAX_TOKENS', '{"ans'), 2],
  ['refused', gemini.fails(403), 1],
  ['blocked', gemini.blocked(), 1],
  ['blocked', gemini.stopsWith('SAFETY', '{"answer":1}'), 1],
  ['rate_limited', gemini.rateLimited('3600s'), 1],
])('%s is reported after the right number of requests (%#)', async (code, reply, requests) => {
  stub.script(reply);
  await expect(ask()).rejects.toMatchObject({ name: 'GeminiFailure', code });
  expect(stub.requests).toHaveLength(requests);
});

test('a model that never answers times out', async () => {
  stub.script(gemini.hangs());
  await expect(ask(connect({ GEMINI_TIMEOUT: '100ms' }))).rejects.toMatchObject({ code: 'timed_out' });
});

test('a 429 is retried no sooner than the delay it states', async () => {
  stub.script(gemini.rateLimited('0.6s'), gemini.json({ answer: 1 }));
  expect(await ask()).toEqual({ answer: 1 });
  expect(stub.requests[1].at - stub.requests[0].at).toBeGreaterThanOrEqual(590);
});

test('spacing keeps concurrent requests apart', async () => {
  stub.script(gemini.json({ answer: 1 }));
  const client = connect({ GEMINI_SPACING: '200ms' });
  const began = Date.now();
  await Promise.all([ask(client), ask(client), ask(client)]);
  expect(stub.requests[2].at - began).toBeGreaterThanOrEqual(390);
});

test('a reply streams, and one that breaks off starts over', async () => {
  stub.script(gemini.stopsWith(null, 'Hal'), gemini.says('Hello', ' there'));
  const seen = [];
  expect((await talk((text) => seen.push(text))).text).toBe('Hello there');
  expect(seen).toEqual(['Hal', 'Hello', 'Hello there']);
});

const quota = (quotaId) =>
  gemini.fails(429, [
    { '@type': 'type.googleapis.com/google.rpc.QuotaFailure', violations: [{ quotaId }] },
    { '@type': 'type.googleapis.com/google.rpc.RetryInfo', retryDelay: '0.01s' },
  ]);

test('a daily quota stops all asking until midnight in California, and one for a minute does not', async () => {
  const client = connect();
  stub.script(quota('GenerateRequestsPerMinutePerProjectPerModel-FreeTier'), gemini.json({ answer: 1 }));
  expect(await ask(client)).toEqual({ answer: 1 });

  stub.script(quota('GenerateRequestsPerDayPerProjectPerModel-FreeTier'), gemini.json({ answer: 2 }));
  const failure = await ask(client).catch((error) => error);
  await expect(ask(client)).rejects.toMatchObject({ code: 'quota_used_up' });
  expect(stub.requests).toHaveLength(1);

  const reset = Date.now() + failure.retryAfterMs;
  const clock = { timeZone: 'America/Los_Angeles', timeStyle: 'short' };
  expect(new Date(reset).toLocaleTimeString('en-GB', clock)).toBe('00:00');
  const now = jest.spyOn(Date, 'now').mockReturnValue(reset);
  expect(await ask(client).finally(() => now.mockRestore())).toEqual({ answer: 2 });
});

test('a delay too long to wait out is still kept to', async () => {
  const client = connect();
  stub.script(gemini.rateLimited('3600s'), gemini.json({ answer: 1 }));
  for (let calls = 0; calls < 2; calls++)
    await expect(ask(client)).rejects.toMatchObject({ code: 'rate_limited' });
  expect(stub.requests).toHaveLength(1);
});

test("a refusal carries Google's reason without the key, streamed or not", async () => {
  const message = 'Consumer api_key:stub-gemini-key\nhas been suspended.';
  stub.script({ status: 403, body: { error: { code: 403, message } } });
  for (const call of [ask, () => talk(() => undefined)])
    await expect(call()).rejects.toThrow('Google said: "Consumer api_key:… has been suspended."');
});

test("a list's bound is not sent, and still holds", async () => {
  stub.script(gemini.json({ skus: ['a', 'b', 'c'] }));
  const bounded = z.object({ skus: z.array(z.string()).max(2) });
  await expect(connect().structured({ system: '', prompt: '', schema: bounded })).rejects.toMatchObject({
    code: 'malformed',
  });
  expect(JSON.stringify(stub.requests[0].body)).not.toContain('maxItems');
});
