import type { ReactNode } from 'react';
import type { Check, Verification } from '../../../domain/audit/receipt/verify';
import { Badge, Notice, Reason, sentenceCase, type Tone } from '../../basics/components';

const TONES: Record<Check['outcome'], Tone> = { passed: 'success', failed: 'danger', skipped: 'neutral' };

export function VerificationNotice({ verification }: { verification: Verification }): ReactNode {
  const failure = verification.checks.find(({ outcome }) => outcome === 'failed');
  return failure ? (
    <Notice tone="danger">
      <strong>This receipt does not verify.</strong> <Reason detail={failure.detail} code={failure.name} />
    </Notice>
  ) : (
    <Notice tone="success">Verified in this browser: all {verification.checks.length} checks hold.</Notice>
  );
}

export function Checks({ verification }: { verification: Verification }): ReactNode {
  return (
    <ol className="plain-list stack tight" aria-label="Checks">
      {verification.checks.map(({ name, title, outcome, detail }) => (
        <li key={name}>
          <p className="row spread">
            {title}
            <Badge tone={TONES[outcome]}>{sentenceCase(outcome)}</Badge>
          </p>
          {outcome !== 'skipped' && <p className="muted small">{detail}</p>}
        </li>
      ))}
    </ol>
  );
}
