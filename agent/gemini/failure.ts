const MESSAGES = {
  timed_out: 'Gemini did not answer in time.',
  unreachable: 'Gemini did not answer.',
  rate_limited: "Gemini's rate limit was reached.",
  refused: 'Gemini refused the request; check GEMINI_API_KEY and GEMINI_MODEL.',
  blocked: 'Gemini blocked the request or its reply.',
  empty: 'Gemini sent an empty reply.',
  cut_short: "Gemini's reply was cut short.",
  malformed: "Gemini's reply was not in the form asked for.",
  unsound: "Gemini's proposal did not hold up against the catalog and the request.",
  too_many_steps: 'Gemini kept calling tools without reaching an answer.',
} as const;

const FINAL: readonly string[] = ['refused', 'blocked', 'too_many_steps'];

/** The model gave no usable answer. The message is ours, never the SDK's, so it may be shown and logged. */
export class GeminiFailure extends Error {
  override name = 'GeminiFailure';

  constructor(
    readonly code: keyof typeof MESSAGES,
    /** How long the service asked us to wait, if it said. */
    readonly retryAfterMs: number | null = null,
  ) {
    super(MESSAGES[code]);
  }

  get fallbackNotice(): string {
    return `${this.message} The rule-based planner answered instead.`;
  }

  get isWorthRetrying(): boolean {
    return !FINAL.includes(this.code);
  }
}

/** Reads whatever the SDK threw. It keeps the service's JSON error inside `message`. */
export function toGeminiFailure(error: unknown): GeminiFailure {
  if (error instanceof GeminiFailure) return error;
  const { status, message = '' } = (error ?? {}) as { status?: unknown; message?: string };
  if (status === 429) {
    const seconds = /retryDelay\W+(\d+(?:\.\d+)?)s/.exec(message)?.[1];
    return new GeminiFailure('rate_limited', seconds ? Math.ceil(Number(seconds) * 1_000) : null);
  }
  const isOurFault = typeof status === 'number' && status >= 400 && status < 500 && status !== 408;
  return new GeminiFailure(isOurFault ? 'refused' : 'unreachable');
}
