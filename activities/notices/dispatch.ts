// Gets the outbox moving: at once when Postgres announces a notice, and on each sweep for whatever was missed.
import { setTimeout as sleep } from 'node:timers/promises';
import { Listener } from '../../db/basics/listener';
import { reportUndeliveredMail } from '../../db/notices/log';
import { dueLanes, pruneDeliveries } from '../../db/notices/outbox';
import { addressNews, purchasesWithNews, queueUntoldNews } from '../../db/notices/purchase-news';
import { loggable, type Service } from '../../domain/basics/service';
import type { Dependencies } from '../basics/dependencies';
import { sweepEach } from '../basics/each';

/** Announcements for one lane that come closer together than this share a signal. */
const SPACING_MS = 100;

export async function startDispatcher(dependencies: Dependencies, databaseUrl: string): Promise<Service> {
  const { log, workflows } = dependencies;
  const heard = new Set<string | undefined>();
  const busy = new Map<string | undefined, Promise<void>>();
  const act = (lane?: string): Promise<unknown> => {
    if (lane === undefined) return dispatchAll(dependencies);
    return lane === '' ? addressAllNews(dependencies) : workflows.attendLane(lane);
  };
  const drain = async (lane?: string): Promise<void> => {
    while (heard.delete(lane)) {
      await act(lane).catch((error: unknown) => log.warn(loggable(error), 'a notice waits for the sweeper'));
      await sleep(SPACING_MS);
    }
    busy.delete(lane);
  };
  const listener = new Listener(databaseUrl, 'notice_due', (lane) => {
    heard.add(lane);
    if (!busy.has(lane)) busy.set(lane, drain(lane));
  });
  await listener.start();
  return {
    async stop() {
      await listener.stop();
      await Promise.all(busy.values());
    },
  };
}

export async function sweepNotices(dependencies: Dependencies): Promise<number> {
  await queueUntoldNews(dependencies.db);
  await reportUndeliveredMail(dependencies.db);
  await pruneDeliveries(dependencies.db);
  return dispatchAll(dependencies);
}

async function dispatchAll(dependencies: Dependencies): Promise<number> {
  const { db, log, workflows } = dependencies;
  await addressAllNews(dependencies);
  return sweepEach(log, await dueLanes(db), (lane) => workflows.attendLane(lane).then(() => true));
}

async function addressAllNews({ db, log, notices }: Dependencies): Promise<void> {
  const deadline = Date.now() + 20_000;
  const address = (purchaseId: string): Promise<boolean> => addressNews(db, notices.links, purchaseId);
  while (Date.now() < deadline)
    if ((await sweepEach(log, await purchasesWithNews(db), address)) === 0) return;
}
