// Plays someone who can write to the database, and checks that the audit says what they did.
import { sql } from 'kysely';
import { Client } from 'pg';
import { nativeKeys, savedCheckpoint } from '../../cli/audit/log-dump';
import { dumpLog } from '../../db/audit/log/dump';
import { sequenceLog } from '../../db/audit/log/sequence';
import { issueReceipt } from '../../db/audit/receipt/receipts';
import { connectDb } from '../../db/basics/connect';
import { auditLog } from '../../domain/audit/inspection/audit';
import { eventHash } from '../../domain/audit/log/checkpoint';
import { Keyring, keysFolder } from '../../gateways/keyring';
import { approve, newBuyer, pay, until } from '../support/buyer';
import { receiptOf, saved, verified } from '../support/receipts';
import { useStack } from '../support/stack';

const stack = useStack();
const TABLES = ['audit_events', 'log_leaves', 'log_subtrees', 'log_checkpoints', 'approvals', 'holds'];
const NOTE = `insert into audit_events (type, actor, summary, data) values ('test.noted', 'system', 'A note.', '{}')`;

let db, keyring, buyer, purchase, approval, next, earlier, latest;

beforeAll(async () => {
  db = connectDb(stack.environment.DATABASE_URL);
  keyring = new Keyring(keysFolder(stack.dataDir), []);
  buyer = await newBuyer(stack, { policy: { approvalAbovePaise: 0 } });
  purchase = await buyer.reach('awaiting_approval');
  earlier = await stack.owner.get('/v1/log/checkpoint');
  await approve(stack.owner, purchase);
  await pay(stack, await until(stack, purchase, 'awaiting_payment'));
  await until(stack, purchase, 'confirmed');
  await stack.stopPart('worker');
  const { events } = await receiptOf(stack, purchase);
  const place = events.findIndex(({ type }) => type === 'approval.granted');
  [approval, next] = events.slice(place);
  latest = await stack.owner.get('/v1/log/checkpoint');
});
afterAll(() => db.destroy());

/** Tampers inside a transaction that is rolled back, and resolves to what `look` sees there. */
async function afterTampering(tamper, look) {
  const transaction = await db.startTransaction().execute();
  try {
    const unguard = TABLES.map((table) => `alter table ${table} disable trigger user;`).join('');
    await sql.raw(unguard).execute(transaction);
    await (typeof tamper === 'string' ? sql.raw(tamper).execute(transaction) : tamper(transaction));
    return await look(transaction);
  } finally {
    await transaction.rollback().execute();
  }
}

async function findingsIn(snapshot, since?) {
  const keys = nativeKeys(keyring.publicKeys);
  async function* lines() {
    for await (const batch of dumpLog(snapshot)) yield* batch;
  }
  return (await auditLog(lines(), keys, since ? savedCheckpoint(since.checkpoint, keys) : null, () => {}))
    .findings;
}

const firstFinding = async (tamper, since?) =>
  (await afterTampering(tamper, (snapshot) => findingsIn(snapshot, since)))[0];

/** The sequencer, inside the tampering transaction. */
const sequenceWithin = (transaction) =>
  sequenceLog(
    {
      selectFrom: (table) => transaction.selectFrom(table),
      transaction: () => ({ execute: (work) => work(transaction) }),
    },
    keyring,
  );

const edit = () => `update audit_events set actor = 'someone' where id = ${approval.id};`;
const remove = () => `delete from audit_events where id = ${approval.id};`;

test('an untouched log passes', async () => {
  expect(await firstFinding('select', earlier)).toBeUndefined();
});

test('an edited, removed, inserted or reordered event is named', async () => {
  const named = (kind) => ({ kind, eventId: approval.id });
  expect(await firstFinding(edit())).toMatchObject(named('edited'));
  expect(await firstFinding(remove())).toMatchObject(named('removed'));
  expect(
    await firstFinding(`${remove()} delete from log_leaves where event_id = ${approval.id}`),
  ).toMatchObject({
    kind: 'removed',
    detail: expect.stringContaining(`just before event ${next.id}`),
  });
  expect(await firstFinding(NOTE)).toMatchObject({ kind: 'inserted', eventId: expect.any(Number) });
  const appended = `
    insert into audit_events (type, actor, purchase_id, number, summary, data)
    select 'fit.accepted', 'someone', id, event_count + 1, 'Forged.', '{}' from purchases;
    insert into log_queue select max(id) from audit_events`;
  expect(await firstFinding(appended)).toMatchObject({ kind: 'inserted', eventId: expect.any(Number) });

  const swap = (table, column, key) => `
    create temporary table before on commit drop as select * from ${table} where ${key} in (${approval.id}, ${next.id});
    update ${table} set ${column} = ${column} + 1000000 where ${key} in (${approval.id}, ${next.id});
    update ${table} set ${column} = (select ${column} from before where before.${key} <> ${table}.${key})
      where ${key} in (${approval.id}, ${next.id})`;
  expect(await firstFinding(swap('audit_events', 'number', 'id'))).toMatchObject(named('reordered'));
  expect(await firstFinding(swap('log_leaves', 'position', 'event_id'))).toMatchObject({
    kind: 'reordered',
    eventId: next.id,
  });
});

