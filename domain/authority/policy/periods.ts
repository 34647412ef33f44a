import { DAY_MS, HOUR_MS } from '../../basics/duration';

/** The rolling windows that spending can be capped over. */
export const PERIOD_MS = { hourly: HOUR_MS, daily: DAY_MS, weekly: 7 * DAY_MS, monthly: 30 * DAY_MS };
export type Period = keyof typeof PERIOD_MS;
export const WINDOW_NAMES = { hourly: '60 minutes', daily: '24 hours', weekly: '7 days', monthly: '30 days' };
export const PERIODS = Object.keys(PERIOD_MS) as Period[];

export type SpendCaps = { [P in Period as `${P}SpendPaise`]?: number | null };

/** Live holds, plus what was held within the period, captured and not refunded. */
export type Spending = Partial<Record<Period, number>>;

export function capOf(caps: SpendCaps, period: Period): number | null {
  return caps[`${period}SpendPaise`] ?? null;
}

export function cappedPeriods(caps: SpendCaps): Period[] {
  return PERIODS.filter((period) => capOf(caps, period) !== null);
}
