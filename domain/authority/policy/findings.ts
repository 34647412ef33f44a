// The ways a rule can answer.
import { formatRupees } from '../../basics/money';
import type { RuleResult } from './schema';

export type Finding = Omit<RuleResult, 'rule'>;

export const pass = (detail: string): Finding => ({ outcome: 'pass', code: 'ok', detail });
export const off = (detail: string): Finding => ({ outcome: 'pass', code: 'off', detail });
export const gate = (code: string, detail: string): Finding => ({ outcome: 'gate', code, detail });
export const deny = (code: string, detail: string): Finding => ({ outcome: 'deny', code, detail });

/** Equal to a limit passes. Written so that an amount which is not a number does not. */
export function atMost(
  limitPaise: number | null,
  name: string,
  amountPaise: number,
  exceeded: (detail: string) => Finding,
): Finding {
  if (limitPaise === null) return off(`There is no ${name}.`);
  const [amount, limit] = [formatRupees(amountPaise), formatRupees(limitPaise)];
  return amountPaise <= limitPaise
    ? pass(`${amount} is within the ${limit} ${name}.`)
    : exceeded(`${amount} is over the ${limit} ${name}.`);
}

export function withinCap(
  capPaise: number,
  name: string,
  spentPaise: number | undefined,
  amountPaise: number,
  code: string,
): Finding {
  if (spentPaise === undefined) throw new Error(`Spending against the ${name} was not read.`);
  const headroom = `${formatRupees(Math.max(0, capPaise - spentPaise))} left of the ${formatRupees(capPaise)} ${name}`;
  return spentPaise + amountPaise <= capPaise
    ? pass(`${formatRupees(amountPaise)} fits the ${headroom}.`)
    : deny(code, `${formatRupees(amountPaise)} is more than the ${headroom}.`);
}

/** A line that was dropped has only its reason, so the dashboard knows it by these words. */
export const FORBIDDEN_CATEGORY = 'This agent may not buy from the category';

export function forbiddenCategory(category: string): string {
  return `${FORBIDDEN_CATEGORY} "${category}".`;
}
