import { createHmac, randomBytes } from 'node:crypto';
import { verifyWebhook } from '../../client/verify-webhook';

const key = randomBytes(32);
const secret = `whsec_${key.toString('base64')}`;
const event = { type: 'purchase.confirmed', data: { summary: '₹10' } };
const body = JSON.stringify(event);

function signed(ageSeconds = 0) {
  const timestamp = String(Math.floor(Date.now() / 1_000) - ageSeconds);
  const signature = createHmac('sha256', key).update(`msg_1.${timestamp}.${body}`).digest('base64');
  return { 'Webhook-Id': 'msg_1', 'Webhook-Timestamp': timestamp, 'Webhook-Signature': `v1,${signature}` };
}

test('a delivery is read from text or bytes, with either kind of headers', () => {
  expect(verifyWebhook(body, signed(), secret)).toEqual({ ...event, id: 'msg_1' });
  expect(verifyWebhook(Buffer.from(body), new Headers(signed()), secret)).toEqual({ ...event, id: 'msg_1' });
});

test.each([
  ['an edited body', () => verifyWebhook(body.replace('10', '99'), signed(), secret)],
  ['another id', () => verifyWebhook(body, { ...signed(), 'Webhook-Id': 'msg_2' }, secret)],
  ['an old delivery', () => verifyWebhook(body, signed(600), secret)],
  ['no signature', () => verifyWebhook(body, {}, secret)],
  ['another secret', () => verifyWebhook(body, signed(), `whsec_${randomBytes(32).toString('base64')}`)],
])('%s is refused', (_what, verify) => {
  expect(verify).toThrow(expect.objectContaining({ code: 'bad_signature' }));
});
