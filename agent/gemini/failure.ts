import { Cron } from 'croner';
import { z } from 'zod';

const MESSAGES = {
  timed_out: 'Gemini did not answer in time.',
  unreachable: 'Gemini did not answer.',
  rate_limited: "Gemini's rate limit was reached.",
  quota_used_up: "Gemini's daily quota is used up. It starts afresh at midnight, Pacific time.",
  refused: 'Gemini refused the request; check GEMINI_API_KEY and GEMINI_MODEL.',
  blocked: 'Gemini blocked the request or its reply.',
  empty: 'Gemini sent an empty reply.',
  cut_short: "Gemini's reply was cut short.",
  malformed: "Gemini's reply was not in the form asked for.",
  unsound: 'Gemini read something into the request that is not there.',
  too_many_steps: 'Gemini kept calling tools without reaching an answer.',
} as const;

const FINAL: readonly string[] = ['quota_used_up', 'refused', 'blocked', 'too_many_steps'];

const LONGEST_REASON = 300;

/** The model gave no usable answer. The message holds no key and no SDK's error, so it may be shown and logged. */
export class GeminiFailure extends Error {
  override name = 'GeminiFailure';

  constructor(
    readonly code: keyof typeof MESSAGES,
    /** How long the service asked us to wait, if it said. */
    readonly retryAfterMs: number | null = null,
    reason?: string,
  ) {
    super(reason ? `${MESSAGES[code]} Google said: "${reason}"` : MESSAGES[code]);
  }

  get fallbackNotice(): string {
    return `${this.message} The rule-based planner answered instead.`;
  }

  get isWorthRetrying(): boolean {
    return !FINAL.includes(this.code);
  }
}

/** Reads whatever the SDK threw. It keeps the service's JSON error inside `message`. */
export function toGeminiFailure(error: unknown, apiKey: string): GeminiFailure {
  if (error instanceof GeminiFailure) return error;
  const { status, message = '' } = (error ?? {}) as { status?: unknown; message?: string };
  if (status === 429) {
    // A daily quota comes with a `retryDelay` of seconds too, which is of no use.
    if (/quotaId\W+\w*PerDay/.test(message)) return new GeminiFailure('quota_used_up', untilQuotaResets());
    const seconds = /retryDelay\W+(\d+(?:\.\d+)?)s/.exec(message)?.[1];
    return new GeminiFailure('rate_limited', seconds ? Math.ceil(Number(seconds) * 1_000) : null);
  }
  const isOurFault = typeof status === 'number' && status >= 400 && status < 500 && status !== 408;
  return isOurFault
    ? new GeminiFailure('refused', null, reasonIn(message, apiKey))
    : new GeminiFailure('unreachable');
}

function untilQuotaResets(): number | null {
  return new Cron('0 0 * * *', { timezone: 'America/Los_Angeles' }).msToNext();
}

const errorSchema = z.object({ error: z.object({ message: z.string() }) });

/** Google quotes the key in some of its refusals. */
function reasonIn(body: string, apiKey: string): string | undefined {
  try {
    const { message } = errorSchema.parse(JSON.parse(body)).error;
    const oneLine = message.replaceAll(apiKey, '…').replace(/[\s\p{Cc}]+/gu, ' ');
    return oneLine.trim().slice(0, LONGEST_REASON).toWellFormed();
  } catch {
    return undefined;
  }
}
