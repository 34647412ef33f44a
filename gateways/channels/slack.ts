// Slack, by incoming webhook.
import type { Channel } from '../../domain/notices/channel';
import type { Outbound } from '../outbound';
import { postJson } from './post';

/** Slack reads these three even with formatting off: unescaped, a product's title could call @channel. */
const ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };

/** A bad payload, or a webhook or channel that is gone. */
const FINAL_STATUSES = [400, 403, 404, 410];

export function slackChannel(outbound: Outbound): Channel {
  return {
    deliver({ address }, { title, lines }) {
      const text = [title, ...lines].join('\n').replace(/[&<>]/g, (character) => ESCAPES[character] ?? '');
      const body = JSON.stringify({ text, mrkdwn: false, unfurl_links: false, unfurl_media: false });
      return postJson(outbound, address, body, { finalStatuses: FINAL_STATUSES });
    },
  };
}
