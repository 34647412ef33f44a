import type { Facts } from './facts';
import { RULES } from './rules';
import { type Decision, policySchema, type RuleResult } from './schema';

/** Deny beats gate beats allow, and any error denies: a stored policy that no longer parses is one. */
export function evaluatePolicy(stored: { version: number; policy: unknown }, facts: Facts): Decision {
  const rules = runRules(stored.policy, facts);
  const decide = (verdict: Decision['verdict'], code: string, detail: string): Decision => ({
    verdict,
    code,
    detail,
    policyVersion: stored.version,
    rules,
  });

  const denial = rules.find((result) => result.outcome === 'deny');
  if (denial) return decide('deny', denial.code, denial.detail);
  if (facts.approved)
    return decide('allow', 'approved', 'A person approved this cart, and no rule denies it.');
  const gates = rules.filter((result) => result.outcome === 'gate');
  if (gates[0])
    return decide('needs_approval', gates[0].code, gates.map((result) => result.detail).join(' '));
  return decide('allow', 'within_envelope', 'The envelope covers this cart, and no rule stops it.');
}

function runRules(storedPolicy: unknown, facts: Facts): RuleResult[] {
  try {
    const policy = policySchema.parse(storedPolicy);
    return Object.entries(RULES).map(([rule, judge]) => ({ rule, ...judge(policy, facts) }));
  } catch {
    return [
      {
        rule: 'evaluation',
        outcome: 'deny',
        code: 'evaluation_error',
        detail: 'The policy could not be evaluated.',
      },
    ];
  }
}
