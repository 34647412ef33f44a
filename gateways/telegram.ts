// The Bot API, through grammy. Its URLs hold the token, so none of grammy's errors leaves this file.
import type * as Grammy from 'grammy';
import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND_MS } from '../domain/basics/duration';
import type { ChatMessage, TelegramSettings } from '../domain/notices/telegram';

const LONGEST_TEXT = 4_096;
const LONGEST_TOAST = 200;
const POLL_SECONDS = 25;
const RATE_LIMITED_ATTEMPTS = 5;
const UPDATE_TYPES = ['message', 'callback_query'] as const;

/** grammy's types name a polyfill, and it takes Node's own signal just as well. */
type Signal = Parameters<Grammy.Api['getMe']>[0];

/** `later` and `refused` both mean that nothing happened, and only `later` is worth repeating. */
export class TelegramError extends Error {
  override name = 'TelegramError';

  constructor(
    readonly outcome: 'later' | 'refused' | 'unknown',
    message: string,
    readonly retryAfterMs = 0,
  ) {
    super(message);
  }
}

/** Null without a token, and then grammy is never loaded. */
export async function connectTelegram(settings: TelegramSettings): Promise<Telegram | null> {
  const { TELEGRAM_BOT_TOKEN: token, TELEGRAM_API_ROOT: apiRoot } = settings;
  if (!token) return null;
  const grammy = await import('grammy');
  return new Telegram(grammy, new grammy.Api(token, { apiRoot, timeoutSeconds: POLL_SECONDS + 10 }));
}

interface CallOptions {
  /** Whether to wait out a `retry_after`. Otherwise the call fails until that time has passed. */
  patient?: boolean;
  signal?: AbortSignal;
  /** A `retry_after` holds up only the chat that earned it. */
  chatId?: number;
}

export class Telegram {
  private readonly closing = new AbortController();
  /** By method and chat, the time that Telegram's last `retry_after` named. */
  private readonly notBefore = new Map<string, number>();

  constructor(
    private readonly grammy: Pick<typeof Grammy, 'GrammyError' | 'HttpError'>,
    private readonly api: Grammy.Api,
  ) {}

  /** Ends every wait for a `retry_after`. */
  close(): void {
    this.closing.abort();
  }

  async username(): Promise<string> {
    const signal = AbortSignal.timeout(5 * SECOND_MS) as Signal;
    return (await this.call('getMe', () => this.api.getMe(signal), { patient: false })).username;
  }

  /** Resolves to the id of the message, or of its last part, which carries the buttons. */
  async send(
    chatId: number,
    { title, lines, buttons }: ChatMessage,
    options: CallOptions = {},
  ): Promise<number> {
    const parts = splitText([...(title ? [title] : []), ...lines].join('\n'));
    let messageId = 0;
    for (const [index, text] of parts.entries()) {
      const keys =
        index === parts.length - 1 ? buttons?.map(({ text, data }) => ({ text, callback_data: data })) : null;
      const plain = {
        link_preview_options: { is_disabled: true },
        ...(keys && { reply_markup: { inline_keyboard: [keys] } }),
      };
      // An entity marks a range, so a product's name is never parsed as markup.
      const bold = title && index === 0 ? [{ type: 'bold' as const, offset: 0, length: title.length }] : null;
      const send = (other: object): Promise<{ message_id: number }> =>
        this.call('sendMessage', () => this.api.sendMessage(chatId, text, other), { ...options, chatId });
      const sent = await send({ ...plain, ...(bold && { entities: bold }) }).catch((error: TelegramError) => {
        if (bold && error.outcome === 'refused' && /entit/i.test(error.message)) return send(plain);
        throw error;
      });
      messageId = sent.message_id;
    }
    return messageId;
  }

  async removeButtons(chatId: number, messageId: number): Promise<void> {
    await this.call('editMessageReplyMarkup', () => this.api.editMessageReplyMarkup(chatId, messageId), {
      chatId,
      patient: false,
    });
  }

