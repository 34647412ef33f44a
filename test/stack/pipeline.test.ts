// Statements that travel with the next one must act as if each had been sent and awaited.
import { sql } from 'kysely';
import { randomBytes } from 'node:crypto';
import { PassThrough } from 'node:stream';
import { ensureDatabase } from '../../cli/operations/local/databases';
import { DEFERRED, pipelined } from '../../db/basics/pipeline';
import { connectPostgres } from '../../db/basics/postgres';
import { defer, prepare } from '../../db/basics/prepared';
import { eventually } from '../support/eventually';

const insert = defer((name, paise) => sql`insert into purses values (${name}, ${paise})`);
const lock = defer((name) => sql`select from purses where name = ${name} for update`);
const read = prepare((name) => sql`select paise from purses where name = ${name}`);

// `db` has one connection, so whatever a transaction leaves behind meets the next.
let connectionString, db, other;
beforeAll(async () => {
  const name = `pipeline_${randomBytes(4).toString('hex')}`;
  connectionString = await ensureDatabase(process.env.TEST_POSTGRES_URL, name, 'password');
  [db, other] = [connectPostgres({ connectionString, max: 1 }), connectPostgres({ connectionString })];
  await sql`create table purses (name text primary key, paise integer check (paise >= 0))`.execute(db);
});
afterAll(() => Promise.all([db.destroy(), other.destroy()]));

const inTransaction = (work) => db.transaction().execute(work);

test('a deferred write is seen by the next read, and by others only after the commit', async () => {
  await inTransaction(async (transaction) => {
    await insert(transaction, 'first', 1);
    expect(await read(transaction, 'first')).toEqual([{ paise: 1 }]);
    expect(await read(other, 'first')).toEqual([]);
    await insert(transaction, 'last', 2);
  });
  expect([await read(other, 'first'), await read(other, 'last')]).toEqual([[{ paise: 1 }], [{ paise: 2 }]]);
});

test('one that fails with the commit behind it fails the transaction, with its own error', async () => {
  const neverPrepared = defer((name) => sql`insert into purses values (${name}, 3)`);
  const failing = inTransaction(async (transaction) => {
    await insert(transaction, 'before', 1);
    await insert(transaction, 'overdrawn', -1);
    await neverPrepared(transaction, 'after');
  });
  await expect(failing).rejects.toMatchObject({ constraint: 'purses_paise_check' });
  expect([await read(db, 'before'), await read(db, 'after')]).toEqual([[], []]);

  await inTransaction((transaction) => neverPrepared(transaction, 'after'));
  expect(await read(other, 'after')).toEqual([{ paise: 3 }]);
});

test('a transaction that throws leaves nothing waiting for the next', async () => {
  const refused = inTransaction(async (transaction) => {
    await insert(transaction, 'refused', 1);
    throw new Error('No.');
  });
  await expect(refused).rejects.toThrow('No.');
  expect(await inTransaction((transaction) => read(transaction, 'refused'))).toEqual([]);
});

test('outside a transaction nothing waits', async () => {
  await insert(db, 'at once', 4);
  expect(await read(other, 'at once')).toEqual([{ paise: 4 }]);
  await expect(insert(db, 'at once', 4)).rejects.toMatchObject({ constraint: 'purses_pkey' });
});

test('the read behind a deferred lock sees what was committed while it waited', async () => {
  await insert(db, 'shared', 10);
  const holder = await other.startTransaction().execute();
  await sql`update purses set paise = 0 where name = 'shared'`.execute(holder);
  const reading = inTransaction(async (transaction) => {
    await lock(transaction, 'shared');
    return read(transaction, 'shared');
  });
  const blocked = sql`select from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'`;
  await eventually(async () => expect((await blocked.execute(other)).rows).toHaveLength(1));
  await holder.commit().execute();
  expect(await reading).toEqual([{ paise: 0 }]);
});

test('statements that travel together each have the whole time limit', async () => {
  const limited = connectPostgres({ connectionString }, { statementTimeoutMs: 2_000 });
  const pause = defer(() => sql`select pg_sleep(0.5)`);
  await limited.transaction().execute(async (transaction) => {
    for (let count = 0; count < 9; count++) await pause(transaction);
    await insert(transaction, 'slow', 5);
  });
  await limited.destroy();
  expect(await read(db, 'slow')).toEqual([{ paise: 5 }]);
});

/** The statements of each trip to a server that refuses `refused`. */
async function tripsOf(statements, refused = undefined) {
  const trips = [[]];
  const query = pipelined(new PassThrough(), async (text) => {
    trips.at(-1).push(text);
    await new Promise(setImmediate);
    if (trips.at(-1).length > 0) trips.push([]);
    if (text === refused) throw new Error('Cancelled.');
  });
  try {
    for (const text of statements) await query(text, []);
  } catch {
    await query('rollback', []);
  }
  return trips.slice(0, -1);
}

test('lock, write and commit take two trips', async () => {
  const write = `${DEFERRED} update`;
  expect(await tripsOf(['begin', 'select', write, 'commit'])).toEqual([
    ['begin', 'select'],
    [write, 'commit'],
  ]);
});

test.each(['update', `${DEFERRED} update`])(
  '"%s" is never sent behind a begin that failed',
  async (write) => {
    expect(await tripsOf(['begin', write, 'select', 'commit'], 'begin')).toEqual([['begin'], ['rollback']]);
  },
);
