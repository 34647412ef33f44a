import { isAnswered } from '../approvals/turn';
import type { Facts } from './facts';
import { deny, type Finding } from './findings';
import { quorumFor } from './quorum';
import { RULES } from './rules';
import { type Decision, type Policy, policySchema, type RuleResult } from './schema';

export type Verdict = Pick<Decision, 'verdict' | 'code' | 'detail'>;

export function evaluatePolicy(stored: { version: number; policy: unknown }, facts: Facts): Decision {
  return decide(stored, facts, (policy) => runRules(RULES, policy, facts));
}

/** Any error denies: a stored policy that no longer parses is one. */
export function decide(
  stored: { version: number; policy: unknown },
  facts: Facts,
  judge: (policy: Policy) => RuleResult[],
): Decision {
  const policyVersion = stored.version;
  try {
    const policy = policySchema.parse(stored.policy);
    const rules = judge(policy);
    const quorum = quorumFor(policy, facts.cart);
    const { route, given, requestedBy } = facts;
    const forbidSelfApproval = policy.forbidSelfApproval ?? false;
    const verdict = verdictOf(rules, isAnswered({ route, given, requestedBy, quorum, forbidSelfApproval }));
    return { ...verdict, policyVersion, ...(quorum > 1 && { quorum }), ...(route && { route }), rules };
  } catch {
    const rules = [{ rule: 'evaluation', ...deny('evaluation_error', 'The policy could not be evaluated.') }];
    return { ...verdictOf(rules, false), policyVersion, rules };
  }
}

export function runRules<Known>(
  rules: Record<string, (policy: Policy, facts: Known) => Finding | null>,
  policy: Policy,
  facts: Known,
): RuleResult[] {
  return Object.entries(rules).flatMap(([rule, judge]) => {
    const finding = judge(policy, facts);
    return finding ? [{ rule, ...finding }] : [];
  });
}

/** Deny beats gate beats allow. */
export function verdictOf(rules: RuleResult[], isApproved: boolean): Verdict {
  const denial = rules.find(({ outcome }) => outcome === 'deny');
  if (denial) return { verdict: 'deny', code: denial.code, detail: denial.detail };
  if (isApproved)
    return { verdict: 'allow', code: 'approved', detail: 'This cart is approved, and no rule denies it.' };
  const gates = rules.filter(({ outcome }) => outcome === 'gate');
  if (gates[0]) {
    const detail = gates.map((result) => result.detail).join(' ');
    return { verdict: 'needs_approval', code: gates[0].code, detail };
  }
  const detail = 'The envelope covers this cart, and no rule stops it.';
  return { verdict: 'allow', code: 'within_envelope', detail };
}