  async answerButton(queryId: string, text: string): Promise<void> {
    const toast = { text: text.slice(0, LONGEST_TOAST).toWellFormed() };
    await this.call('answerCallbackQuery', () => this.api.answerCallbackQuery(queryId, toast), {
      patient: false,
    });
  }

  /** Waits for updates, and tells Telegram that those before `offset` are done with. */
  updates(offset: number | undefined, signal: AbortSignal): Promise<{ update_id: number }[]> {
    const wanted = { offset, timeout: POLL_SECONDS, allowed_updates: UPDATE_TYPES };
    return this.call('getUpdates', () => this.api.getUpdates(wanted, signal as Signal), { signal });
  }

  /** Empty if there is none. */
  async webhookUrl(signal: AbortSignal): Promise<string> {
    const request = (): Promise<{ url?: string }> => this.api.getWebhookInfo(signal as Signal);
    return (await this.call('getWebhookInfo', request, { signal })).url ?? '';
  }

  /** Null removes the webhook, without which polling is refused. */
  async setWebhook(webhook: { url: string; secret: string } | null, signal: AbortSignal): Promise<void> {
    const options = { secret_token: webhook?.secret, allowed_updates: UPDATE_TYPES };
    const request = (): Promise<true> =>
      webhook
        ? this.api.setWebhook(webhook.url, options, signal as Signal)
        : this.api.deleteWebhook({}, signal as Signal);
    await this.call('setWebhook', request, { signal });
  }

  private async call<T>(method: string, request: () => Promise<T>, options: CallOptions = {}): Promise<T> {
    const { patient = true, signal = this.closing.signal, chatId } = options;
    const limited = `${method} ${chatId}`;
    for (let attempt = 1; ; attempt++) {
      const pauseMs = (this.notBefore.get(limited) ?? 0) - Date.now();
      const mayWait = patient && attempt <= RATE_LIMITED_ATTEMPTS;
      if (pauseMs > 0 && !(mayWait && (await sleep(pauseMs, true, { signal }).catch(() => false))))
        throw new TelegramError('later', `Telegram asked for a pause before the next ${method}.`, pauseMs);
      if ((this.notBefore.get(limited) ?? 0) <= Date.now()) this.notBefore.delete(limited);
      try {
        return await request();
      } catch (error) {
        if (!(error instanceof this.grammy.GrammyError) || error.error_code !== 429)
          throw this.sanitize(method, error);
        this.notBefore.set(limited, Date.now() + (error.parameters.retry_after || 1) * SECOND_MS);
      }
    }
  }

  private sanitize(method: string, error: unknown): TelegramError {
    if (error instanceof this.grammy.GrammyError) {
      const { error_code: status, description } = error;
      // A bad token is the operator's to mend, and what was to be sent should then still go out.
      const outcome = status === 400 || status === 403 ? 'refused' : 'later';
      return new TelegramError(
        outcome,
        `Telegram answered ${method} with ${status}: ${description.replaceAll(this.api.token, '…')}`,
      );
    }
    const { code = 'no answer' } = (error instanceof this.grammy.HttpError ? error.error : {}) as {
      code?: string;
    };
    const neverLeft = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH)$/.test(code);
    return new TelegramError(neverLeft ? 'later' : 'unknown', `Telegram's ${method} failed: ${code}.`);
  }
}

/** Breaks between lines where it can, and never inside a character. */
function splitText(text: string): string[] {
  if (text.length <= LONGEST_TEXT) return [text];
  const lineEnd = text.lastIndexOf('\n', LONGEST_TEXT);
  const end = lineEnd > 0 ? lineEnd : LONGEST_TEXT - Number(!text.slice(0, LONGEST_TEXT).isWellFormed());
  return [text.slice(0, end), ...splitText(text.slice(end))].map((part) => part.trim()).filter(Boolean);
}
