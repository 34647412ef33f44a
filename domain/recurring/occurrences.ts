// When a cadence is due. Temporal's Schedule only prompts a run; these times are what allow one.
import { Cron } from 'croner';
import { HOUR_MS } from '../basics/duration';
import type { Cadence } from './recurring';

/** A run that is later than this is not bought, because the next one is near or the need has passed. */
export const CATCH_UP_MS = 12 * HOUR_MS;

export function timeOfDay({ time }: Cadence): { hour: number; minute: number; second: number } {
  const [hour = 0, minute = 0, second = 0] = time.split(':').map(Number);
  return { hour, minute, second };
}

export function nextOccurrence(cadence: Cadence, after: Date): Date {
  const { hour, minute, second } = timeOfDay(cadence);
  const weekdays = cadence.weekdays?.map((day) => day.slice(0, 3)).join() ?? '*';
  const pattern = `${second} ${minute} ${hour} ${cadence.monthDays?.join() ?? '*'} * ${weekdays}`;
  const next = new Cron(pattern, { timezone: cadence.timeZone }).nextRun(after);
  if (!next) throw new Error('A cadence never ends.');
  return next;
}

/** The one after an occurrence. When clocks go back, a time of day that comes twice counts once. */
export function followingOccurrence(cadence: Cadence, occurrence: Date): Date {
  return nextOccurrence(cadence, new Date(occurrence.getTime() + 3 * HOUR_MS));
}
