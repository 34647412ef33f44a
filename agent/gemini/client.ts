import type {
  Content,
  FunctionCall,
  FunctionDeclaration,
  GenerateContentConfig,
  GenerateContentResponse,
  GoogleGenAI,
  Part,
} from '@google/genai';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { HOUR_MS } from '../../domain/basics/duration';
import type { Environment } from '../../domain/basics/settings';
import { GeminiFailure, toGeminiFailure } from './failure';
import { type GeminiSettings, readGeminiSettings } from './settings';

const RETRY_PAUSE_MS = 250;
const UNSTATED_BACKOFF_MS = 2_000;
/** The longest day has 25 hours. */
const LONGEST_CLOSURE_MS = 25 * HOUR_MS;
const BLOCKED = /SAFETY|BLOCKLIST|PROHIBITED|SPII|RECITATION/;

/** One turn of the model. */
export interface Turn {
  /** To be replayed unchanged: newer models refuse a history that has lost its thought signatures. */
  content: Content;
  text: string;
  calls: FunctionCall[];
}

export interface Conversation {
  system: string;
  contents: Content[];
  functions: FunctionDeclaration[];
  /** Given, the reply is streamed to it. It gets the whole text so far, which starts over on a retry. */
  onText?: (textSoFar: string) => void;
  signal?: AbortSignal;
}

/**
 * A JSON Schema without the keywords that Gemini does not take, and without `maxItems`, a large one of which
 * it refuses as too complex. Whoever reads the reply still enforces them.
 */
export function forGemini(schema: object): unknown {
  const isUnsupported = (key: string, value: unknown): boolean =>
    ['$schema', 'pattern', 'minLength', 'maxLength', 'maxItems'].includes(key) && typeof value !== 'object';
  return JSON.parse(
    JSON.stringify(schema, (key, value: unknown) => (isUnsupported(key, value) ? undefined : value)),
  );
}

/** Null without GEMINI_API_KEY. */
export function connectGemini(environment: Environment): Gemini | null {
  const settings = readGeminiSettings(environment);
  return settings && new Gemini(settings);
}

/** Each method makes at most two requests, and throws a GeminiFailure if neither gave a usable answer. */
export class Gemini {
  private sdk?: Promise<GoogleGenAI>;
  private nextRequestAt = 0;
  /** A wait too long to sit out. Until it ends, every call fails as the last one did, and no request is made. */
  private closed?: { until: number; failure: GeminiFailure };

  constructor(private readonly settings: GeminiSettings) {}

  get model(): string {
    return this.settings.model;
  }

  /** Asks for JSON. The service does not enforce the schema, so the reply is checked here. */
  structured<T>(question: { system: string; prompt: string; schema: z.ZodType<T> }): Promise<T> {
    const responseJsonSchema = forGemini(z.toJSONSchema(question.schema, { io: 'input' }));
    const contents = [{ role: 'user', parts: [{ text: question.prompt }] }];
    const config = {
      systemInstruction: question.system,
      responseMimeType: 'application/json',
      responseJsonSchema,
    };
    return this.withOneRetry(async (abortSignal) => {
      const { text } = await this.generate(contents, { ...config, abortSignal });
      try {
        return question.schema.parse(JSON.parse(text));
      } catch {
        throw new GeminiFailure('malformed');
      }
    });
  }

  /** Function calls are returned, never run: the caller's loop decides what becomes of them. */
  converse({ system, contents, functions, onText, signal }: Conversation): Promise<Turn> {
    const config = {
      systemInstruction: system,
      tools: functions.length > 0 ? [{ functionDeclarations: functions }] : undefined,
    };
    return this.withOneRetry(
      (abortSignal) => this.generate(contents, { ...config, abortSignal }, onText),
      signal,
    );
  }

