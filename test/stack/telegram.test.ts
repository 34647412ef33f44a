import { freePort } from '../../cli/operations/local/ports';
import { fundByBlock } from '../support/blocks';
import { BOT_TOKEN, BotApi } from '../support/bot-api';
import { CATALOG, eventTypes, newBuyer, newPerson, NO_LIMITS, pay, until } from '../support/buyer';
import { eventually } from '../support/eventually';
import { Http } from '../support/http';
import { useStack } from '../support/stack';
import { sweepUntil } from '../support/temporal';

const bot = new BotApi();
const environment = {
  TELEGRAM_BOT_TOKEN: BOT_TOKEN,
  TELEGRAM_API_ROOT: '',
  COUNTERSIGN_RECOVERY_WAIT: '200ms',
  COUNTERSIGN_RECOVERY_REMINDERS: '1',
};
beforeAll(async () => {
  await bot.start();
  environment.TELEGRAM_API_ROOT = bot.url;
});
const stack = useStack({ environment });
afterAll(() => bot.stop());

let lastChatId = 5_000_000_000;
let people = [];

async function linked(role, extra = {}) {
  const person = Object.assign(await newPerson(stack, role, extra), { chatId: ++lastChatId });
  bot.type(person.chatId, `/start ${(await person.post('/v1/telegram/codes')).code}`);
  await bot.received(person.chatId, 'now linked');
  people.push(person);
  return person;
}

afterEach(async () => {
  for (const { id } of people) await stack.owner.send('DELETE', `/v1/telegram/links/${id}`);
  people = [];
  await stack.owner.delete(
    `/v1/freezes/${(await stack.owner.post('/v1/freezes', { reason: 'Next test' })).id}`,
  );
});

// Every test runs with a second API process beside the first.
beforeAll(async () =>
  stack.startPart('api', { name: 'second', environment: { COUNTERSIGN_PORT: String(await freePort()) } }),
);

test('a person shops by chat, another approves, and each card comes once', async () => {
  const buyer = await newBuyer(stack, { envelope: null });
  const [requester, approver] = [
    await linked('requester', { agentIds: [buyer.agentId] }),
    await linked('approver'),
  ];
  const request = bot.typed(requester.chatId, 'notebook');
  bot.deliver(request);
  bot.deliver(request);
  const first = await bot.received(requester.chatId, 'Is this what you want?', 'Ruled Notebook');
  bot.reply(requester.chatId, first, 'spiral');
  const second = await bot.received(requester.chatId, 'Is this what you want?', 'Spiral Notebook');
  expect(await bot.press(requester.chatId, first, 'Yes')).toContain('already answered');
  await bot.press(requester.chatId, second, 'Yes');

  const card = await bot.received(approver.chatId, 'Approval needed', 'The agent has no envelope.');
  expect(await bot.press(approver.chatId, card, 'Approve ₹150')).toBe('You approved it.');
  expect(await bot.press(approver.chatId, card, 'Reject')).toContain('already answered');

  const [{ id }] = (await requester.get('/v1/requisitions')).items;
  await requester.get(`/v1/requisitions/${id}?until=buying`);
  const { items } = await requester.get('/v1/purchases');
  expect(items).toMatchObject([
    { requestedBy: { id: requester.id }, approvals: [{ personId: approver.id }] },
  ]);
  const payable = await until(stack, items[0], 'awaiting_payment');
  await bot.received(requester.chatId, `Pay at ${payable.payment.url}`);
  await pay(stack, payable);
  await bot.received(requester.chatId, 'Ordered');

  const texts = bot.messages.map(({ chat_id, text }) => `${chat_id} ${text}`);
  expect(texts).toEqual([...new Set(texts)]);
  expect(bot.conflicts).toBe(0);
});

