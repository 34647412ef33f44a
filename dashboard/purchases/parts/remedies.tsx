import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Decision } from '../../../domain/authority/policy/schema';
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

/** Every rule that denied it, so that one visit to the settings is enough. */
export function Remedies({ decision, agentId }: { decision: Decision | null; agentId: string }): ReactNode {
  const mayManage = useMay('manage');
  const denials = decision?.rules.filter(({ outcome }) => outcome === 'deny') ?? [];
  if (!denials.some(({ rule }) => remedyFor(rule, agentId))) return null;
  return (
    <Notice tone="warning">
      <strong>What would let it through</strong>
      {denials.map(({ rule, detail }, place) => {
        const remedy = remedyFor(rule, agentId);
        return (
          <p key={place}>
            {denials.length > 1 && <Reason detail={detail} />}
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
