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