test('a card takes one reply or press and loses its buttons, though Telegram never said that it was sent', async () => {
  const buyer = await newBuyer(stack, { envelope: null });
  const requester = await linked('requester', { agentIds: [buyer.agentId] });
  const { chatId } = requester;
  bot.failNext(chatId, { reset: true, arrives: true });
  await requester.post('/v1/requisitions', { request: 'notebook', agentId: buyer.agentId });
  const first = await bot.received(chatId, 'Is this what you want?', 'Ruled Notebook');
  bot.reply(chatId, first, 'spiral');
  await bot.received(chatId, 'You turned the products down.');
  await bot.received(chatId, 'Is this what you want?', 'Spiral Notebook');
  await eventually(() => expect(bot.isBare(first)).toBe(true));
  bot.reply(chatId, first, 'ruled');
  await bot.received(chatId, 'already answered');
  bot.reply(chatId, await bot.received(chatId, 'now linked'), 'ruled');
  await bot.received(chatId, 'Only a card that asks');

  const approver = await linked('approver');
  bot.failNext(approver.chatId, { reset: true, arrives: true });
  const asked = await buyer.reach('awaiting_approval');
  const card = await bot.received(approver.chatId, asked.id);
  expect(await bot.press(approver.chatId, card, 'Reject')).toBe('You rejected it.');
  await eventually(() => expect(bot.isBare(card)).toBe(true));
});

test('whoever is unlinked or unauthorized can approve and read nothing', async () => {
  const buyer = await newBuyer(stack, { envelope: null });
  const [approver, colleague] = [await linked('approver'), await linked('approver')];
  const [requester, stranger] = [await linked('requester'), ++lastChatId];
  const asked = await buyer.reach('awaiting_approval');
  const card = await bot.received(approver.chatId, asked.id);

  expect(await bot.press(stranger, card, 'Approve')).toContain('not linked');
  for (const { chatId } of [requester, colleague])
    expect(await bot.press(chatId, card, 'Approve')).toContain('not yours');
  await stack.owner.patch(`/v1/people/${approver.id}`, { role: 'auditor' });
  expect(await bot.press(approver.chatId, card, 'Approve')).toContain('not open to the auditor');
  await stack.owner.patch(`/v1/people/${approver.id}`, { role: 'approver', enabled: false });
  expect(await bot.press(approver.chatId, card, 'Approve')).toContain('not linked');

  bot.type(colleague.chatId, '/pending', { chat: { id: -1, type: 'group' } });
  for (const chatId of [stranger, requester.chatId])
    for (const text of ['coffee', '/pending']) bot.type(chatId, text);
  await bot.received(requester.chatId, 'Nothing waits for you');
  await bot.received(stranger, 'not linked');
  expect([stranger, requester.chatId, -1].flatMap((chatId) => bot.sentTo(chatId, 'pur_'))).toEqual([]);
  expect(bot.sentTo(colleague.chatId, 'Approve or reject')).toEqual([]);
  expect((await stack.owner.get('/v1/purchases?limit=1')).items).toMatchObject([
    { id: asked.id, state: 'awaiting_approval', approvals: [] },
  ]);
  expect((await buyer.agent.send('POST', '/v1/telegram/codes')).status).toBe(403);
  expect((await colleague.send('DELETE', `/v1/telegram/links/${requester.id}`)).status).toBe(404);
});

test('a code works once, and not after its time', async () => {
  const [person, late] = [await newPerson(stack, 'auditor'), await newPerson(stack, 'auditor')];
  const { code, url } = JSON.parse(
    (await stack.cli(['telegram', 'link', '--json'], { token: person.token })).stdout,
  );
  expect(url).toBe(`https://t.me/countersign_test_bot?start=${code}`);
  const expired = (await late.post('/v1/telegram/codes')).code;
  await stack.sql('update telegram_codes set expires_at = now() where person_id = $1', [late.id]);

  for (const [given, reply] of [
    [code, 'now linked'],
    [code, 'used or expired'],
    [expired, 'used or expired'],
  ]) {
    bot.type(++lastChatId, `/start ${given}`);
    await bot.received(lastChatId, reply);
  }
  expect((await stack.cli(['telegram', 'unlink'], { token: person.token })).stdout).toContain(
    'no longer linked',
  );
});

