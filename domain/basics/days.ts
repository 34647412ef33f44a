// Calendar days in India, by which GST and the books are kept.
import { DAY_MS, MINUTE_MS } from './duration';

const IST_MS = 330 * MINUTE_MS;

/** Such as 2026-03-31. */
export function dayInIndia(moment: Date | string): string {
  return new Date(new Date(moment).getTime() + IST_MS).toISOString().slice(0, 10);
}

export function startOfDayInIndia(day: string, daysLater = 0): Date {
  return new Date(Date.parse(day) - IST_MS + daysLater * DAY_MS);
}

/** The year in whose April it began. */
export function financialYearOf(day: string): number {
  return Number(day.slice(0, 4)) - (day.slice(5) < '04' ? 1 : 0);
}
