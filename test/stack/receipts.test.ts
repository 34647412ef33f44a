import { base64 } from '@scure/base';
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { compactVerify, createLocalJWKSet } from 'jose';
import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import nacl from 'tweetnacl';
import { freePort } from '../../cli/operations/local/ports';
import { eventHash } from '../../domain/audit/log/checkpoint';
import { verifyConsistency, verifyInclusion } from '../../domain/audit/log/merkle';
import { readKeys, verifyReceipt } from '../../domain/audit/receipt/verify';
import { verifyAp2 } from '../../domain/authority/ap2/verify';
import { Refusal } from '../../domain/basics/refusal';
import { approve, CATALOG, newBuyer, newPerson, pay, until } from '../support/buyer';
import { runCli, tryCli } from '../support/cli';
import { eventually } from '../support/eventually';
import { Http } from '../support/http';
import { publishedKeys, receiptOf, saved, verified } from '../support/receipts';
import { useStack } from '../support/stack';

// Its own processes, because it changes their signing keys.
const stack = useStack({ sweeps: true, environment: {} });
const HOSTILE = `${CATALOG}EVIL,=1+1 <b>bold</b>,Inkwell,office,100,1000\n`;

let buyer, purchase, receipt;

// tweetnacl is slow in Jest's sandbox, so each distinct signature is really checked once and then remembered.
const verdicts = new Map();
const { verify } = nacl.sign.detached;
jest.spyOn(nacl.sign.detached, 'verify').mockImplementation((...parts) => {
  const key = parts.map((part) => base64.encode(part)).join();
  if (!verdicts.has(key)) verdicts.set(key, verify(...parts));
  return verdicts.get(key);
});

// A purchase with everything behind it: two approvals, an envelope, a payment and a partial refund.
beforeAll(async () => {
  const policy = { approvalAbovePaise: 15_000, secondApprovalAbovePaise: 15_000 };
  buyer = await newBuyer(stack, { catalog: HOSTILE, policy });
  purchase = await buyer.reach('awaiting_approval', { EVIL: 2 });
  await approve(stack.owner, purchase);
  await approve(await newPerson(stack, 'approver'), purchase);
  await pay(stack, await until(stack, purchase, 'awaiting_payment'));
  await until(stack, purchase, 'confirmed');
  await stack.owner.post(`/v1/purchases/${purchase.id}/refunds`, { amountPaise: 5_000 });
  await eventually(async () => expect((await buyer.envelope()).spentPaise).toBe(15_000));
  receipt = await receiptOf(stack, purchase);
});

