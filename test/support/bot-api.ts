// Telegram's Bot API on loopback, with the limits that the real one enforces.
import express from 'express';
import { once } from 'node:events';
import { eventually } from './eventually';

export const BOT_TOKEN = '123456:a-token-that-must-stay-out-of-logs';

export class BotApi {
  url;
  /** Every call, with the time it arrived. */
  readonly calls = [];
  /** Every message that was accepted. */
  readonly messages = [];
  /** Polls that arrived while another was open. */
  conflicts = 0;
  webhookUrl = '';
  private updates = [];
  private faults = [];
  private lastId = 0;
  private openPoll;
  private server;

  async start() {
    const app = express().post(
      `/bot${BOT_TOKEN.replace(':', '\\:')}/:method`,
      express.json(),
      (request, response) => {
        const call = { ...request.body, method: request.params.method, at: Date.now() };
        this.calls.push(call);
        const fault = this.faults.find(
          ({ chatId }) => call.method === 'sendMessage' && chatId === call.chat_id,
        );
        this.faults = this.faults.filter((other) => other !== fault);
        if (fault?.arrives) this.resultOf(call);
        if (fault?.reset) return request.socket.destroy();
        if (call.method === 'getUpdates') return this.poll(call, response);
        const error =
          fault?.error ??
          (call.text?.length > 4096 && { error_code: 400, description: 'message is too long' });
        if (error) return response.status(error.error_code).json({ ok: false, ...error });
        response.json({ ok: true, result: this.resultOf(call) });
      },
    );
    this.server = app.listen(0, '127.0.0.1');
    await once(this.server, 'listening');
    this.url = `http://127.0.0.1:${this.server.address().port}`;
  }

  stop() {
    this.server.close().closeAllConnections();
  }

  /** The next message to this chat gets `{error}` or `{reset: true}`, and with `{arrives: true}` is shown all the same. */
  failNext(chatId, fault) {
    this.faults.push({ chatId, ...fault });
  }

  /** The update for a message that a user types. */
  typed(chatId, text, extra = {}) {
    const message = {
      message_id: ++this.lastId,
      from: { id: chatId },
      chat: { id: chatId, type: 'private' },
      text,
    };
    return { message: { ...message, ...extra } };
  }

  deliver(update) {
    this.updates.push({ ...update, update_id: ++this.lastId });
    this.openPoll?.();
  }

  type(chatId, text, extra = {}) {
    this.deliver(this.typed(chatId, text, extra));
  }

  /** True once the message's buttons were removed. */
  isBare({ message_id }) {
    return this.calls.some(
      (call) => call.method === 'editMessageReplyMarkup' && call.message_id === message_id,
    );
  }

  /** A reply quotes the message as it now stands, with the buttons that it still has. */
  reply(chatId, card, text) {
    const reply_markup = this.isBare(card) ? undefined : card.reply_markup;
    this.type(chatId, text, { reply_to_message: { message_id: card.message_id, reply_markup } });
  }

  /** Presses a card's button as this user, and resolves to the bot's answer. */
  press(chatId, card, label) {
    const id = String(++this.lastId);
    const { callback_data: data } = card.reply_markup.inline_keyboard
      .flat()
      .find(({ text }) => text.startsWith(label));
    this.deliver({
      callback_query: { id, from: { id: chatId }, data, message: { message_id: card.message_id } },
    });
    return eventually(() => this.calls.find((call) => call.callback_query_id === id).text);
  }

  sentTo(chatId, ...fragments) {
    return this.messages.filter(
      ({ chat_id, text }) => chat_id === chatId && fragments.every((part) => text.includes(part)),
    );
  }

  /** Waits for a message to this chat that has every fragment. */
  received(chatId, ...fragments) {
    return eventually(() => {
      const [message] = this.sentTo(chatId, ...fragments);
      if (!message) throw new Error(`No message has ${fragments}: ${JSON.stringify(this.sentTo(chatId))}`);
      return message;
    });
  }

  private resultOf(call) {
    if (call.method === 'getMe') return { id: 123456, is_bot: true, username: 'countersign_test_bot' };
    if (call.method === 'getWebhookInfo') return { url: this.webhookUrl };
    if (/^(set|delete)Webhook$/.test(call.method)) this.webhookUrl = call.url ?? '';
    if (call.method !== 'sendMessage') return true;
    this.messages.push({ ...call, message_id: ++this.lastId });
    return this.messages.at(-1);
  }

  private poll({ offset = 0 }, response) {
    if (this.openPoll) this.conflicts++;
    this.updates = this.updates.filter(({ update_id }) => update_id >= offset);
    const forget = () => this.openPoll === answer && (this.openPoll = undefined);
    const answer = () => {
      forget();
      response.json({ ok: true, result: this.updates });
    };
    this.openPoll = answer;
    response.on('close', forget);
    if (this.updates.length > 0) answer();
  }
}
