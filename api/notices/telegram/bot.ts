// The bot's two ways of hearing from Telegram. Its cards leave through the outbox.
import { setTimeout as sleep } from 'node:timers/promises';
import { directUrl } from '../../../db/basics/connect';
import { leadIfVacant } from '../../../db/basics/leadership';
import { sha256Hex } from '../../../domain/basics/canonical';
import { notFound, unauthenticated } from '../../../domain/basics/refusal';
import { type Log, loggable, type Service } from '../../../domain/basics/service';
import type { ApiContext } from '../../basics/context';
import { readJson, route } from '../../basics/route';
import type { BotContext } from './context';
import { handleUpdate } from './updates';

const WEBHOOK_PATH = '/webhooks/telegram';
const ELECTION_PAUSE_MS = 2_000;
const LONGEST_PAUSE_MS = 30_000;
const ONE_BOT = 'Each installation needs a bot of its own.';

/** Any API process takes webhooks. One at a time polls, and another takes over if it dies. */
export function startBot({ telegram, ...rest }: ApiContext): Service {
  if (!telegram) return { stop: () => Promise.resolve() };
  const context = { ...rest, telegram };
  const { settings, log } = context;
  const stopping = new AbortController();
  const running = repeat(log, stopping.signal, ELECTION_PAUSE_MS, () =>
    leadIfVacant(directUrl(settings), 'telegram', stopping.signal, async (signal) => {
      log.info({}, 'this process now speaks for the Telegram bot');
      await listen(context, signal);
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
  const url = publicUrl + WEBHOOK_PATH;
  let isRegistered = false;
  let offset: number | undefined;
  await repeat(log, signal, secret ? LONGEST_PAUSE_MS : 0, async () => {
    if (secret) {
      if (isRegistered && (await telegram.webhookUrl(signal)) === url) return;
      if (isRegistered)
        log.warn({}, `The Telegram webhook was removed or changed, and is being set again. ${ONE_BOT}`);
      await telegram.setWebhook({ url, secret }, signal);
      isRegistered = true;
      return;
    }
    if (!isRegistered) await clearOwnWebhook(context, signal);
    isRegistered = true;
    for (const update of await telegram.updates(offset, signal)) {
      await handleUpdate(context, update);
      offset = update.update_id + 1;
    }
  });
}

/** Telegram refuses polling while a webhook is set, but another installation's is not ours to remove. */
async function clearOwnWebhook({ telegram, publicUrl }: BotContext, signal: AbortSignal): Promise<void> {
  const url = await telegram.webhookUrl(signal);
  if (url === publicUrl + WEBHOOK_PATH) await telegram.setWebhook(null, signal);
  else if (url)
    throw new Error(
      `This bot's updates go to a webhook at ${new URL(url).host}, so it is not polled. ${ONE_BOT}`,
    );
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
