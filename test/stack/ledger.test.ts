import fc from 'fast-check';
import { sql } from 'kysely';
import { ofAgent, spending, usedWithin } from '../../db/authority/usage';
import { connectDb } from '../../db/basics/connect';
import { authorize } from '../../db/purchases/authorize';
import { PERIOD_MS, PERIODS } from '../../domain/authority/policy/periods';
import { HOUR_MS } from '../../domain/basics/duration';
import { NO_LIMITS } from '../support/buyer';
import { openLedger } from '../support/ledger';

let ledger;
beforeAll(async () => (ledger = await openLedger()));
afterAll(() => ledger.db.destroy());

test('usage from the buckets equals the plain sum over the holds, around the edge of every window', async () => {
  const hold = fc.record({
    edgeMs: fc.constantFrom(...Object.values(PERIOD_MS)),
    offsetMs: fc.oneof(...[2_000, 120_000, HOUR_MS].map((reach) => fc.integer({ min: -reach, max: reach }))),
    status: fc.constantFrom('held', 'captured', 'released'),
    amountPaise: fc.integer({ min: 100, max: 1_000_000 }),
  });
  const holds = fc.sample(hold, { seed: 8, numRuns: 400 });
  const agentId = await ledger.newAgent(NO_LIMITS);
  const ids = await ledger.newPurchases(agentId, holds.length);
  const given = sql`json_to_recordset(${JSON.stringify(
    holds.map((each, index) => ({
      id: ids[index],
      age: each.edgeMs + each.offsetMs,
      fate: each.status,
      paise: each.amountPaise,
    })),
  )}) as given (id text, age bigint, fate text, paise bigint)`;
  await sql`
    insert into holds (purchase_id, revision, agent_id, merchant_id, amount_paise, cart_hash, policy_version,
      authority, status, is_first, placed_at)
    select id, 1, ${agentId}, 'shop' || paise % 2, paise, '', 1, '{"approvals": [1]}', 'held', paise % 5 > 0,
      now() - age * interval '1 millisecond' from ${given}`.execute(ledger.db);
  await sql`update holds set status = fate, settled_at = now() from ${given}
    where purchase_id = id and fate <> 'held'`.execute(ledger.db);

  const within = (ms) => sql`placed_at > statement_timestamp() - ${ms} * interval '1 millisecond'`;
  for (const period of PERIODS) {
    const { rows } = await sql`
      select ${spending(ofAgent(agentId), [period])} as spent, ${usedWithin('checkouts', ofAgent(agentId), PERIOD_MS[period])} as checkouts,
        sum(amount_paise) filter (where status = 'held' or (status = 'captured' and ${within(PERIOD_MS[period])}))::bigint as plain_spent,
        count(*) filter (where is_first and ${within(PERIOD_MS[period])}) as plain_checkouts
      from holds where agent_id = ${agentId}`.execute(ledger.db);
    const [{ spent, checkouts, plainSpent, plainCheckouts }] = rows;
    expect([spent[period], checkouts]).toEqual([plainSpent, plainCheckouts]);
  }
});

test.each([
  [{ weeklySpendPaise: 70_000 }, 'denied'],
  [{ checkoutsPerHour: 7 }, 'denied'],
  [{ approvalAbovePaise: 70_000, splitWindowMinutes: 5 }, 'awaiting_approval'],
])(
  'two workers that each authorize every purchase at once let exactly 7 past %j',
  async (policy, otherwise) => {
    const ids = await ledger.newPurchases(await ledger.newAgent({ ...NO_LIMITS, ...policy }), 20);
    const second = connectDb(ledger.url);
    const [outcomes] = await Promise.all([
      Promise.all(ids.map((id) => authorize(ledger.db, ledger.keyring, id))),
      Promise.all(ids.toReversed().map((id) => authorize(second, ledger.keyring, id))).finally(() =>
        second.destroy(),
      ),
    ]);
    expect(outcomes.map(({ state }) => state).sort()).toEqual([
      ...Array(13).fill(otherwise),
      ...Array(7).fill('ordering'),
    ]);
    const { rows } = await sql`select count(*) as holds, max(held_paise) as held
    from holds join envelopes on id = envelope_id where purchase_id = any(${ids})`.execute(ledger.db);
    expect(rows).toEqual([{ holds: 7, held: 70_000 }]);
  },
);

test('a stored policy that is damaged denies', async () => {
  const agentId = await ledger.newAgent(NO_LIMITS);
  await sql`insert into policies (agent_id, version, policy, created_by)
    select ${agentId}, 99, '{"splitWindowMinutes": "soon"}', id from people`.execute(ledger.db);
  const [id] = await ledger.newPurchases(agentId, 1);
  expect(await authorize(ledger.db, ledger.keyring, id)).toMatchObject({
    state: 'denied',
    code: 'evaluation_error',
  });
});

test('a purchase that cannot be written does not fail those it shared a transaction with', async () => {
  const ids = await ledger.newPurchases(await ledger.newAgent(NO_LIMITS), 8);
  await sql`insert into audit_events (type, actor, purchase_id, number, summary, data)
    values ('in.the_way', 'system', ${ids[5]}, 1, '', '{}')`.execute(ledger.db);
  const results = await Promise.allSettled(ids.map((id) => authorize(ledger.db, ledger.keyring, id)));
  expect(results.map((result) => result.value?.state)).toEqual(
    ids.map((id) => (id === ids[5] ? undefined : 'ordering')),
  );
});
