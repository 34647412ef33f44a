import { afterAttempt, gather } from '../../domain/notices/pacing';

const [HOUR, DAY] = [3_600_000, 86_400_000];
const refused = { outcome: 'refused', detail: '' };
const next = (delivery, attempt = {}) =>
  afterAttempt(delivery, { attempts: 1, atMostOnce: false, remainingMs: DAY, ...attempt }, 1_000);

test('a refused notice is tried three more times in its first minute, and given up in its last hour', () => {
  const times = [0];
  for (;;) {
    const { status, pauseMs } = next(refused, { attempts: times.length, remainingMs: DAY - times.at(-1) });
    if (status === 'failed') break;
    times.push(times.at(-1) + pauseMs);
  }
  expect(times.slice(0, 5)).toEqual([0, 2_000, 8_000, 26_000, 80_000]);
  expect(DAY - times.at(-1)).toBeLessThanOrEqual(HOUR);
});

test('what may have arrived is repeated only where that is harmless, and a receiver is heeded', () => {
  const unknown = { outcome: 'unknown', detail: '' };
  expect(next(unknown).status).toBe('waiting');
  expect(next(unknown, { atMostOnce: true }).status).toBe('unknown');
  expect(next(refused, { atMostOnce: true }).status).toBe('waiting');
  expect(next({ ...refused, isFinal: true }).status).toBe('failed');
  expect(next({ ...refused, retryAfterMs: 90_000 }).pauseMs).toBe(90_000);
});

test.each([
  [3, 0, 0, { count: 1, waitMs: 0 }],
  [4, 0, 0, { count: 4, waitMs: 0 }],
  [1, 2, 0, { count: 1, waitMs: 0 }],
  [1, 3, 5_000, { count: 0, waitMs: 15_000 }],
  [2, 3, 20_000, { count: 2, waitMs: 0 }],
])('with %i due after %i messages, the last %i ms ago', (due, messages, sinceLastMs, expected) => {
  expect(gather(due, { messages, sinceLastMs }, 20_000)).toEqual(expected);
});
