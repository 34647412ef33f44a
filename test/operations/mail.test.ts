// Mail, read back from a real server. It needs `mailpit` on PATH.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { freePort } from '../../cli/operations/local/ports';
import { connectDb } from '../../db/basics/connect';
import { tell } from '../../db/basics/tell';
import { approve, newBuyer, newPerson, pay, until } from '../support/buyer';
import { eventually } from '../support/eventually';
import { Http } from '../support/http';
import { newGstBuyer, readTally, TODAY } from '../support/orders';
import { BY_PAYOUT, decide, payableOf, payoutsFor, untilPayable } from '../support/payables';
import { useStack } from '../support/stack';
import { sweepNow } from '../support/temporal';

const isSkipped = !process.env.CI && spawnSync('mailpit', ['--help']).error;
if (isSkipped) process.stderr.write('!!! SKIPPED, BECAUSE MAILPIT IS NOT ON PATH: mail\n');

(isSkipped ? describe.skip : describe)('mail', () => {
  const environment = {
    SMTP_URL: '',
    MAIL_FROM: 'Buying <buying@example.com>',
    COUNTERSIGN_DIGEST_PAUSE: '1s',
  };
  let [smtpPort, httpPort, server, mailpit] = [];
  beforeAll(async () => {
    [smtpPort, httpPort] = [await freePort(), await freePort()];
    environment.SMTP_URL = `smtp://127.0.0.1:${smtpPort}`;
    mailpit = new Http(`http://127.0.0.1:${httpPort}/api/v1`);
  });
  const stack = useStack({ environment });
  beforeAll(startServer);
  afterAll(stopServer);

  async function startServer() {
    const addresses = ['--smtp', `127.0.0.1:${smtpPort}`, '--listen', `127.0.0.1:${httpPort}`];
    const flags = [
      '--disable-version-check',
      '--smtp-disable-rdns',
      '--database',
      join(stack.dataDir, 'mail.db'),
    ];
    server = spawn('mailpit', [...addresses, ...flags], { stdio: 'ignore' });
    await eventually(() => mailpit.get('/messages'));
  }
  async function stopServer() {
    server.kill();
    await once(server, 'exit');
  }

  const mailTo = async (address, subject = '') =>
    (await mailpit.get('/messages?limit=200')).messages.filter(
      ({ To, Subject }) => To[0].Address === address && Subject.includes(subject),
    );
  const read = (address, subject) =>
    eventually(async () => mailpit.get(`/message/${(await mailTo(address, subject))[0].ID}`));
  const fromBrowser = (path, body) =>
    stack.anonymous.send('POST', `/v1/session${path}`, body, { origin: stack.url });
  const secretIn = ({ Text }) => /\/invitation#(\S+)/.exec(Text)[1];

  test('10 reams are ordered by mail, 8 come, and ₹2,360 is paid for the corrected invoice', async () => {
    const buyer = await newGstBuyer(stack, {
      email: 'paper@example.com',
      payment: BY_PAYOUT,
      payOn: 'match',
    });
    const purchase = await buyer.reach('confirmed', { REAM: 10 });
    await sweepNow(stack);
    const {
      ID,
      Text,
      Attachments: [file],
    } = await read('paper@example.com', `Purchase order ${purchase.order.number}`);
    expect(Text).toContain('10 × A4 Paper Ream');
    expect(await mailpit.get(`/message/${ID}/part/${file.PartID}`)).toMatch(/^%PDF-/);
    expect(await (await fetch(Text.match(/http\S+/)[0])).text()).toContain('₹2,950');

    const run = async (...args) => JSON.stringify(await stack.cli(args));
    const invoice = (number, count) =>
      run(
        'purchases',
        'invoice',
        purchase.id,
        '--number',
        number,
        '--date',
        TODAY,
        '--total',
        String(count * 295),
        '--line',
        `REAM=${count}@250`,
      );
    await run('purchases', 'order', purchase.id, '--check');
    expect(await run('purchases', 'receive', purchase.id, 'REAM=8', '--final')).toContain('Received');
    expect(await invoice('A-1', 10)).toContain('it bills 10, and 8 of 10 are here');
    expect(await invoice('A-2', 8)).toContain('Matched');
    expect(await run('books', 'month')).toContain('Not paid: 1, for ₹2,360');
    const payable = await payableOf(stack, purchase);
    await decide(stack.owner, payable, 'release');
    await untilPayable(stack, payable, { state: 'paid' });
    expect(await payoutsFor(stack, payable)).toMatchObject([{ amount: 236_000 }]);

    await run('books', 'settings', '--purchases-ledger', 'Stationery');
    const out = join(stack.dataDir, 'tally.xml');
    await run('books', 'export', '--format', 'tally', '--out', out);
    expect(readTally(readFileSync(out, 'utf8')).ledgers).toMatchObject({
      Stationery: 200_000,
      Bank: -236_000,
    });
    expect(await mailTo('paper@example.com')).toHaveLength(1);
  });

  test('an approval, a thing to pay and an outcome arrive, and the link changes nothing', async () => {
    const buyer = await newBuyer(stack, { envelope: null });
    const approver = await newPerson(stack, 'approver', { email: 'approver@example.com' });
    const requester = await newPerson(stack, 'requester', {
      email: 'asker@example.com',
      agentIds: [buyer.agentId],
    });
    const body = buyer.body(
      { NOTE: 2 },
      { agentId: buyer.agentId, note: 'Urgent\r\nBcc: thief@example.com' },
    );
    const asked = await until(stack, await requester.post('/v1/purchases', body), 'awaiting_approval');

    const mail = await read('approver@example.com', 'Approval needed · ₹200');
    expect(mail).toMatchObject({ From: { Address: 'buying@example.com' }, Bcc: [], HTML: '' });
    expect(mail.Text).toContain('2 × Ruled Notebook: ₹200');
    const [link] = mail.Text.match(/http\S+/g);
    expect([link, (await fetch(link)).status]).toEqual([`${stack.url}/purchases/${asked.id}`, 200]);
    expect((await stack.owner.get(`/v1/purchases/${asked.id}`)).approvals).toEqual([]);

    await approve(approver, asked);
    const payable = await until(stack, asked, 'awaiting_payment');
    expect((await read('asker@example.com', 'Ready to pay')).Text).toContain(payable.payment.url);
    await pay(stack, payable);
    await read('asker@example.com', 'Ordered');
    expect(await mailTo('approver@example.com')).toHaveLength(1);
    expect((await stack.owner.get('/v1/mailbox')).items).toEqual([]);
    await stack.owner.patch(`/v1/people/${approver.id}`, { enabled: false });
  });

  test('a burst of twelve approvals takes few mails, which link to every one', async () => {
    const buyer = await newBuyer(stack, { envelope: null });
    await newPerson(stack, 'approver', { email: 'busy@example.com' });
    const purchases = await Promise.all(Array.from({ length: 12 }, () => buyer.start()));
    const mails = await eventually(async () => {
      const found = await Promise.all(
        (await mailTo('busy@example.com')).map(({ ID }) => mailpit.get(`/message/${ID}`)),
      );
      const linked = found.flatMap(({ Text }) => Text.match(/pur_\w+/g));
      expect(linked.sort()).toEqual(purchases.map(({ id }) => id).sort());
      return found;
    });
    expect(mails.map(({ Subject }) => Subject)).toContainEqual(expect.stringMatching(/^\d+ notices/));
  });

  test('an invitation and a reset each work once, and no link is stored', async () => {
    const email = 'new@example.com';
    const person = await newPerson(stack, 'auditor');
    const shown = await stack.owner.post(`/v1/people/${person.id}/invitation`, { email });
    const invitation = secretIn(await read(email, 'Set your'));
    const accept = async (secret, password) =>
      (await fromBrowser('/invitation', { invitation: secret, password })).status;
    expect(await accept(invitation, 'the first password')).toBe(200);
    for (const spent of [invitation, new URL(shown.url).hash.slice(1)])
      expect(await accept(spent, 'another password')).toBe(401);

    const replies = [];
    for (const asked of ['nobody@example.com', email, email, email, email, email])
      replies.push((await fromBrowser('/reset', { email: asked })).body);
    expect(replies).toEqual(replies.map(() => ({ sendsMail: true })));
    await eventually(async () => expect(await mailTo(email, 'Reset')).toHaveLength(3));
    expect(await stack.sql(`select id from notices where content ->> 'title' like 'Reset%'`)).toHaveLength(3);
    const [newest, older] = await Promise.all(
      (await mailTo(email, 'Reset')).map(async ({ ID }) => secretIn(await mailpit.get(`/message/${ID}`))),
    );
    expect((await fromBrowser('', { email, password: 'the first password' })).status).toBe(200);
    const stored = await stack.sql(
      `select t::text from notices t union all select t::text from password_links t`,
    );
    expect(JSON.stringify([stored, stack.logs])).not.toContain('cs_invitation');

    expect([await accept(newest, 'the second password'), await accept(older, 'a third password')]).toEqual([
      200, 401,
    ]);
    expect((await fromBrowser('', { email, password: 'the second password' })).status).toBe(200);
    expect(await mailTo('nobody@example.com')).toEqual([]);
  });

  test("a merchant's mail outlasts a server that is down and a worker that dies, and comes once", async () => {
    await stack.owner.post('/v1/merchants', {
      id: 'rao',
      name: 'Rao',
      kind: 'payee',
      email: 'rao@example.com',
    });
    await stopServer();
    const db = connectDb(stack.environment.DATABASE_URL);
    const attachment = { filename: 'order.txt', contentType: 'text/plain', bytes: Buffer.from('2 × pens') };
    await tell(db, { merchantId: 'rao' }, { title: 'Our order', lines: ['It is attached.'], attachment });
    await db.destroy();
    await eventually(async () =>
      expect((await stack.owner.get('/v1/notices?status=waiting')).items).toMatchObject([
        { recipient: 'Rao', detail: expect.stringContaining('No session') },
      ]),
    );
    await stack.without('worker', startServer);

    const { ID, Attachments } = await read('rao@example.com', 'Our order');
    expect(await mailpit.get(`/message/${ID}/part/${Attachments[0].PartID}`)).toBe('2 × pens');
    expect(await mailTo('rao@example.com')).toHaveLength(1);
  });
});
