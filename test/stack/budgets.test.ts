// Calendar budgets in the ledger alone, on a database whose clock the tests set.
import { sql } from 'kysely';
import { readEnvelope } from '../../db/authority/envelope-views';
import { createEnvelope, extendEnvelope } from '../../db/authority/envelopes';
import { captureHold, creditHold, releaseHold } from '../../db/authority/holds';
import { createAgent } from '../../db/authority/new-agent';
import { setPolicy } from '../../db/authority/policies';
import { connectDb } from '../../db/basics/connect';
import { createTeam } from '../../db/people/teams';
import { answerApproval } from '../../db/purchases/answers';
import { authorize } from '../../db/purchases/authorize';
import { changePurchase } from '../../db/purchases/change';
import { NO_LIMITS } from '../support/buyer';
import { openLedger } from '../support/ledger';

const FEBRUARY = '2040-02-01T00:00:00+05:30';
const JANUARY = '2040-01-31T23:59:59.999+05:30';

let ledger, db;
beforeAll(async () => {
  ledger = await openLedger();
  // Found before Postgres's own, by connections that are opened from now on.
  await sql`
    create table clock as select now() as before, now() as after, 0 as holds;
    create function public.statement_timestamp() returns timestamptz language sql stable
      as 'select case when (select count(*) from holds) < holds then before else after end from clock';
    alter role current_user set search_path = public, pg_catalog`.execute(ledger.db);
  db = connectDb(ledger.url, 0);
});
afterAll(() => Promise.all([ledger.db.destroy(), db.destroy()]));

/** It is `before` until that many more holds are placed, and then `after`. */
const setClock = (before, after = before, holds = 0) =>
  sql`update clock set before = ${before}, after = ${after}, holds = (select count(*) from holds) + ${holds}`.execute(
    db,
  );

async function newTeam(terms, agents = 1) {
  const { owner, keyring } = ledger;
  const agentIds = [];
  while (agentIds.length < agents) {
    const { id } = await createAgent(db, owner.id, `Agent ${Math.random()}`);
    await setPolicy(db, owner.id, id, NO_LIMITS);
    agentIds.push(id);
  }
  const { id: teamId } = await createTeam(db, owner.id, { name: 'Team', agentIds });
  const grant = (more) =>
    createEnvelope(db, keyring, owner.id, { expiresAt: '2099-01-01T00:00:00Z', ...more });
  const { id } = await grant({ teamId, renews: 'monthly', ...terms });
  return {
    id,
    teamId,
    agentIds,
    grant,
    balance: () => readEnvelope(db, owner, id),
    async buy(paise) {
      const [purchaseId] = await ledger.newPurchases(agentIds[0], 1, paise, { teamId });
      return { purchaseId, ...(await authorize(db, keyring, purchaseId)) };
    },
  };
}

async function approve({ purchaseId }) {
  const { hash } = await db
    .selectFrom('carts')
    .select('hash')
    .where('purchaseId', '=', purchaseId)
    .executeTakeFirst();
  await answerApproval(db, ledger.owner, purchaseId, { approve: true, cartHash: hash });
  return authorize(db, ledger.keyring, purchaseId);
}

test.each([
  [false, 'awaiting_approval'],
  [true, 'denied'],
])(
  "50 purchases race across a month's end, and never pass the budget (hard: %s)",
  async (hard, otherwise) => {
    await setClock(JANUARY, FEBRUARY, 7);
    const { id, teamId, agentIds } = await newTeam({ limitPaise: 70_000, hard }, 10);
    const ids = (
      await Promise.all(agentIds.map((agentId) => ledger.newPurchases(agentId, 5, 10_000, { teamId })))
    ).flat();
    const second = connectDb(ledger.url, 0);
    const outcomes = await Promise.all(
      ids.map((purchaseId, index) => authorize(index % 2 ? db : second, ledger.keyring, purchaseId)),
    ).finally(() => second.destroy());

    expect(outcomes.filter(({ state }) => state === otherwise)).toHaveLength(36);
    const { rows } = await sql`select sum(amount_paise)::int as paise from holds where envelope_id = ${id}
    group by placed_at >= ${FEBRUARY}`.execute(db);
    expect(rows).toEqual([{ paise: 70_000 }, { paise: 70_000 }]);
  },
);

