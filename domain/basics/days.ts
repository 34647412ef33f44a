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

/** The first and last day of a month such as 2026-03. */
export function daysOfMonth(month: string): { from: string; to: string } {
  const last = new Date(Date.UTC(Number(month.slice(0, 4)), Number(month.slice(5)), 0));
  return { from: `${month}-01`, to: last.toISOString().slice(0, 10) };
}
