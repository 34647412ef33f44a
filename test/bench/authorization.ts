// The authorization transaction, with every client on one envelope, against the least a ledger could do: one
// conditional UPDATE of one row. The clients share a process, as a worker's activities do, so their
// authorizations share transactions.
import { sql } from 'kysely';
import { Client } from 'pg';
import { authorize } from '../../db/purchases/authorize';
import { DEFAULT_POLICY } from '../../domain/authority/policy/schema';
import { MAXIMUM_PAISE } from '../../domain/basics/money';
import { openLedger } from '../support/ledger';

/** The default policy's rules, with limits that are never reached. */
const POLICY = { ...DEFAULT_POLICY, hourlySpendPaise: MAXIMUM_PAISE, checkoutsPerHour: 1_000_000_000 };

/**
 * Rates are per second, each the median of its rounds. The three take turns, so that a busy moment falls on all
 * of them. Needs a Postgres superuser's URL; by default the one from test/support/start-servers.ts.
 */
export async function benchmarkAuthorization({
  postgresUrl = process.env.TEST_POSTGRES_URL,
  clients = 16,
  rounds = 5,
  perRound = 800,
  history = 20_000,
} = {}) {
  const ledger = await openLedger(postgresUrl);
  const connections = Array.from({ length: clients }, () => new Client({ connectionString: ledger.url }));

  const rateOf = async (jobs, work) => {
    const [count, start] = [jobs.length, performance.now()];
    await Promise.all(
      connections.map(async (_, client) => {
        while (jobs.length > 0) await work(client, jobs.pop());
      }),
    );
    return (1_000 * count) / (performance.now() - start);
  };
  const updates = () =>
    rateOf(Array(5 * perRound).fill(10_000), (client, amount) =>
      connections[client].query('update budget set held = held + $1 where id = 1 and held + $1 <= cap', [
        amount,
      ]),
    );
  const authorizations = async (agentId) =>
    rateOf(await ledger.newPurchases(agentId, perRound), async (_, id) => {
      const { state } = await authorize(ledger.db, ledger.keyring, id);
      if (state !== 'ordering') throw new Error(`${id} was not authorized: it is ${state}.`);
    });

  try {
    await Promise.all(connections.map((connection) => connection.connect()));
    await connections[0].query(`create table budget (id integer primary key, held bigint, cap bigint);
      insert into budget values (1, 0, ${MAXIMUM_PAISE})`);
    const veteran = await ledger.newAgent(POLICY);
    await fillWindow(ledger, veteran, history);
    await authorizations(await ledger.newAgent(POLICY));

    const rates = [[], [], []];
    for (let round = 0; round < rounds; round++) {
      rates[0].push(await updates());
      rates[1].push(await authorizations(await ledger.newAgent(POLICY)));
      rates[2].push(await authorizations(veteran));
    }
    const [bareUpdatesPerSecond, authorizationsPerSecond, withHistoryPerSecond] = rates.map(
      (samples) => samples.sort((a, b) => a - b)[samples.length >> 1],
    );
    return {
      clients,
      history,
      bareUpdatesPerSecond,
      authorizationsPerSecond,
      withHistoryPerSecond,
      ratio: authorizationsPerSecond / bareUpdatesPerSecond,
      historyRatio: withHistoryPerSecond / authorizationsPerSecond,
    };
  } finally {
    await Promise.all([...connections.map((each) => each.end()), ledger.db.destroy()]);
  }
}

/** Purchases spread over the last 50 minutes: half of them paid, half still holding budget. */
async function fillWindow({ db, newPurchases }, agentId, count) {
  for (let left = count; left > 0; left -= 500) {
    await sql`
      insert into holds (purchase_id, revision, agent_id, merchant_id, envelope_id, amount_paise, cart_hash,
        policy_version, authority, status, is_first, placed_at, settled_at)
      select purchase_id, 1, agent_id, merchant_id, id, 10000, '', 2, '{"approvals": []}',
        case when place % 2 = 0 then 'captured' else 'held' end, true,
        now() - (${left} - place) * interval '50 minutes' / ${count}, case when place % 2 = 0 then now() end
      from unnest(${await newPurchases(agentId, Math.min(left, 500))}::text[]) with ordinality as made (purchase_id, place),
        envelopes where agent_id = ${agentId}`.execute(db);
  }
  await sql`analyze`.execute(db);
}