test('an event edited together with its leaf does not give the signed root', async () => {
  const finding = await firstFinding(async (transaction) => {
    await sql.raw(edit()).execute(transaction);
    const hash = Buffer.from(eventHash({ ...approval, actor: 'someone' }));
    await transaction.updateTable('logLeaves').set({ hash }).where('eventId', '=', approval.id).execute();
  });
  expect(finding.kind).toBe('rewritten');
});

test('a saved checkpoint exposes a log that was cut short, or edited and signed afresh', async () => {
  const rollBack = `
    delete from log_checkpoints where size > ${earlier.size};
    delete from log_subtrees where (position + 1) * 2 ^ level > ${earlier.size};
    with cut as (delete from log_leaves where position >= ${earlier.size} returning event_id)
    insert into log_queue select * from cut;`;
  expect(await firstFinding(rollBack, latest)).toMatchObject({ kind: 'truncated' });

  const rewrite = async (transaction) => {
    await sql.raw(rollBack + edit()).execute(transaction);
    await sequenceWithin(transaction);
  };
  expect(await firstFinding(rewrite)).toBeUndefined();
  expect(await firstFinding(rewrite, latest)).toMatchObject({ kind: 'rewritten' });
});

test('states, holds, approvals and envelope balances must agree with the log', async () => {
  for (const [tamper, subject] of [
    ['update envelopes set spent_paise = 0', buyer.envelopeId],
    [`update holds set status = 'released'`, purchase.id],
    ['delete from approvals', purchase.id],
    [`update purchases set state = 'refunded'`, purchase.id],
  ])
    expect(await firstFinding(tamper)).toMatchObject({
      kind: 'books',
      detail: expect.stringContaining(subject),
    });
});

test('a receipt made from tampered rows fails, and a tampered tree is never signed afresh', async () => {
  const failedCheck = async (tamper) =>
    (await verified(stack, await afterTampering(tamper, (on) => issueReceipt(on, keyring, purchase.id))))
      .failed;
  expect(await failedCheck(remove())).toBe('completeness');
  expect(await failedCheck(edit())).toBe('inclusion');
  expect(await failedCheck(`update purchases set state = 'refunded'`)).toBe('completeness');

  const damage = `update log_subtrees set hash = sha256('x'); ${NOTE}; insert into log_queue select max(id) from audit_events`;
  await expect(afterTampering(damage, sequenceWithin)).rejects.toMatchObject({ code: 'log_damaged' });
});

test('several sequencers at once skip nothing, not even an event that commits late', async () => {
  const slow = new Client({ connectionString: stack.environment.DATABASE_URL });
  await slow.connect();
  await slow.query('begin');
  const [{ id: lateId }] = (await slow.query(`${NOTE} returning id`)).rows;
  await Promise.all(
    Array.from({ length: 20 }, async (_, turn) => {
      await stack.sql(NOTE);
      await (turn % 2 ? sequenceLog(db, keyring) : stack.owner.get('/v1/log/checkpoint'));
    }),
  );
  await slow.query('commit');
  await slow.end();

  const proof = await stack.owner.get(`/v1/log/proofs/inclusion?eventId=${lateId}`);
  expect(proof).toMatchObject({ index: latest.size + 20, size: latest.size + 21 });
  expect(await firstFinding('select', latest)).toBeUndefined();
});

test('the command verifies, saves its checkpoint, and fails once the log is edited', async () => {
  const file = saved(stack, 'checkpoint.txt', (await stack.cli(['audit', 'checkpoint'])).stdout);
  const good = await stack.cli(['audit', 'verify', '--since', file, '--save', file]);
  expect(good).toMatchObject({ code: 0, stderr: expect.stringMatching(/Read \d+ of \d+ events/) });

  await expect(stack.sql(edit())).rejects.toThrow('audit_events refuses this UPDATE');
  await stack.sql(`alter table audit_events disable trigger append_only; ${edit()}`);
  const bad = await stack.tryCli(['audit', 'verify', '--since', file]);
  expect(bad).toMatchObject({
    code: 1,
    stdout: expect.stringContaining(`Event ${approval.id} (approval.granted`),
  });
});
