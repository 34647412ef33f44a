import { type ReactNode, useState } from 'react';
import type { EnvelopeUse } from '../../../domain/authority/budget';
import type { Envelope } from '../../../domain/authority/envelope';
import { DAY_MS } from '../../../domain/basics/duration';
import { formatRupees } from '../../../domain/basics/money';
import { useGet } from '../../basics/api/hooks';
import { Card, Loaded, Money, SelectField } from '../../basics/components';

const DAY = new Intl.DateTimeFormat('en-IN', { day: 'numeric', month: 'short', timeZone: 'UTC' });
const LONGEST_AXIS_DAYS = 366;

export function UsePlot({ envelopes }: { envelopes: Envelope[] }): ReactNode {
  const [chosen, setChosen] = useState('');
  const envelope = envelopes.find(({ id }) => id === chosen) ?? envelopes[0];
  const query = useGet<EnvelopeUse>(envelope ? `/v1/envelopes/${envelope.id}/use` : null, {
    refreshMs: 10_000,
  });
  if (!envelope) return null;
  const options = envelopes.map(({ id, name }) => ({ value: id, label: name }));
  return (
    <Card
      title="The period so far"
      description="Spent and held. The dashed line is an even pace to the limit."
    >
      <SelectField label="Budget" options={options} value={envelope.id} onChange={setChosen} />
      <Loaded query={query}>{(use) => <Plot use={use} limitPaise={envelope.limitPaise} />}</Loaded>
    </Card>
  );
}

function Plot({ use: { days, lastDay }, limitPaise }: { use: EnvelopeUse; limitPaise: number }): ReactNode {
  const firstMs = Date.parse(days[0]?.day ?? lastDay);
  const length = Math.max(days.length, (Date.parse(lastDay) - firstMs) / DAY_MS + 1);
  const width = Math.min(length, LONGEST_AXIS_DAYS);
  const usedPaise = days.at(-1)?.usedPaise ?? 0;
  const top = Math.max(limitPaise, usedPaise);
  const y = (paise: number): number => 100 - (paise / top) * 100;
  const steps = days.map((day, index) => `V${y(day.usedPaise)}H${index + 1}`).join('');
  const label = `${formatRupees(usedPaise)} of ${formatRupees(limitPaise)} is used, on day ${days.length} of ${length}.`;
  return (
    <figure className="chart">
      <div className="chart-scale" aria-hidden>
        {[top, Math.round(top / 2), 0].map((paise, index) => (
          <Money key={index} paise={paise} />
        ))}
      </div>
      <svg
        className="chart-plot"
        viewBox={`0 0 ${width} 100`}
        preserveAspectRatio="none"
        role="img"
        aria-label={label}
      >
        <path className="area" d={`M0 100${steps}V100Z`} />
        <path className="line" d={`M0 100${steps}`} />
        <path className="pace" d={`M0 100L${length} ${y(limitPaise)}`} />
      </svg>
      <div className="chart-days" aria-hidden>
        {[0, Math.floor(width / 2), width - 1].map((day, index) => (
          <span key={index}>{DAY.format(firstMs + day * DAY_MS)}</span>
        ))}
      </div>
    </figure>
  );
}
