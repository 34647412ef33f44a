import type { Analyzer, ModelAllowance } from '../domain/preflight/analysis';
import type { Gemini } from './gemini/client';
import { geminiAnalyzer } from './gemini-analyzer';
import { ruleAnalyzer } from './rule-analyzer';

/** Chosen once, before the check. A model that fails or is over quota is never replaced by the rules. */
export async function chooseAnalyzer(gemini: Gemini | null, allowance: ModelAllowance): Promise<Analyzer> {
  return gemini && (await allowance.isEnabled()) ? geminiAnalyzer(gemini, allowance.spend) : ruleAnalyzer;
}