describe('a receipt', () => {
  test('verifies offline, and the command names the check that fails', async () => {
    const keys = saved(stack, 'jwks.json', (await stack.cli(['keys', 'export'])).stdout);
    const file = join(stack.dataDir, 'receipt.json');
    await stack.cli(['receipt', purchase.id, '--out', file]);
    const good = await runCli(['verify', file, '--keys', keys]);
    expect(good).toMatchObject({ code: 0, stdout: expect.stringContaining('2 people approved') });
    expect(good.stdout).toContain('₹200 was paid, as the mandate allows, and ₹50 came back.');

    const withoutMandate = JSON.stringify({ ...receipt, mandate: null });
    const bad = await tryCli(['verify', '-', '--keys', keys], {}, withoutMandate);
    expect(bad).toMatchObject({ code: 1, stdout: expect.stringContaining('the mandate check failed') });
  });

  test('verifies for a purchase that is denied, waiting, or repriced after its approval', async () => {
    const strict = await newBuyer(stack, { policy: { maxBasketPaise: 10_000 }, envelope: null });
    const denied = await receiptOf(stack, await strict.reach('denied', { CHAIR: 1 }));
    expect(denied).toMatchObject({ mandate: null, envelope: null, approvals: [] });
    const asked = await strict.reach('awaiting_approval');
    const waiting = await receiptOf(stack, asked);
    await strict.setPrice('NOTE', 9_000);
    await approve(stack.owner, asked);
    await until(stack, asked, 'awaiting_payment');
    const repriced = await receiptOf(stack, asked);
    expect(repriced.events.map(({ type }) => type)).toContain('cart.outdated');
    for (const each of [denied, waiting, repriced]) expect((await verified(stack, each)).failed).toBeNull();
  });

  test('shows a missing first, middle or last event', async () => {
    const count = receipt.events.length;
    for (const place of [0, 5, count - 1]) {
      const [events, proofs] = [receipt.events.toSpliced(place, 1), receipt.proofs.toSpliced(place, 1)];
      const { checks } = await verified(stack, { ...receipt, events, proofs });
      expect(checks.find(({ outcome }) => outcome === 'failed')).toMatchObject({
        name: 'completeness',
        detail: `Event ${place + 1} of ${count} is missing.`,
      });
    }
  });

  test('fails when any value in it is changed, removed or added', async () => {
    const keys = readKeys(JSON.stringify(await publishedKeys(stack)));
    const parts = fc.constantFrom(...Object.keys(receipt), ...Array(8).fill('events'), 'proofs');
    const edits = fc.constantFrom('change', 'change', 'remove', 'add');
    const anywhere = fc.noBias(fc.nat());
    await fc.assert(
      fc.asyncProperty(fc.noBias(parts), anywhere, anywhere, edits, async (part, which, where, edit) => {
        // Lets idle connections close in good order.
        await setImmediate();
        const copy = JSON.parse(JSON.stringify(receipt));
        const places = placesIn(copy, part);
        const [holder, name] = places[which % places.length];
        if (edit === 'change') holder[name] = changed(holder[name], where);
        else if (Array.isArray(holder)) holder.splice(name, ...(edit === 'add' ? [0, holder[name]] : [1]));
        else if (edit === 'add') holder.extra = 1;
        else delete holder[name];
        try {
          return !verifyReceipt(JSON.stringify(copy), keys).valid;
        } catch (error) {
          return error instanceof Refusal;
        }
      }),
      { seed: 6962, numRuns: 200 },
    );
  });

  test('holds a mandate and an envelope that jose verifies', async () => {
    const keys = createLocalJWKSet(await publishedKeys(stack));
    const claimsOf = async (jws) =>
      JSON.parse(Buffer.from((await compactVerify(jws, keys)).payload).toString());
    expect(await claimsOf(receipt.mandate)).toMatchObject({ purchaseId: purchase.id, amountPaise: 20_000 });
    expect(await claimsOf(receipt.envelope)).toMatchObject({ envelopeId: buyer.envelopeId });
  });

  test('prints as a page in which a title stays text', async () => {
    const page = await buyer.agent.get(`/v1/purchases/${purchase.id}/receipt.html`);
    expect(page).toContain(`₹200 was paid to ${buyer.merchantId}.`);
    expect(page).toContain('=1+1 &lt;b&gt;bold');
  });

  test("is not shown to another agent, and the log never holds the address's text", async () => {
    const { token } = await stack.owner.post('/v1/agents', { name: 'Another' });
    for (const [path, status] of [
      [`/v1/purchases/${purchase.id}/receipt`, 404],
      ['/v1/log/dump', 403],
      ['/v1/exports/ledger', 403],
    ])
      expect((await stack.as(token).send('GET', path)).status).toBe(status);
    const { stdout: events } = await stack.cli(['export', 'events']);
    expect(events).toContain('address.added');
    expect(events).not.toMatch(/Test Street|Front desk|411001/);
  });
});

describe('the log', () => {
  const headOf = ({ size, root }) => ({ size, root: base64.decode(root) });
  const decoded = ({ hashes }) => hashes.map((hash) => base64.decode(hash));

  test('grows by itself, and proves inclusion and consistency', async () => {
    const old = await stack.owner.get('/v1/log/checkpoint');
    await stack.owner.post('/v1/agents', { name: 'Newer' });
    await eventually(async () => expect(await stack.sql('select from log_queue')).toEqual([]));
    const latest = await stack.owner.get('/v1/log/checkpoint');
    expect(latest.size).toBeGreaterThan(old.size);

    const growth = await stack.owner.get(`/v1/log/proofs/consistency?from=${old.size}&to=${latest.size}`);
    expect(verifyConsistency(headOf(old), headOf(latest), decoded(growth))).toBe(true);
    const [event] = receipt.events;
    const proof = await stack.owner.get(`/v1/log/proofs/inclusion?eventId=${event.id}&size=${old.size}`);
    expect(verifyInclusion(eventHash(event), proof.index, decoded(proof), headOf(old))).toBe(true);
    const beyond = await stack.owner.send('GET', '/v1/log/proofs/consistency?from=1&to=999999');
    expect(beyond.body.errors).toMatchObject([{ field: 'to' }]);
  });
});

