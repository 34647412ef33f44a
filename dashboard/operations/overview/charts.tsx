import type { ReactNode } from 'react';
import { formatRupees } from '../../../domain/basics/money';
import type { Overview } from '../../../domain/operations/overview';
import { Empty, Meter, Money } from '../../basics/components';

const DAY = new Intl.DateTimeFormat('en-IN', { day: 'numeric', month: 'short', timeZone: 'UTC' });
const MOST_SHARES = 6;
const NOTHING = <Empty title="Nothing was spent in this period." />;

/** The least round amount that the tallest bar fits under, and whose half is round too. */
function axisTop(paise: number): number {
  const unit = 10 ** Math.floor(Math.log10(paise));
  return unit * ([1, 2, 3, 4, 6, 8].find((step) => step * unit >= paise) ?? 10);
}

export function DailySpend({ days }: { days: Overview['byDay'] }): ReactNode {
  const most = Math.max(...days.map(({ spentPaise }) => spentPaise));
  if (most === 0) return NOTHING;
  const top = axisTop(Math.max(most, 200));
  const ticks = [0, Math.floor(days.length / 2), days.length - 1].flatMap((index) => days[index] ?? []);
  return (
    <figure className="chart">
      <div className="chart-scale" aria-hidden>
        {[top, top / 2, 0].map((paise) => (
          <Money key={paise} paise={paise} />
        ))}
      </div>
      <ol className="chart-bars plain-list" aria-label="Spend by day">
        {days.map(({ day, spentPaise }) => (
          <li key={day} aria-hidden={spentPaise === 0}>
            <div style={{ height: spentPaise > 0 ? `max(2px, ${(spentPaise / top) * 100}%)` : 0 }} />
            <span>
              {DAY.format(new Date(day))}: {formatRupees(spentPaise)}
            </span>
          </li>
        ))}
      </ol>
      <div className="chart-days" aria-hidden>
        {ticks.map(({ day }) => (
          <span key={day}>{DAY.format(new Date(day))}</span>
        ))}
      </div>
    </figure>
  );
}

export function Shares({
  shares,
  nameOf,
}: {
  shares: Overview['byAgent'];
  nameOf: (id: string) => string;
}): ReactNode {
  const sum = (some: typeof shares): number => some.reduce((total, { spentPaise }) => total + spentPaise, 0);
  const whole = sum(shares);
  if (whole === 0) return NOTHING;
  const bars = shares.slice(0, MOST_SHARES).map((share) => ({ ...share, name: nameOf(share.id) }));
  if (shares.length > MOST_SHARES)
    bars.push({ id: '', name: 'All others', spentPaise: sum(shares.slice(MOST_SHARES)) });
  return (
    <ul className="bars plain-list">
      {bars.map(({ id, name, spentPaise }) => (
        <li key={id}>
          <span>{name}</span>
          <Money paise={spentPaise} />
          <Meter
            label={`${Math.round((spentPaise / whole) * 100)}% of spend`}
            used={spentPaise}
            limit={whole}
          />
        </li>
      ))}
    </ul>
  );
}
