// How much an agent may still spend this hour, and when a cart that does not fit now will.
import { z } from 'zod';
import { HOUR_MS } from '../basics/duration';
import type { Policy } from './policy/schema';

export const headroomSchema = z.object({
  basketPaise: z.int().nullable().describe('The largest cart allowed. Null here and below means no limit.'),
  hourlySpendPaise: z.int().nullable().describe('What is left of the hourly cap.'),
  checkouts: z.int().nullable().describe('How many more purchases may start this hour.'),
  retryAt: z.string().nullable().describe('When the hourly limits will have room, if waiting is enough.'),
});
export type Headroom = z.infer<typeof headroomSchema>;

/** A hold that counts against an hourly limit now. */
export interface RecentHold {
  placedAt: Date;
  status: 'held' | 'captured' | 'released';
  isFirst: boolean;
  /** Its amount less refunds. */
  netPaise: number;
}

export function headroomFor(policy: Policy, holds: RecentHold[], wantedPaise: number, now: Date): Headroom {
  const leftAt = (time: number): Pick<Headroom, 'hourlySpendPaise' | 'checkouts'> => {
    const isRecent = ({ placedAt }: RecentHold): boolean => placedAt.getTime() + HOUR_MS > time;
    const usedPaise = holds
      .filter((hold) => hold.status === 'held' || (hold.status === 'captured' && isRecent(hold)))
      .reduce((sum, hold) => sum + hold.netPaise, 0);
    const left = (limit: number | null, used: number): number | null =>
      limit === null ? null : Math.max(0, limit - used);
    return {
      hourlySpendPaise: left(policy.hourlySpendPaise, usedPaise),
      checkouts: left(policy.checkoutsPerHour, holds.filter((hold) => hold.isFirst && isRecent(hold)).length),
    };
  };
  const fitsAt = (time: number): boolean => {
    const { hourlySpendPaise, checkouts } = leftAt(time);
    return checkouts !== 0 && (hourlySpendPaise ?? Infinity) >= wantedPaise;
  };
  // A millisecond is added because the database keeps finer times than a Date does.
  const rollOffs = holds.map(({ placedAt }) => placedAt.getTime() + HOUR_MS + 1).sort((a, b) => a - b);
  const retryAt = fitsAt(now.getTime())
    ? undefined
    : rollOffs.find((time) => time > now.getTime() && fitsAt(time));
  return {
    basketPaise: policy.maxBasketPaise,
    ...leftAt(now.getTime()),
    retryAt: retryAt === undefined ? null : new Date(retryAt).toISOString(),
  };
}
