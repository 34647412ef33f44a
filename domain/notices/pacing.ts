// When a notice goes, and what follows an attempt.
import { HOUR_MS } from '../basics/duration';
import type { Delivery } from './channel';
import type { NoticeStatus } from './notice';

/** More messages than this to one person, at once or within `BURST_PAUSES` digest pauses, are a burst. */
const BURST = 3;
export const BURST_PAUSES = 5;

export interface Recent {
  messages: number;
  sinceLastMs: number;
}

/** How many of the notices that are due go in the next message. With none, ask again after `waitMs`. */
export function gather(due: number, recent: Recent, pauseMs: number): { count: number; waitMs: number } {
  if (recent.messages < BURST) return { count: due > BURST ? due : 1, waitMs: 0 };
  const waitMs = Math.max(0, pauseMs - recent.sinceLastMs);
  return { count: waitMs > 0 ? 0 : due, waitMs };
}

export interface Attempt {
  /** This one included. */
  attempts: number;
  atMostOnce: boolean;
  /** Until the notice expires. */
  remainingMs: number;
}

/** With the default `retryPauseMs` the pauses are 2, 6, 18 and 54 seconds, and so on up to an hour. */
export function afterAttempt(
  delivery: Delivery,
  { attempts, atMostOnce, remainingMs }: Attempt,
  retryPauseMs: number,
): { status: NoticeStatus; pauseMs: number } {
  if (delivery.outcome === 'done') return { status: 'done', pauseMs: 0 };
  const refusal = delivery.outcome === 'refused' ? delivery : null;
  const backOffMs = 2 * retryPauseMs * 3 ** (attempts - 1);
  const pauseMs = Math.min(Math.max(backOffMs, refusal?.retryAfterMs ?? 0), HOUR_MS);
  const isOver = pauseMs >= remainingMs || (refusal ? refusal.isFinal : atMostOnce);
  if (!isOver) return { status: 'waiting', pauseMs };
  return { status: refusal ? 'failed' : 'unknown', pauseMs: 0 };
}
