import { z } from 'zod';
import {
  durationSetting,
  type Environment,
  httpUrlSetting,
  readSettings,
} from '../../domain/basics/settings';

export interface GeminiSettings {
  apiKey: string;
  model: string;
  baseUrl: string | undefined;
  timeoutMs: number;
  /** The least time between two requests of one process. The free tier allows only a few a minute. */
  spacingMs: number;
  /** A 429 that asks for a longer wait than this is not waited out. */
  longestBackoffMs: number;
}

const variables = z.object({
  GEMINI_API_KEY: z.string().optional(),
  GEMINI_MODEL: z
    .string()
    .regex(/^[\w./-]{1,80}$/, 'must be a model name, such as gemini-flash-latest')
    .default('gemini-flash-latest'),
  GOOGLE_GEMINI_BASE_URL: httpUrlSetting.optional(),
  GEMINI_TIMEOUT: durationSetting('30s'),
  GEMINI_SPACING: durationSetting('1ms'),
  GEMINI_LONGEST_BACKOFF: durationSetting('60s'),
});

/** Null without a key. */
export function readGeminiSettings(environment: Environment): GeminiSettings | null {
  const given = readSettings(variables, environment);
  if (!given.GEMINI_API_KEY) return null;
  return {
    apiKey: given.GEMINI_API_KEY,
    model: given.GEMINI_MODEL,
    baseUrl: given.GOOGLE_GEMINI_BASE_URL,
    timeoutMs: given.GEMINI_TIMEOUT,
    spacingMs: given.GEMINI_SPACING,
    longestBackoffMs: given.GEMINI_LONGEST_BACKOFF,
  };
}
