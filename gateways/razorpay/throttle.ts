// After a 429, everything that this process asks of that account waits. Captures go first afterwards: they hold a
// payer's money, and lapse.
import { MINUTE_MS } from '../../domain/basics/duration';

const FIRST_PAUSE_MS = 500;
const LONGEST_GUESS_MS = 30_000;
const LONGEST_PAUSE_MS = 10 * MINUTE_MS;

/** A repeated capture fetches its payment first. */
const CAPTURING = /\/payments\/pay_[\w-]+(\/capture)?$/;

/** When calls come back after a pause, and over how long they are spread, both as shares of that pause. */
const CAPTURES = { after: 0, spread: 0.1 };
const THE_REST = { after: 0.25, spread: 0.5 };

export class Throttle {
  private pausedUntil = 0;
  private pauseMs = 0;
  private guessMs = FIRST_PAUSE_MS;

  constructor(private readonly random = Math.random) {}

  /** How long a call to this path must wait. 0 if it may go. */
  waitMs(path: string, now = Date.now()): number {
    const { after, spread } = CAPTURING.test(path) ? CAPTURES : THE_REST;
    const leftMs = this.pausedUntil + after * this.pauseMs - now;
    return leftMs > 0 ? Math.ceil(leftMs + this.random() * spread * this.pauseMs) : 0;
  }

  /** Without a usable Retry-After, the pause doubles until a call succeeds. */
  noteRefusal(retryAfter: string | undefined, now = Date.now()): void {
    const askedMs = /^\d+$/.test(retryAfter ?? '')
      ? Number(retryAfter) * 1_000
      : Date.parse(retryAfter ?? '') - now;
    if (askedMs > 0) return this.pause(Math.min(askedMs, LONGEST_PAUSE_MS), now);
    // Calls that were already on their way say nothing new.
    if (now < this.pausedUntil) return;
    this.pause(this.guessMs, now);
    this.guessMs = Math.min(2 * this.guessMs, LONGEST_GUESS_MS);
  }

  noteSuccess(): void {
    this.guessMs = FIRST_PAUSE_MS;
  }

  private pause(pauseMs: number, now: number): void {
    if (now + pauseMs > this.pausedUntil) [this.pausedUntil, this.pauseMs] = [now + pauseMs, pauseMs];
  }
}

const throttles = new Map<string, Throttle>();

/** Connections come and go, and an account's pause outlasts them. */
export function throttleOf(account: string): Throttle {
  const throttle = throttles.get(account) ?? new Throttle();
  throttles.set(account, throttle);
  return throttle;
}
