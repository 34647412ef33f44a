import assert from 'node:assert/strict';
import { newBuyer, newPerson } from '../support/buyer';
import { eventually } from '../support/eventually';
import { ask, leave, PATIENCE_MS } from './waiting';

/** Reads the delivery log until the first attempt is over. */
async function firstDelivery(reader, query) {
  const { status, detail } = await eventually(async () => {
    const [notice] = (await reader.get(`/v1/notices?${query}`)).items;
    assert.ok(notice?.attempts > 0 && notice.status !== 'sending', 'Nothing was sent.');
    return notice;
  });
  assert.equal(status, 'done', detail ?? `It is ${status}.`);
}

async function mail(stack) {
  const person = await newPerson(stack, 'auditor', { email: process.env.SMOKE_MAIL_TO });
  await person.post('/v1/notices/test');
  await firstDelivery(person, 'channel=email');
  return `the server took a mail for ${process.env.SMOKE_MAIL_TO}`;
}

async function slack(stack) {
  const person = await newPerson(stack, 'auditor');
  await person.patch('/v1/notice-preferences', { slackUrl: process.env.SMOKE_SLACK_URL });
  await person.post('/v1/notices/test');
  await firstDelivery(person, 'channel=slack');
  return 'it took a message';
}

async function webhook({ owner }) {
  const { id } = await owner.post('/v1/webhook-endpoints', {
    url: process.env.SMOKE_WEBHOOK_URL,
    events: ['agent.created'],
  });
  await owner.post('/v1/agents', { name: 'Smoke test' });
  await firstDelivery(owner, `endpointId=${id}`).finally(() => owner.delete(`/v1/webhook-endpoints/${id}`));
  return 'the receiver took a signed event';
}

async function bot({ owner }) {
  const { url } = await owner.post('/v1/telegram/codes');
  assert.ok(url, 'Telegram did not accept the token, or did not answer.');
  return `it is ${url.split('?')[0]}`;
}

async function card(stack) {
  const person = await newPerson(stack, 'approver');
  ask(
    `Open ${(await person.post('/v1/telegram/codes')).url} and press Start. Then press Reject on the card.`,
  );
  const isLinked = async () =>
    (await person.get('/v1/telegram')).links.some(({ personId }) => personId === person.id);
  await eventually(async () => assert.ok(await isLinked(), 'Nobody linked a chat.'), PATIENCE_MS);
  const asked = await (await newBuyer(stack, { envelope: null })).reach('awaiting_approval');
  await firstDelivery(person, 'channel=telegram');
  const { approvals } = await leave(stack, asked, 'awaiting_approval', 'rejected');
  assert.equal(approvals[0]?.personId, person.id, 'Nobody pressed a button.');
  return 'a card was sent, and its button was heard';
}

export const channelFlows = [
  { name: 'Mail', needs: ['SMTP_URL', 'MAIL_FROM', 'SMOKE_MAIL_TO'], run: mail },
  { name: 'Slack', needs: ['SMOKE_SLACK_URL'], run: slack },
  { name: 'Webhook', needs: ['SMOKE_WEBHOOK_URL'], run: webhook },
  { name: 'Telegram bot', needs: ['TELEGRAM_BOT_TOKEN'], run: bot },
  { name: 'Telegram card', needs: ['TELEGRAM_BOT_TOKEN'], interactive: true, run: card },
];