describe('an export', () => {
  const rowsOf = async (query) =>
    parse(await stack.owner.get(`/v1/exports/ledger?${query}`), { columns: true, bom: true });

  test('adds up to the ledger, and keeps a formula as text', async () => {
    const rows = await rowsOf(`agentId=${buyer.agentId}`);
    expect(rows.map(({ kind }) => kind)).toEqual(['payment', 'refund']);
    const netPaise = rows.reduce((sum, row) => sum + (row.spentPaise - row.refundedPaise), 0);
    expect(netPaise).toBe((await buyer.envelope()).spentPaise);
    expect(rows[0].items).toBe("'=1+1 <b>bold</b> × 2");

    const { stdout } = await stack.cli(['export', '--json', '--merchant', buyer.merchantId]);
    const lines = stdout.trim().split('\n');
    expect(lines.map((line) => JSON.parse(line))).toMatchObject([
      { spentPaise: 20_000, items: '=1+1 <b>bold</b> × 2' },
      { refundedPaise: 5_000 },
    ]);
  });

  test('keeps to its dates and merchant', async () => {
    const [payment, refund] = await rowsOf(`agentId=${buyer.agentId}`);
    const day = new Date(payment.at).toLocaleDateString('en-CA', { timeZone: 'Asia/Kolkata' });
    expect(payment.atIst).toBe(new Date(payment.at).toLocaleString('sv-SE', { timeZone: 'Asia/Kolkata' }));
    expect(await rowsOf(`from=${day}&to=${day}`)).toContainEqual(payment);
    expect(await rowsOf(`from=${refund.at}`)).toEqual([refund]);
    expect(await rowsOf(`to=${refund.at}`)).toEqual([payment]);
    expect(await rowsOf('merchantId=nobody')).toEqual([]);
    const backwards = await stack.owner.send('GET', '/v1/exports/ledger?from=2026-02-02&to=2026-02-01');
    expect(backwards.body.errors).toMatchObject([{ field: 'to' }]);
  });
});

