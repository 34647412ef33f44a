import pMap from 'p-map';
import { Outage } from '../../domain/basics/outage';
import { type Log, loggable } from '../../domain/basics/service';

const CONCURRENCY = 4;
const TIME_ALLOWED_MS = 20_000;

/**
 * Works through a sweep's items and counts those it acted on. One item's failure does not stop the rest, and what
 * does not fit in the time allowed waits for the next sweep.
 */
export async function sweepEach<T>(
  log: Log,
  items: T[],
  work: (item: T) => Promise<boolean>,
): Promise<number> {
  const deadline = Date.now() + TIME_ALLOWED_MS;
  let outage: Outage | undefined;
  const attempt = async (item: T): Promise<boolean> => {
    try {
      return Date.now() < deadline && (await work(item));
    } catch (error) {
      if (error instanceof Outage) outage = error;
      else log.error(loggable(error), 'the sweeper could not handle an item');
      return false;
    }
  };
  const results = await pMap(items, attempt, { concurrency: CONCURRENCY });
  if (outage) log.warn({ code: outage.code }, outage.message);
  return results.filter(Boolean).length;
}
