import { type ReactNode, useState } from 'react';
import { withLocalTimes } from '../../../domain/basics/field-words';
import { formatRupees } from '../../../domain/basics/money';
import { Button } from './button';

export type Tone = 'neutral' | 'info' | 'success' | 'warning' | 'danger';

/** "awaiting_payment" becomes "Awaiting payment". */
export function sentenceCase(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll(/[_.]/g, ' ');
}

export function Badge({ tone = 'neutral', children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return <span className={`badge tone-${tone}`}>{children}</span>;
}

export function Money({ paise }: { paise: number | null | undefined }): ReactNode {
  return <span className="money">{paise == null ? '—' : formatRupees(paise)}</span>;
}

/** A sentence, with its code beside it. */
export function Reason({ detail, code }: { detail: string; code?: string }): ReactNode {
  return (
    <span>
      {withLocalTimes(detail)} {code && <code>{code}</code>}
    </span>
  );
}

/** How much of a limit is used, and how much more is held. */
export function Meter({
  label,
  used,
  held = 0,
  limit,
}: {
  label: string;
  used: number;
  held?: number;
  limit: number;
}): ReactNode {
  const share = (part: number): string => `${limit > 0 ? Math.min(100, (part / limit) * 100) : 0}%`;
  return (
    <div className="meter" role="img" aria-label={label}>
      <span style={{ width: share(used) }} />
      <span className="held" style={{ width: share(held) }} />
    </div>
  );
}

/** A token or a link to hand on. */
export function Copyable({ label, value }: { label: string; value: string }): ReactNode {
  const [outcome, setOutcome] = useState('Copy');
  const copy = async (): Promise<void> => navigator.clipboard.writeText(value);
  return (
    <div className="copyable">
      <input aria-label={label} readOnly value={value} onFocus={(event) => event.target.select()} />
      <Button
        onClick={() =>
          void copy().then(
            () => setOutcome('Copied'),
            () => setOutcome('Select it to copy'),
          )
        }
      >
        {outcome}
      </Button>
    </div>
  );
}

export function EnabledBadge({ enabled }: { enabled: boolean }): ReactNode {
  return <Badge tone={enabled ? 'success' : 'neutral'}>{enabled ? 'Enabled' : 'Disabled'}</Badge>;
}
