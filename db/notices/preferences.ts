import { sql } from 'kysely';
import { PERSON_CHANNELS } from '../../domain/notices/channel';
import { TOPICS } from '../../domain/notices/notice';
import type { PreferenceChange, Preferences } from '../../domain/notices/preferences';
import type { Caller } from '../../domain/people/access';
import { appendAudit } from '../audit/events';
import type { Db } from '../basics/connect';
import { queueUntoldNews } from './purchase-news';

export async function readChannels(db: Db, personId: string): Promise<Preferences['channels']> {
  const { rows } = await sql<{ setUp: string[]; muted: string[] | null }>`
    select array(select channel from person_channels where person_id = ${personId}) as set_up,
      (select muted from notice_preferences where person_id = ${personId})`.execute(db);
  return PERSON_CHANNELS.map((channel) => ({
    channel,
    isSetUp: rows[0]?.setUp.includes(channel) ?? false,
    topics: TOPICS.filter((topic) => !rows[0]?.muted?.includes(`${channel}:${topic}`)),
  }));
}

/** What is turned off is stored, so that a topic added later starts on. */
export function changePreferences(db: Db, person: Caller, change: PreferenceChange): Promise<void> {
  const { id: personId, name } = person;
  return db.transaction().execute(async (transaction) => {
    const before = await transaction
      .insertInto('noticePreferences')
      .values({ personId })
      .onConflict((conflict) => conflict.column('personId').doUpdateSet({ personId }))
      .returningAll()
      .executeTakeFirstOrThrow();
    const muted = PERSON_CHANNELS.flatMap((channel) =>
      TOPICS.filter(
        (topic) => !(change[channel]?.includes(topic) ?? !before.muted.includes(`${channel}:${topic}`)),
      ).map((topic) => `${channel}:${topic}`),
    );
    const { slackUrl = before.slackUrl } = change;
    await transaction
      .updateTable('noticePreferences')
      .set({ muted, slackUrl })
      .where('personId', '=', personId)
      .execute();
    await appendAudit(transaction, {
      type: 'person.channels_changed',
      actor: personId,
      summary: `${name} changed how they are told.`,
      data: { personId, muted, slackHost: slackUrl && new URL(slackUrl).host },
    });
    await queueUntoldNews(transaction);
  });
}