  private async withOneRetry<T>(
    request: (signal: AbortSignal) => Promise<T>,
    outer?: AbortSignal,
  ): Promise<T> {
    for (let attempt = 1; ; attempt++) {
      await this.load();
      this.requireOpen();
      await this.waitForSlot(outer);
      this.requireOpen();
      const timeout = AbortSignal.timeout(this.settings.timeoutMs);
      try {
        return await request(outer ? AbortSignal.any([timeout, outer]) : timeout);
      } catch (error) {
        if (outer?.aborted) throw new GeminiFailure('timed_out');
        const failure = timeout.aborted
          ? new GeminiFailure('timed_out')
          : toGeminiFailure(error, this.settings.apiKey);
        this.backOff(failure);
        if (attempt > 1 || !failure.isWorthRetrying) throw failure;
      }
    }
  }

  /** The quota is shared, so every other request of this process waits too. */
  private backOff(failure: GeminiFailure): void {
    if (!failure.retryAfterMs && !failure.isWorthRetrying) return;
    const pauseMs =
      failure.retryAfterMs ?? (failure.code === 'rate_limited' ? UNSTATED_BACKOFF_MS : RETRY_PAUSE_MS);
    const until = Date.now() + Math.min(pauseMs, LONGEST_CLOSURE_MS);
    const isTooLong = failure.code === 'rate_limited' && pauseMs > this.settings.longestBackoffMs;
    if (isTooLong || failure.code === 'quota_used_up') this.closed = { until, failure };
    else this.nextRequestAt = Math.max(this.nextRequestAt, until);
  }

  private requireOpen(): void {
    if (this.closed && Date.now() < this.closed.until) throw this.closed.failure;
  }

  private async waitForSlot(signal?: AbortSignal): Promise<void> {
    const slot = Math.max(Date.now(), this.nextRequestAt);
    this.nextRequestAt = slot + this.settings.spacingMs;
    await sleep(Math.max(0, slot - Date.now()), undefined, { signal }).catch(() => {
      throw new GeminiFailure('timed_out');
    });
  }

  private async generate(
    contents: Content[],
    config: GenerateContentConfig,
    onText?: Conversation['onText'],
  ): Promise<Turn> {
    const { models } = await this.load();
    const request = {
      model: this.model,
      contents,
      config: { ...config, automaticFunctionCalling: { disable: true }, automaticContinuation: false },
    };
    return readTurn(
      onText ? await models.generateContentStream(request) : [await models.generateContent(request)],
      onText,
    );
  }

  /** The SDK is loaded on first use, so that a process without a key never pays for it. */
  private load(): Promise<GoogleGenAI> {
    const { apiKey, baseUrl } = this.settings;
    return (this.sdk ??= import('@google/genai').then(
      ({ GoogleGenAI }) => new GoogleGenAI({ apiKey, vertexai: false, httpOptions: { baseUrl, fetch } }),
    ));
  }
}

/** The SDK raises nothing for a reply that is blocked, empty or broken off, so each is looked for here. */
async function readTurn(
  chunks: AsyncIterable<GenerateContentResponse> | GenerateContentResponse[],
  onText: Conversation['onText'],
): Promise<Turn> {
  const parts: Part[] = [];
  let [text, finishReason] = ['', ''];
  for await (const { promptFeedback, candidates: [candidate] = [] } of chunks) {
    finishReason = candidate?.finishReason ?? finishReason;
    if (promptFeedback?.blockReason || BLOCKED.test(finishReason)) throw new GeminiFailure('blocked');
    for (const part of candidate?.content?.parts ?? []) {
      parts.push(part);
      if (!part.text || part.thought) continue;
      text += part.text;
      onText?.(text);
    }
  }
  const calls = parts.flatMap((part) => part.functionCall ?? []);
  if (finishReason === 'MALFORMED_FUNCTION_CALL') throw new GeminiFailure('malformed');
  if (!text.trim() && calls.length === 0) throw new GeminiFailure('empty');
  const isComplete = finishReason === 'STOP' || (!onText && !finishReason);
  if (!isComplete) throw new GeminiFailure('cut_short');
  return { content: { role: 'model', parts }, text, calls };
}
