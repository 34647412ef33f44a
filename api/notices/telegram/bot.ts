// The bot's two ways of hearing from Telegram, and the loop that sends its cards.
import { setTimeout as sleep } from 'node:timers/promises';
import { leadIfVacant } from '../../../db/basics/leadership';
import { sha256Hex } from '../../../domain/basics/canonical';
import { notFound, unauthenticated } from '../../../domain/basics/refusal';
import { type Log, loggable, type Service } from '../../../domain/basics/service';
import type { ApiContext } from '../../basics/context';
import { readJson, route } from '../../basics/route';
import { type BotContext, deliverCards } from './courier';
import { handleUpdate } from './updates';

const WEBHOOK_PATH = '/webhooks/telegram';
const CARD_PAUSE_MS = 500;
const ELECTION_PAUSE_MS = 2_000;
const LONGEST_PAUSE_MS = 30_000;

/** Any API process takes webhooks. One at a time polls and sends cards, and another takes over if it dies. */
export function startBot({ telegram, ...rest }: ApiContext): Service {
  if (!telegram) return { stop: () => Promise.resolve() };
  const context = { ...rest, telegram };
  const { settings, log } = context;
  const stopping = new AbortController();
  const running = repeat(log, stopping.signal, ELECTION_PAUSE_MS, () =>
    leadIfVacant(settings.DATABASE_URL, 'telegram', stopping.signal, async (signal) => {
      log.info({}, 'this process now speaks for the Telegram bot');
      await Promise.all([
        listen(context, signal),
        repeat(log, signal, CARD_PAUSE_MS, () => deliverCards(context, signal)),
      ]);
    }),
  );
  return {
    stop() {
      stopping.abort();
      telegram.close();
      return running;
    },
  };
}

export const telegramWebhook = route({
  method: 'post',
  path: WEBHOOK_PATH,
  summary: 'Receive an update from Telegram',
  permission: 'anyone',
  unlisted: true,
  middleware: () => [readJson],
  async handle({ telegram, ...context }, { body, request, response }) {
    const secret = context.settings.TELEGRAM_WEBHOOK_SECRET;
    if (!telegram || !secret) throw notFound('route');
    // Hashes are compared, so the time taken says nothing about the secret.
    if (sha256Hex(request.get('x-telegram-bot-api-secret-token') ?? '') !== sha256Hex(secret))
      throw unauthenticated('bad_secret', 'X-Telegram-Bot-Api-Secret-Token: is not the webhook secret');
    await handleUpdate({ ...context, telegram }, body);
    response.json({});
  },
});

async function listen(context: BotContext, signal: AbortSignal): Promise<void> {
  const { telegram, settings, publicUrl, log } = context;
  const secret = settings.TELEGRAM_WEBHOOK_SECRET;
  let isRegistered = false;
  let offset: number | undefined;
  await repeat(log, signal, secret ? LONGEST_PAUSE_MS : 0, async () => {
    if (!isRegistered)
      await telegram.setWebhook(secret ? { url: publicUrl + WEBHOOK_PATH, secret } : null, signal);
    isRegistered = true;
    if (secret) return;
    for (const update of await telegram.updates(offset, signal)) {
      await handleUpdate(context, update);
      offset = update.update_id + 1;
    }
  });
}

/** Until the signal, with a pause that grows while the work keeps failing. */
async function repeat(
  log: Log,
  signal: AbortSignal,
  pauseMs: number,
  work: () => Promise<void>,
): Promise<void> {
  for (let failures = 0; !signal.aborted;) {
    try {
      await work();
      failures = 0;
    } catch (error) {
      if (!signal.aborted) log.warn(loggable(error), 'the Telegram bot will try again');
      failures++;
    }
    const waitMs = failures > 0 ? Math.min(500 * 2 ** failures, LONGEST_PAUSE_MS) : pauseMs;
    await sleep(waitMs, undefined, { signal }).catch(() => undefined);
  }
}
