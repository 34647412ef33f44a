import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { FORBIDDEN_CATEGORY } from '../../../domain/authority/policy/findings';
import type { Purchase } from '../../../domain/purchases/purchase';
import { SETTINGS } from '../../authority/policies/settings';
import { useMay } from '../../basics/api/session';
import { Notice, Reason } from '../../basics/components';

interface Remedy {
  label: string;
  to: string;
}

function remedyFor(rule: string, agentId: string): Remedy | undefined {
  const setting = SETTINGS.find((candidate) => candidate.rule === rule);
  if (setting)
    return {
      label: `“${setting.label}” in the agent's policy`,
      to: `/policies?agentId=${agentId}&setting=${setting.key}`,
    };
  return {
    freeze: { label: 'the freeze', to: '/freezes' },
    agent_enabled: { label: 'the agent', to: `/agents/${agentId}` },
    organization_spend_cap: { label: 'the overall caps', to: '/overall-caps' },
    envelope_ceiling: { label: 'the budget', to: '/envelopes' },
    hard_limit: { label: 'the budget', to: '/envelopes' },
  }[rule];
}

type Subject = Pick<Purchase, 'decision' | 'agentId' | 'reason' | 'unfilled'>;

/** A list loses its forbidden lines before it is judged, so no decision tells of those. */
function denialsOf({ decision, reason, unfilled }: Subject): { rule: string; detail: string }[] {
  const denials = decision?.rules.filter(({ outcome }) => outcome === 'deny') ?? [];
  const rule = 'category_allowlist';
  const dropped = [reason?.detail, ...unfilled.map((line) => line.reason)].find((why) =>
    why?.includes(FORBIDDEN_CATEGORY),
  );
  return dropped && !denials.some((denial) => denial.rule === rule)
    ? [...denials, { rule, detail: dropped }]
    : denials;
}

/** Every rule that stood in the way, so that one visit to the settings is enough. */
export function Remedies({ subject }: { subject: Subject }): ReactNode {
  const mayManage = useMay('manage');
  const { agentId, reason } = subject;
  const denials = denialsOf(subject);
  if (!denials.some(({ rule }) => remedyFor(rule, agentId))) return null;
  return (
    <Notice tone="warning">
      <strong>What would let it through</strong>
      {denials.map(({ rule, detail }, place) => {
        const remedy = remedyFor(rule, agentId);
        return (
          <p key={place}>
            {detail !== reason?.detail && <Reason detail={detail} />}
            {remedy &&
              (mayManage ? (
                <Link to={remedy.to}>Change {remedy.label}.</Link>
              ) : (
                `An owner can change ${remedy.label}.`
              ))}
          </p>
        );
      })}
      <p>It can then be asked for again.</p>
    </Notice>
  );
}
