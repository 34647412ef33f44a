// What an analyzer may say: what must be true. There is no place here for a verdict, a confidence or an amount.
import { z } from 'zod';
import { isStorable } from '../basics/fields';
import { substance } from './units';

export const UNIT_TYPES = ['statement', 'request', 'link', 'courtesy', 'information', 'unknown'] as const;

/** Any name is accepted here. Whether it means anything is for the resolver to say. */
const name = z.string().max(80).refine(isStorable);

export const dependencySchema = z.object({
  kind: z.enum(['stated', 'latent']).describe('Whether the unit says so, or only takes it for granted.'),
  target: name,
  predicate: name,
});
export type StateDependency = z.infer<typeof dependencySchema>;

export const unitSchema = z.object({
  text: z.string().refine(isStorable),
  type: z.enum(UNIT_TYPES),
  dependencies: z.array(dependencySchema).max(20),
});
export type Unit = z.infer<typeof unitSchema>;

export const analyzerSourceSchema = z.object({
  analyzer: z.enum(['rules', 'gemini']),
  model: z.string().nullable(),
});
export type AnalyzerSource = z.infer<typeof analyzerSourceSchema>;

export interface Analyzer {
  source: AnalyzerSource;
  analyze(message: string): Promise<Unit[]>;
}

/** One caller's right to use the model. */
export interface ModelAllowance {
  isEnabled: () => Promise<boolean>;
  /** Counts one call, or throws an AnalyzerFailure if a quota is used up. */
  spend: () => Promise<void>;
}

/** An analyzer's failure in our own words, so it may be shown. Any other error's text is withheld. */
export class AnalyzerFailure extends Error {
  constructor(
    readonly code: 'analyzer_failed' | 'model_quota_exceeded',
    detail: string,
  ) {
    super(detail);
  }
}

/** Trusts nothing about the reply: an analyzer that drops or rewords a sentence has not analyzed the message. */
export async function analyzeFully(analyzer: Analyzer, message: string): Promise<Unit[] | AnalyzerFailure> {
  let reply: unknown;
  try {
    reply = await analyzer.analyze(message);
  } catch (error) {
    return error instanceof AnalyzerFailure
      ? error
      : new AnalyzerFailure('analyzer_failed', 'The analyzer gave no answer.');
  }
  const units = z.array(unitSchema).min(1).safeParse(reply).data;
  if (!units) return new AnalyzerFailure('analyzer_failed', "The analyzer's answer was empty or malformed.");
  return substance(units.map(({ text }) => text).join('')) === substance(message)
    ? units
    : new AnalyzerFailure('analyzer_failed', "The analyzer's units do not add up to the message.");
}
