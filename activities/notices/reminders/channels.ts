import type { Channel } from './channel';
import { dashboardChannel } from './dashboard-channel';
import { telegramChannel } from './telegram-channel';
import { webhookChannel } from './webhook-channel';

/** By the name that the action ledger stores. */
export const CHANNELS: Record<string, Channel> = {
  dashboard: dashboardChannel,
  telegram: telegramChannel,
  webhook: webhookChannel,
};