test('a hold and its refund belong to the period of the hold, and 80% is said once a period', async () => {
  await setClock(JANUARY);
  const { id, buy, balance } = await newTeam({ limitPaise: 100_000 });
  const change = ({ purchaseId }, act) => changePurchase(db, purchaseId, 'system', act);
  const warnings = async () =>
    (
      await sql`select from audit_events where type = 'envelope.running_low' and data ->> 'envelopeId' = ${id}`.execute(
        db,
      )
    ).rows.length;
  const late = await buy(79_900);
  expect(await warnings()).toBe(0);
  await change(await buy(100), releaseHold);
  expect(await warnings()).toBe(1);
  await change(await buy(100), releaseHold);
  expect(await warnings()).toBe(1);

  await setClock(FEBRUARY);
  await buy(90_000);
  await change(late, captureHold);
  await sql`
    with o as (insert into payment_orders (id, purchase_id, amount_paise) values ('o', ${late.purchaseId}, 1)),
    p as (insert into payments (id, order_id, purchase_id, amount_paise, status) values ('p', 'o', ${late.purchaseId}, 1, 'captured'))
    insert into refunds (id, purchase_id, payment_id, amount_paise, kind, status, requested_by)
    values ('r', ${late.purchaseId}, 'p', 9900, 'requested', 'processed', '')`.execute(db);
  await change(late, (locked) => creditHold(locked, 'r', 9_900));
  expect(await balance()).toMatchObject({
    heldPaise: 90_000,
    spentPaise: 0,
    renewsAt: '2040-02-29T18:30:00.000Z',
  });
  expect(await warnings()).toBe(2);
  await setClock(JANUARY);
  expect(await balance()).toMatchObject({ heldPaise: 0, spentPaise: 70_000 });
});

test('an approval passes a budget, but not a hard limit, which counts what narrower envelopes paid for', async () => {
  await setClock(FEBRUARY);
  const { id, buy, balance, grant, agentIds } = await newTeam({ limitPaise: 100_000 });
  await grant({ agentId: agentIds[0], limitPaise: 30_000 });
  await buy(30_000);
  expect((await approve(await buy(150_000))).state).toBe('ordering');
  expect((await balance()).remainingPaise).toBe(100_000);

  const waiting = await buy(100_100);
  await extendEnvelope(db, ledger.keyring, ledger.owner.id, id, { limitPaise: 200_000, hard: true });
  expect(await approve(waiting)).toMatchObject({ state: 'denied', code: 'hard_limit_exceeded' });
  expect([(await buy(20_000)).state, (await buy(100)).state]).toEqual(['ordering', 'denied']);
});

test('an envelope whose terms were widened in the database authorizes nothing', async () => {
  for (const edit of [sql`hard = false`, sql`renews = 'monthly'`, sql`merchant_id = null`]) {
    const { id, buy } = await newTeam({
      limitPaise: 100_000,
      hard: true,
      renews: null,
      merchantId: 'paperkite',
    });
    await sql`update envelopes set ${edit} where id = ${id}`.execute(db);
    expect((await buy(100)).code).toBe('envelope_tampered');
  }
});

test.each([
  ['quarterly', '2040-03-31T18:29:59Z', '2039-12-31T18:30', '2040-03-31T18:30'],
  ['yearly', '2040-03-31T18:29:59Z', '2039-03-31T18:30', '2040-03-31T18:30'],
  ['yearly', '2040-03-31T18:30:00Z', '2040-03-31T18:30', '2041-03-31T18:30'],
])('the %s period around %s, in India', async (renews, at, ...bounds) => {
  const { rows } =
    await sql`select lower(period), upper(period) from envelope_period(${renews}, ${at}) as period`.execute(
      db,
    );
  expect(Object.values(rows[0]).map((bound: Date) => bound.toISOString().slice(0, 16))).toEqual(bounds);
});