describe('keys', () => {
  test('rotate under running processes, and old receipts and purchases in flight keep verifying', async () => {
    const port = String(await freePort());
    await stack.startPart('api', { name: 'second', environment: { COUNTERSIGN_PORT: port } });
    const second = new Http(`http://127.0.0.1:${port}`, stack.owner.token);
    const oldKeys = await publishedKeys(stack);
    const inFlight = await buyer.reach('awaiting_payment');

    const { items } = await second.post('/v1/keys/rotate');
    expect(items.map(({ status }) => status)).toEqual(['retired', 'active']);
    await pay(stack, inFlight);
    await until(stack, inFlight, 'confirmed');
    const later = await (await newBuyer(stack, { merchantId: buyer.merchantId })).reach('awaiting_payment');
    const signed = await compactVerify(later.mandate, createLocalJWKSet(await publishedKeys(stack)));
    expect(signed.protectedHeader.kid).toBe(items[1].kid);

    const receipts = [receipt, await receiptOf(stack, inFlight), await receiptOf(stack, later)];
    for (const each of receipts) expect((await verified(stack, each)).failed).toBeNull();
    expect(verifyReceipt(JSON.stringify(receipts[2]), oldKeys.keys).failed).toBe('checkpoint');
    expect(await stack.cli(['audit', 'verify'])).toMatchObject({ code: 0 });
    await stack.stopPart('second');
  });

  test('revoked from a checkpoint, stand only for what the log held by then', async () => {
    const sizeNow = async (purchase) => Number((await receiptOf(stack, purchase)).checkpoint.split('\n')[1]);
    const own = await newBuyer(stack);
    const early = await own.reach('awaiting_payment');
    const [kept, from] = [await receiptOf(stack, early), await sizeNow(early)];
    const late = await own.reach('awaiting_payment');
    await sizeNow(late);
    const { kid } = (await stack.owner.get('/v1/keys')).items.at(-1);
    await expect(stack.owner.post('/v1/keys/revoke', { kid, from })).rejects.toThrow('key_active');
    await stack.owner.post('/v1/keys/rotate');
    await expect(stack.owner.post('/v1/keys/revoke', { kid, from: 1e9 })).rejects.toThrow(': 400 ');
    expect((await stack.cli(['keys', 'revoke', `--key=${kid}`, `--from=${from}`])).stdout).toContain(
      'revoked',
    );

    expect((await verified(stack, kept)).failed).toBe('checkpoint');
    expect((await verified(stack, await receiptOf(stack, early))).failed).toBeNull();
    expect((await verified(stack, await receiptOf(stack, late))).failed).toBe('envelope');
    await own.reach('denied');
    await stack.cli(['audit', 'verify', '--since', saved(stack, 'kept.txt', kept.checkpoint)]);
  });

  test('sign AP2 mandates that another JOSE library reads, and that hold only unchanged', async () => {
    const purchase = await (await newBuyer(stack)).reach('awaiting_payment', { NOTE: 2, PEN: 1 });
    const bundle = await stack.owner.get(`/v1/purchases/${purchase.id}/ap2`);
    expect((await stack.anonymous.get('/.well-known/ap2-jwks.json')).keys).toEqual([bundle.root_jwk]);
    const [jwt, content] = bundle.payment.chain.split('~');
    await compactVerify(jwt, createLocalJWKSet({ keys: [bundle.root_jwk] }));
    const [salt, payment] = JSON.parse(Buffer.from(content, 'base64url').toString());
    expect(payment).toMatchObject({ payee: { id: purchase.merchantId }, payment_amount: { amount: 21_999 } });
    expect((await stack.cli(['audit', 'ap2', saved(stack, 'ap2.json', bundle)])).stdout).toContain(
      'accepted',
    );

    const cheaper = Buffer.from(
      JSON.stringify([salt, { ...payment, payment_amount: { amount: 1, currency: 'INR' } }]),
    );
    const other = await (await newBuyer(stack)).reach('awaiting_payment');
    for (const change of [
      { payment: { ...bundle.payment, chain: `${jwt}~${cheaper.toString('base64url')}~` } },
      { payment: (await stack.owner.get(`/v1/purchases/${other.id}/ap2`)).payment },
      { merchant_jwk: bundle.root_jwk },
      { root_jwk: bundle.merchant_jwk },
      { now: bundle.now + 3_600 },
    ])
      expect(verifyAp2({ ...bundle, ...change }).verdict).toBe('rejected');
  });

  test('are never replaced when the private one is missing', async () => {
    const { items } = await stack.owner.get('/v1/keys');
    const file = join(stack.dataDir, 'keys', `${items.at(-1).kid}.pem`);
    renameSync(file, `${file}.lost`);
    const { code, stderr } = await tryCli(['migrate'], stack.environment);
    renameSync(`${file}.lost`, file);
    expect(code).toBe(1);
    expect(stderr).toContain(`${file} is missing`);
  });
});

/** Every value at or under `holder[name]` that holds no other, as the place it is kept in. */
function placesIn(holder, name) {
  const value = holder[name];
  const inner = value !== null && typeof value === 'object' ? Object.keys(value) : [];
  return inner.length === 0 ? [[holder, name]] : inner.flatMap((key) => placesIn(value, key));
}

function changed(value, where) {
  if (typeof value === 'number') return value + 1;
  if (typeof value !== 'string' || value === '') return 'changed';
  const at = where % value.length;
  return value.slice(0, at) + (value[at] === 'A' ? 'B' : 'A') + value.slice(at + 1);
}