test('approvers are reminded, the stand-in is asked only then, and answered cards lose their buttons', async () => {
  const buyer = await newBuyer(stack, { envelope: null });
  const [approver, standIn] = [await linked('approver'), await linked('approver')];
  const followUp = { remindAfterMinutes: 0.005, escalateAfterMinutes: 0.01, standInId: standIn.id };
  await stack.owner.put(`/v1/agents/${buyer.agentId}/policy`, { ...NO_LIMITS, ...followUp });
  const asked = await buyer.reach('awaiting_approval');

  const reminder = await bot.received(approver.chatId, 'Reminder', asked.id);
  const escalation = await bot.received(standIn.chatId, asked.id);
  expect(escalation.text).toContain('you are the stand-in');
  expect(await bot.press(standIn.chatId, escalation, 'Reject')).toBe('You rejected it.');
  await eventually(() => expect(bot.isBare(reminder)).toBe(true));
});

test('a card that version 1 sent is not sent again, and still works', async () => {
  const buyer = await newBuyer(stack, { envelope: null });
  const approver = await newPerson(stack, 'approver');
  const [asked, chatId] = [await buyer.reach('awaiting_approval'), ++lastChatId];
  await stack.sql(
    `with link as (insert into telegram_links (person_id, chat_id) values ($1, $2))
     insert into telegram_cards (id, person_id, purchase_id, revision, kind, cart_hash, message_id)
     values ('tgc_old', $1, $3, 1, 'approval', $4, 1)`,
    [approver.id, chatId, asked.id, asked.cart.hash],
  );
  people.push(approver);
  await bot.received((await linked('approver')).chatId, asked.id);
  const card = {
    message_id: 1,
    reply_markup: { inline_keyboard: [[{ text: 'Approve', callback_data: 'yes tgc_old' }]] },
  };
  expect(await bot.press(chatId, card, 'Approve')).toBe('You approved it.');
  expect(await stack.sql('select id from notices where person_id = $1', [approver.id])).toEqual([]);
});

test('a payment reminder reaches the buyer, and runs preflight again after Telegram turned it away', async () => {
  const buyer = await newBuyer(stack);
  const requester = await linked('requester', { agentIds: [buyer.agentId] });
  const started = await requester.post('/v1/purchases', buyer.body({ NOTE: 1 }, { agentId: buyer.agentId }));
  const payable = await until(stack, started, 'awaiting_payment');
  await bot.received(requester.chatId, 'Ready to pay');
  bot.failNext(requester.chatId, { error: { error_code: 502, description: 'Bad Gateway' } });
  await pay(stack, payable, { outcome: 'failure' });
  await sweepUntil(stack, () =>
    expect(bot.sentTo(requester.chatId, 'Payment reminder', payable.payment.url)).toHaveLength(1),
  );
  expect((await eventTypes(stack, payable)).filter((type) => type === 'preflight.allow')).toHaveLength(2);
});

test('a recurring purchase says nothing, unless it could not buy its whole list', async () => {
  const buyer = await newBuyer(stack, { policy: { allowedCategories: ['office'] } });
  await fundByBlock(stack, buyer);
  const manager = await linked('requester', { agentIds: [buyer.agentId] });
  const run = async (what, state) => {
    const cadence = { time: '09:00', timeZone: 'UTC' };
    const terms = buyer.body(what, { name: 'Restock', agentId: buyer.agentId, cadence });
    const path = `/v1/recurring-purchases/${(await manager.post('/v1/recurring-purchases', terms)).id}`;
    await manager.post(`${path}/pause`);
    return until(stack, (await manager.post(`${path}/runs`)).purchase, state);
  };
  const whole = await run({ NOTE: 1 }, 'confirmed');
  const short = await run({ NOTE: 1, WINE: 1 }, 'confirmed');
  const denied = await run({ WINE: 1 }, 'denied');
  await bot.received(manager.chatId, 'Not bought: denied', denied.id);
  expect(bot.sentTo(manager.chatId, 'Not in the cart: Red Wine', short.id)).toHaveLength(1);
  expect(bot.sentTo(manager.chatId, whole.id)).toEqual([]);
});

