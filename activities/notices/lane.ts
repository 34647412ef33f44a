import { claimNotices } from '../../db/notices/outbox';
import { closeOutdatedCards } from '../../db/notices/telegram/cards';
import type { LaneInput } from '../../domain/purchases/orchestration';
import type { Dependencies } from '../basics/dependencies';
import { sendMessage } from './send';

const TIME_ALLOWED_MS = 15_000;

export interface LaneActivities {
  /** Returns how long until more is due, or null if the lane is empty. */
  deliverDue: (input: LaneInput) => Promise<number | null>;
}

export function laneActivities(dependencies: Dependencies): LaneActivities {
  return { deliverDue: ({ lane }) => deliverDue(dependencies, lane) };
}

async function deliverDue(dependencies: Dependencies, lane: string): Promise<number | null> {
  const { db, notices } = dependencies;
  for (const deadline = Date.now() + TIME_ALLOWED_MS; Date.now() < deadline;) {
    const { messages, waitMs } = await claimNotices(db, lane, notices.digestPauseMs);
    if (messages.length === 0) {
      await removeOldButtons(dependencies, lane);
      return waitMs;
    }
    await Promise.all(messages.map((batch) => sendMessage(dependencies, batch)));
  }
  return 0;
}

/** Buttons that stay behind do no harm: the server refuses them. */
async function removeOldButtons({ db, notices: { telegram } }: Dependencies, lane: string): Promise<void> {
  const [channel, personId = ''] = lane.split('-');
  if (channel !== 'telegram' || !telegram) return;
  const cards = await closeOutdatedCards(db, personId);
  await Promise.allSettled(cards.map(({ chatId, messageId }) => telegram.removeButtons(chatId, messageId)));
}
