import type { Links } from '../../db/purchases/views';
import {
  type Environment,
  readRazorpaySettings,
  readSettings,
  SetupError,
} from '../../domain/basics/settings';
import type { Channel, ChannelName } from '../../domain/notices/channel';
import { noticeSettings } from '../../domain/notices/notice';
import { telegramSettings } from '../../domain/notices/telegram';
import { emailChannel } from '../../gateways/channels/email';
import { slackChannel } from '../../gateways/channels/slack';
import { telegramChannel } from '../../gateways/channels/telegram';
import { webhookChannel } from '../../gateways/channels/webhook';
import { outboundFrom } from '../../gateways/outbound';
import { connectTelegram, type Telegram } from '../../gateways/telegram';

export interface NoticeSetup {
  /** Null for a channel that this installation has not turned on. */
  channels: Record<ChannelName, Channel | null>;
  telegram: Telegram | null;
  publicUrl: string;
  links: Links;
  digestPauseMs: number;
}

export async function setUpNotices(environment: Environment, publicUrl: string): Promise<NoticeSetup> {
  const { SMTP_URL, MAIL_FROM, COUNTERSIGN_DIGEST_PAUSE } = readSettings(noticeSettings, environment);
  if (SMTP_URL && !MAIL_FROM) throw new SetupError('MAIL_FROM is required with SMTP_URL');
  const outbound = outboundFrom(environment);
  const telegram = await connectTelegram(readSettings(telegramSettings, environment));
  const { simulated, baseUrl } = readRazorpaySettings(environment);
  return {
    channels: {
      email: SMTP_URL && MAIL_FROM ? await emailChannel(SMTP_URL, MAIL_FROM) : null,
      telegram: telegram && telegramChannel(telegram),
      slack: slackChannel(outbound),
      webhook: webhookChannel(outbound),
    },
    telegram,
    publicUrl,
    links: {
      payUrl: (payToken) => `${publicUrl}/pay/${payToken}`,
      workflowUrl: () => null,
      simulatorUrl: simulated ? baseUrl : null,
    },
    digestPauseMs: COUNTERSIGN_DIGEST_PAUSE,
  };
}
