// One contract, for every implementation of the Channel port.
import { Webhook } from 'standardwebhooks';
import { emailChannel } from '../../gateways/channels/email';
import { slackChannel } from '../../gateways/channels/slack';
import { telegramChannel } from '../../gateways/channels/telegram';
import { newWebhookSecret, webhookChannel } from '../../gateways/channels/webhook';
import { Outbound } from '../../gateways/outbound';
import { connectTelegram } from '../../gateways/telegram';
import { BOT_TOKEN, BotApi } from '../support/bot-api';
import { Receiver } from '../support/receiver';
import { SmtpServer } from '../support/smtp';

const MESSAGE = {
  id: 'ntc_1',
  title: 'Approval needed',
  lines: ['1 x <!channel> *pens* & ink', 'https://buying.example/purchases/pur_1'],
  event: { type: 'purchase.confirmed', data: { summary: 'Approval needed', purchaseId: 'pur_1' } },
};

async function overHttp(channelOf) {
  const server = await new Receiver().start();
  return {
    server,
    channel: channelOf(new Outbound(['127.0.0.1'])),
    to: { address: `${server.url}/a-secret-path`, secret: newWebhookSecret() },
    arrived: () => server.accepted('/a-secret-path').map(({ raw }) => raw),
    fail: (fault) => (server.answer = () => ({ busy: 503, gone: 410, reset: 'reset' })[fault]),
  };
}

const RIGS = {
  webhook: () => overHttp(webhookChannel),
  slack: () => overHttp(slackChannel),
  async email() {
    const server = await new SmtpServer().start();
    const replies = { busy: '451 try later', gone: '550 no a-secret-name@example.com', reset: 'reset' };
    return {
      server,
      channel: await emailChannel(server.url, 'Countersign <buying@example.com>'),
      to: { address: 'a-secret-name@example.com' },
      arrived: () => server.mails,
      fail: (fault) => (server.fault = replies[fault]),
    };
  },
  async telegram() {
    const server = new BotApi();
    await server.start();
    const faults = {
      busy: {
        error: { error_code: 429, description: 'Too Many Requests', parameters: { retry_after: 600 } },
      },
      gone: { error: { error_code: 403, description: 'Forbidden: bot was blocked by the user' } },
      reset: { reset: true },
    };
    return {
      server,
      channel: telegramChannel(
        await connectTelegram({ TELEGRAM_BOT_TOKEN: BOT_TOKEN, TELEGRAM_API_ROOT: server.url }),
      ),
      to: { address: '7' },
      arrived: () => server.messages.map(({ text }) => text),
      fail: (fault) => server.failNext(7, faults[fault]),
    };
  },
};

let rig;
const deliver = (to = rig.to) => rig.channel.deliver(to, MESSAGE);
afterEach(() => rig.server.stop());

describe.each(Object.keys(RIGS))('%s', (name) => {
  beforeEach(async () => (rig = await RIGS[name]()));

  test('says done for a message that arrived, once', async () => {
    expect(await deliver()).toMatchObject({ outcome: 'done' });
    expect(rig.arrived()).toEqual([expect.stringMatching(/Approval needed.*pur_1/s)]);
  });

  test.each([
    ['busy', 'refused', false],
    ['gone', 'refused', true],
    ['reset', 'unknown', false],
  ])('a receiver that is %s gives %s, with no retry and no secret', async (fault, outcome, isFinal) => {
    rig.fail(fault);
    const delivery = await deliver();
    expect([delivery.outcome, delivery.isFinal ?? false]).toEqual([outcome, isFinal]);
    expect(delivery.detail).not.toMatch(/a-secret|a-token/);
    expect(rig.arrived()).toEqual([]);
  });

  test('says refused, for now, when nothing listens', async () => {
    rig.server.stop();
    const { outcome, isFinal = false } = await deliver();
    expect([outcome, isFinal]).toEqual(['refused', false]);
  });
});

test("one chat's 429 holds up no other", async () => {
  rig = await RIGS.telegram();
  rig.fail('busy');
  expect((await deliver()).retryAfterMs).toBeGreaterThan(500_000);
  expect(await deliver({ address: '8' })).toMatchObject({ outcome: 'done' });
  expect(await deliver()).toMatchObject({ outcome: 'refused' });
  expect(rig.server.calls.map((call) => call.chat_id)).toEqual([7, 8]);
});

test("Slack gets a seller's words as text", async () => {
  rig = await RIGS.slack();
  await deliver();
  expect(rig.server.posts[0].body).toMatchObject({
    mrkdwn: false,
    text: expect.stringContaining('1 x &lt;!channel&gt; *pens* &amp; ink'),
  });
});

test('a webhook verifies by the Standard Webhooks library, and goes only where the guard allows', async () => {
  rig = await RIGS.webhook();
  await deliver();
  const [{ raw, headers }] = rig.server.posts;
  expect(new Webhook(rig.to.secret).verify(raw, headers)).toEqual(MESSAGE.event);
  expect(await webhookChannel(new Outbound([])).deliver(rig.to, MESSAGE)).toMatchObject({
    outcome: 'refused',
  });
  expect(rig.server.posts).toHaveLength(1);
});
