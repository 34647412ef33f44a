import type { Channel } from '../../domain/notices/channel';
import { type Telegram, TelegramError } from '../telegram';

export function telegramChannel(telegram: Telegram): Channel {
  return {
    async deliver({ address }, message) {
      try {
        return {
          outcome: 'done',
          reference: await telegram.send(Number(address), message, { patient: false }),
        };
      } catch (error) {
        if (!(error instanceof TelegramError)) throw error;
        const { outcome, message: detail, retryAfterMs } = error;
        if (outcome === 'unknown') return { outcome, detail };
        return { outcome: 'refused', detail, isFinal: outcome === 'refused', retryAfterMs };
      }
    },
  };
}