test('a long card waits out retry_after, falls back to plain text, and is split with its buttons last', async () => {
  const rows = Array.from(
    { length: 40 },
    (_, n) => `L${n},<b>${'*Long_ '.repeat(20)}${n},Brand,office,10,5\n`,
  );
  const buyer = await newBuyer(stack, { envelope: null, catalog: CATALOG + rows.join('') });
  const { chatId } = await linked('approver');
  bot.failNext(chatId, {
    error: { error_code: 429, description: 'Too Many Requests', parameters: { retry_after: 1 } },
  });
  bot.failNext(chatId, { error: { error_code: 400, description: "Bad Request: can't parse entities" } });
  const asked = await buyer.reach('awaiting_approval', Object.fromEntries(rows.map((_, n) => [`L${n}`, 1])));
  await bot.received(chatId, asked.id);

  const [, limited, refused, ...parts] = bot.calls.filter((call) => call.chat_id === chatId);
  expect(refused.at - limited.at).toBeGreaterThanOrEqual(990);
  expect(refused.entities).toHaveLength(1);
  expect(parts.map(({ entities, reply_markup }) => [entities, !!reply_markup])).toEqual([
    [undefined, false],
    [undefined, true],
  ]);
  const lines = parts.flatMap(({ text }) => text.split('\n'));
  expect(lines).toEqual(expect.arrayContaining(asked.cart.lines.map(({ title }) => `1 × ${title}: ₹10`)));
});

test('a card that Telegram turned away is sent later, one that may have arrived is not, and no log has the token', async () => {
  const buyer = await newBuyer(stack, { envelope: null });
  const [unsure, delayed] = [await linked('approver'), await linked('approver')];
  bot.failNext(unsure.chatId, { reset: true });
  bot.failNext(delayed.chatId, { error: { error_code: 502, description: 'Bad Gateway' } });
  const asked = await buyer.reach('awaiting_approval');
  await bot.received(delayed.chatId, asked.id);
  bot.type(unsure.chatId, '/pending');
  await bot.received(unsure.chatId, 'Approve or reject', asked.id);
  expect(bot.sentTo(unsure.chatId, 'Approval needed')).toEqual([]);

  const logs = Object.values(stack.logs).join('');
  expect(logs).toContain('may not have arrived');
  expect(logs).not.toContain(BOT_TOKEN.split(':')[1]);
});

test('the second process takes over from one that dies, and a webhook needs its secret', async () => {
  await stack.stopPart('api');
  bot.type(++lastChatId, 'hello');
  await bot.received(lastChatId, 'not linked');
  expect(await stack.stopPart('second', 'SIGTERM')).toBe(0);

  const secret = 'a-secret-for-the-webhook';
  await stack.startPart('api', { environment: { TELEGRAM_WEBHOOK_SECRET: secret } });
  await eventually(() =>
    expect(bot.calls).toContainEqual(
      expect.objectContaining({ url: `${stack.url}/webhooks/telegram`, secret_token: secret }),
    ),
  );
  const post = (chatId, given) =>
    new Http(stack.url).send('POST', '/webhooks/telegram', bot.typed(chatId, 'hello'), {
      'x-telegram-bot-api-secret-token': given,
    });
  expect([
    (await post(1, '')).status,
    (await post(1, 'wrong')).status,
    (await post(2, secret)).status,
  ]).toEqual([401, 401, 200]);
  await bot.received(2, 'not linked');
  expect(bot.sentTo(1)).toEqual([]);
});

test("a poller leaves another installation's webhook alone, and says so", async () => {
  await stack.stopPart('api');
  bot.webhookUrl = 'https://other.example/webhooks/telegram';
  await stack.startPart('api');
  await eventually(() => expect(stack.logs.api).toContain('go to a webhook at other.example'));
  expect(bot.webhookUrl).toContain('other.example');
});
