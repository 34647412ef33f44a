import type { ReactNode } from 'react';
import type { Decision, RuleResult } from '../../../domain/authority/policy/schema';
import { Badge, Card, Reason, sentenceCase, type Tone } from '../../basics/components';

const VERDICT_TONES: Record<Decision['verdict'], Tone> = {
  allow: 'success',
  needs_approval: 'warning',
  deny: 'danger',
};
const OUTCOMES: Record<RuleResult['outcome'], ReactNode> = {
  pass: <Badge tone="success">Pass</Badge>,
  gate: <Badge tone="warning">Ask</Badge>,
  deny: <Badge tone="danger">Deny</Badge>,
};

export function Verdict({ decision }: { decision: Decision | null }): ReactNode {
  if (!decision) return null;
  const off = decision.rules.filter(({ code }) => code === 'off');
  const isSaidByARule = decision.rules.some(({ detail }) => detail === decision.detail);
  return (
    <Card
      title="Verdict"
      description={`Policy version ${decision.policyVersion}`}
      actions={<Badge tone={VERDICT_TONES[decision.verdict]}>{sentenceCase(decision.verdict)}</Badge>}
    >
      {!isSaidByARule && <Reason detail={decision.detail} code={decision.code} />}
      <Rules rules={decision.rules.filter((rule) => !off.includes(rule))} />
      {off.length > 0 && (
        <details className="small">
          <summary>Rules that are off ({off.length})</summary>
          <Rules rules={off} />
        </details>
      )}
    </Card>
  );
}

function Rules({ rules }: { rules: RuleResult[] }): ReactNode {
  return (
    <ul className="rules plain-list">
      {rules.map(({ rule, outcome, code, detail }) => (
        <li key={rule}>
          {code === 'off' ? <Badge>Off</Badge> : OUTCOMES[outcome]}
          <Reason detail={detail} code={outcome === 'pass' ? rule : code} />
        </li>
      ))}
    </ul>
  );
}
