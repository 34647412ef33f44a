import type { ReactNode } from 'react';
import type { PreflightCheck } from '../../domain/preflight/api';
import type { Check, Verdict } from '../../domain/preflight/evidence';
import { describeState } from '../../domain/preflight/order-state';
import { Badge, Facts, Notice, sentenceCase, Table, Time, type Tone } from '../basics/components';

const TONES: Record<Verdict | Check['outcome'], Tone> = {
  allow: 'success',
  holds: 'success',
  waived: 'info',
  escalate: 'warning',
  unresolved: 'warning',
  unverifiable: 'warning',
  block: 'danger',
  violated: 'danger',
};

export function Outcome({ of }: { of: keyof typeof TONES }): ReactNode {
  return <Badge tone={TONES[of]}>{sentenceCase(of)}</Badge>;
}

export function Evidence({ check: { verdict, reason, evidence } }: { check: PreflightCheck }): ReactNode {
  const { checks, units, state, stateReadAt, sources, orderId } = evidence;
  return (
    <div className="stack">
      <Notice tone={TONES[verdict]}>
        <strong>{sentenceCase(verdict)}.</strong> {reason}
      </Notice>
      {checks.length > 0 && (
        <Table
          label="Checks"
          rows={checks}
          rowKey={(check) => checks.indexOf(check)}
          columns={[
            {
              header: 'Check',
              cell: ({ name, stage, kind, unit = -1 }) => (
                <>
                  <code>{name}</code>
                  <p className="muted small">
                    {sentenceCase(kind ?? stage)} {units[unit] && `in “${units[unit].text}”`}
                  </p>
                </>
              ),
            },
            { header: 'Outcome', cell: ({ outcome }) => <Outcome of={outcome} /> },
          ]}
        />
      )}
      <Facts
        facts={{
          Order: <code>{orderId}</code>,
          State: state ? describeState(state) : 'Could not be read',
          'Read from': state && (
            <>
              {sentenceCase(sources.state)}, at <Time at={stateReadAt} format="second" />
            </>
          ),
          Analyzer: sources.analysis ? (sources.analysis.model ?? 'Rules, with no model') : 'None was asked',
          'Decided by': sentenceCase(sources.verdict),
        }}
      />
    </div>
  );
}
