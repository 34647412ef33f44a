import { closeSync, mkdtempSync, openSync, readdirSync, readFileSync, rmSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Turns } from '../../api/basics/turns';
import { rotateLogs } from '../../cli/operations/local/logs';
import { scheduleNextCheck } from '../../db/payments/payables/watch';
import { trustedProxiesSetting } from '../../domain/basics/settings';
import { Throttle } from '../../gateways/razorpay/throttle';

const [CAPTURE, ORDER] = ['/v1/payments/pay_abc/capture', '/v1/orders'];

test.each([
  ['sending', { triedAt: 2 }, 2],
  ['sending', {}, 50],
  ['paid', { triedAt: 40, paidAt: 3 }, 3],
  ['paid', { triedAt: 40, paidAt: 0 }, 1],
])('a payout released 50 minutes ago, now %s with %j minutes ago, waits %i', async (state, ago, minutes) => {
  const now = new Date();
  const moments = Object.entries({ releasedAt: 50, ...ago }).map(([name, n]) => [
    name,
    new Date(now - n * 60_000),
  ]);
  const payable = { state, ...Object.fromEntries(moments) };
  const { pauseMs } = await scheduleNextCheck({ now, payable, set: async () => undefined });
  expect(pauseMs).toBe(minutes * 60_000);
});

test('after a pause, the last capture is back before the first of anything else', () => {
  const [earliest, latest] = [new Throttle(() => 0), new Throttle(() => 1)];
  for (const throttle of [earliest, latest]) throttle.noteRefusal('30', 0);
  expect([earliest, latest].map((throttle) => throttle.waitMs(CAPTURE, 0))).toEqual([30_000, 33_000]);
  expect([earliest, latest].map((throttle) => throttle.waitMs(ORDER, 0))).toEqual([37_500, 52_500]);
  expect([CAPTURE, ORDER].map((path) => earliest.waitMs(path, 30_000))).toEqual([0, 7_500]);
});

test.each([
  [new Date(9_000).toUTCString(), 9_000],
  ['86400', 600_000],
  ['soon', 500],
  ['0', 500],
  [undefined, 500],
])('Retry-After: %s pauses for %i ms', (header, pauseMs) => {
  const throttle = new Throttle(() => 0);
  throttle.noteRefusal(header, 0);
  expect(throttle.waitMs(CAPTURE, 0)).toBe(pauseMs);
});

test('a guessed pause doubles once a round, until a call succeeds', () => {
  const throttle = new Throttle(() => 0);
  const refusedAt = (now) => {
    throttle.noteRefusal(undefined, now);
    return throttle.waitMs(CAPTURE, now);
  };
  expect([0, 0, 1_000, 3_000].map(refusedAt)).toEqual([500, 500, 1_000, 2_000]);
  throttle.noteSuccess();
  expect(refusedAt(9_000)).toBe(500);
});

test("one caller's line holds up nobody else, and is bounded in length and in time", async () => {
  const turns = new Turns({ atOnce: 1, mostWaiting: 1, longestWaitMs: 20 });
  let fail;
  const first = turns.take('busy', () => new Promise((_, reject) => (fail = reject)));
  const tooLate = turns.take('busy', async () => 'ran');
  await expect(turns.take('busy', async () => 'ran')).rejects.toMatchObject({ code: 'rate_limited' });
  expect(await turns.take('quiet', async () => 'ran')).toBe('ran');
  await expect(tooLate).rejects.toMatchObject({ code: 'rate_limited' });

  const next = turns.take('busy', async () => 'ran');
  fail(new Error('failed'));
  await expect(first).rejects.toThrow('failed');
  expect(await next).toBe('ran');
});

test('a log that is open is rotated, and three old ones are kept', () => {
  const folder = mkdtempSync(join(tmpdir(), 'logs-'));
  const log = openSync(join(folder, 'api.log'), 'a');
  for (const line of ['first', 'second', 'third', 'fourth', 'now']) {
    writeSync(log, line);
    rotateLogs(folder, 4);
  }
  closeSync(log);
  const kept = readdirSync(folder).map((name) => readFileSync(join(folder, name), 'utf8'));
  rmSync(folder, { recursive: true });
  expect(kept).toEqual(['now', 'fourth', 'third', 'second']);
});

test.each(['true', '0.0.0.0/0', 'proxy.example', '10.0.0.0/40'])('%s is no trusted proxy', (given) => {
  expect(trustedProxiesSetting.safeParse(given).success).toBe(false);
});
