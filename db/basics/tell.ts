// How a feature tells someone something. Pass the transaction that makes the event, so that both stand or neither.
import { sql } from 'kysely';
import type { Attachment } from '../../domain/notices/channel';
import { storedContent, type Topic, type Words } from '../../domain/notices/notice';
import { type Permission, PERMISSIONS } from '../../domain/people/access';
import type { Db } from './connect';

export type Audience =
  /** Each enabled person, through every channel on which they take this topic. */
  | { topic: Topic; people: string[] }
  | { topic: Topic; whoMay: Permission }
  /** By mail, to the address in the register. Mail that may have arrived is not repeated. */
  | { merchantId: string };

export interface NewNotice extends Words {
  /** Nobody is told twice under one key. */
  key?: string;
  purchaseId?: string;
  /** Only mail carries it. */
  attachment?: Attachment;
}

/** One statement. Resolves to how many notices it queued: none for a merchant with no email address. */
export async function tell(transaction: Db, audience: Audience, notice: NewNotice): Promise<number> {
  const { title, lines, path, key = null, purchaseId = null, attachment } = notice;
  const file = attachment && { filename: attachment.filename, contentType: attachment.contentType };
  const recipients =
    'merchantId' in audience
      ? sql`select 'email' as channel, null as person_id, id as merchant_id
          from merchants where id = ${audience.merchantId} and email is not null`
      : sql`select channel, person_id, null as merchant_id from person_channels
          where ${'people' in audience ? sql`person_id = any(${audience.people})` : sql`roles && ${PERMISSIONS[audience.whoMay]}`}
            and channel || ':' || ${audience.topic} <> all(muted)`;
  const { numAffectedRows } = await sql`
    insert into notices (channel, person_id, merchant_id, key, purchase_id, content, attachment, at_most_once, gathers)
    select channel, person_id, merchant_id, ${key}, ${purchaseId},
      ${storedContent({ title, lines, path, attachment: file })}::jsonb,
      case channel when 'email' then ${attachment ? Buffer.from(attachment.bytes) : null}::bytea end,
      channel = 'telegram' or person_id is null,
      person_id is not null and ${!attachment}
    from (${recipients}) as recipients order by person_id, channel
    on conflict do nothing`.execute(transaction);
  return Number(numAffectedRows);
}
