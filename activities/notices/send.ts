// One attempt at one message. Addresses, secrets and words are read here, so workflow history holds none of them.
import { readAuditEvent } from '../../db/audit/events';
import { findDestination } from '../../db/notices/destinations';
import { recordDelivery, settleNotice, type StoredNotice } from '../../db/notices/outbox';
import { updateCard } from '../../db/notices/telegram/cards';
import { readOrganization } from '../../db/people/organization';
import { issuePasswordLink } from '../../db/people/sign-in/password-links';
import type { Channel, Delivery, Destination, Message } from '../../domain/notices/channel';
import { digestOf, linesWithLink, type NoticeStatus } from '../../domain/notices/notice';
import { eventOf } from '../../domain/notices/webhooks';
import { webhookChannel } from '../../gateways/channels/webhook';
import { Outbound } from '../../gateways/outbound';
import type { Dependencies } from '../basics/dependencies';

type Batch = [StoredNotice, ...StoredNotice[]];

/** Sends claimed notices as one message, and records how it went. */
export async function sendMessage(dependencies: Dependencies, batch: Batch): Promise<Delivery['outcome']> {
  const { db, log, retryPauseMs } = dependencies;
  const [first] = batch;
  const close = async (status: NoticeStatus, detail: string | null): Promise<'refused'> => {
    for (const notice of batch) await settleNotice(db, notice, status, detail);
    return 'refused';
  };
  const to = await findDestination(db, first);
  if (!to) return close('dropped', 'Its recipient can no longer be reached this way.');
  const channel = channelFor(dependencies, first, to);
  if (!channel) return first.channel === 'email' ? close('kept', null) : close('failed', 'Telegram is off.');
  const message = await compose(dependencies, batch);
  if (!message) return close('dropped', 'Its link was replaced, or has run out.');

  const delivery = await channel.deliver(to, message);
  if (delivery.outcome !== 'done') {
    const news = delivery.outcome === 'unknown' ? 'a notice may not have arrived' : 'a notice was refused';
    log.warn({ noticeId: first.id, lane: first.lane, detail: delivery.detail }, news);
  } else if (first.content?.card)
    await updateCard(db, first.content.card.id, { messageId: delivery.reference });
  for (const notice of batch) await recordDelivery(db, notice, delivery, retryPauseMs);
  return delivery.outcome;
}

function channelFor({ notices }: Dependencies, notice: StoredNotice, to: Destination): Channel | null {
  if (notice.channel !== 'webhook' || notice.endpointId) return notices.channels[notice.channel];
  // The reminders' own webhook was released taking any https or loopback URL that an owner names.
  return webhookChannel(new Outbound([new URL(to.address).hostname]));
}

async function compose(
  { db, notices: { publicUrl } }: Dependencies,
  batch: Batch,
): Promise<Message | undefined> {
  const [{ id, content, eventId, merchantId, attachment: bytes }] = batch;
  if (!content) {
    const event = eventOf(await readAuditEvent(db, eventId ?? 0));
    return { id, title: event.type, lines: [], event };
  }
  if (batch.length > 1) {
    // A mail client hides a second message under an id it has seen, and a retry may hold more than the first try.
    const digestId = `${id}.${batch.length}`;
    return {
      id: digestId,
      ...digestOf(
        batch.flatMap((notice) => notice.content ?? []),
        publicUrl,
      ),
    };
  }
  const { title, card, reminder, attachment, passwordLinkFor } = content;
  if (passwordLinkFor) {
    const secret = await issuePasswordLink(db, id);
    if (!secret) return undefined;
    return { id, title, lines: linesWithLink({ ...content, path: `/invitation#${secret}` }, publicUrl) };
  }
  return {
    id: reminder?.id ?? id,
    title,
    lines: linesWithLink(content, publicUrl),
    buttons: card?.buttons,
    event: reminder?.event,
    ...(attachment && bytes && { attachment: { ...attachment, bytes } }),
    ...(merchantId && { replyTo: (await readOrganization(db)).email ?? undefined }),
  };
}
