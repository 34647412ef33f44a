import type { ReactNode } from 'react';
import { type Cadence, WEEKDAYS } from '../../domain/recurring/recurring';
import {
  CheckboxField,
  type Notation,
  ParsedField,
  SelectField,
  sentenceCase,
  TextField,
} from '../basics/components';

const REPEATS = ['day', 'week', 'month'].map((unit) => ({ value: unit, label: `Every ${unit}` }));

const MONTH_DAYS: Notation<number[]> = {
  read: (text) => (/^\s*\d{1,2}(\s*,\s*\d{1,2})*\s*$/.test(text) ? text.split(',').map(Number) : null),
  write: (days) => days.join(', '),
  complaint: 'Give days from 1 to 28, such as 1, 15.',
};

export function CadenceFields({
  cadence,
  onChange,
}: {
  cadence: Cadence;
  onChange: (cadence: Cadence) => void;
}): ReactNode {
  const { time, timeZone, weekdays, monthDays } = cadence;
  const change = (patch: Partial<Cadence>): void => onChange({ ...cadence, ...patch });
  const repeatEvery = (unit: string): void =>
    change({
      weekdays: unit === 'week' ? ['monday'] : undefined,
      monthDays: unit === 'month' ? [1] : undefined,
    });
  return (
    <>
      <div className="fields">
        <SelectField
          label="Repeat"
          options={REPEATS}
          value={weekdays ? 'week' : monthDays ? 'month' : 'day'}
          onChange={repeatEvery}
        />
        <TextField
          required
          type="time"
          label="At"
          name="cadence.time"
          value={time}
          onChange={(value) => change({ time: value })}
        />
        <TextField
          required
          label="Time zone"
          name="cadence.timeZone"
          value={timeZone}
          onChange={(value) => change({ timeZone: value })}
        />
        {monthDays && (
          <ParsedField
            required
            name="cadence.monthDays"
            label="Days of the month"
            hint="From 1 to 28, such as 1, 15."
            notation={MONTH_DAYS}
            value={monthDays.length > 0 ? monthDays : null}
            onChange={(days) => change({ monthDays: days ?? [] })}
          />
        )}
      </div>
      {weekdays && (
        <div className="row spread" role="group" aria-label="Weekdays">
          {WEEKDAYS.map((day) => (
            <CheckboxField
              key={day}
              label={sentenceCase(day.slice(0, 3))}
              value={weekdays.includes(day)}
              onChange={(isOn) =>
                change({
                  weekdays: WEEKDAYS.filter((other) => (other === day ? isOn : weekdays.includes(other))),
                })
              }
            />
          ))}
        </div>
      )}
    </>
  );
}
