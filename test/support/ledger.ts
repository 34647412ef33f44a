// The ledger by itself, with no API, worker or merchant: for tests and benchmarks of the authorization transaction.
import { sql } from 'kysely';
import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ensureDatabase } from '../../cli/operations/local/databases';
import { createEnvelope } from '../../db/authority/envelopes';
import { createAgent } from '../../db/authority/new-agent';
import { setPolicy } from '../../db/authority/policies';
import { connectDb } from '../../db/basics/connect';
import { migrateDb } from '../../db/migrate';
import { createPerson } from '../../db/people/people';
import { MAXIMUM_PAISE } from '../../domain/basics/money';
import { cartHash, makeCart } from '../../domain/merchants/cart';
import { createKeyring, Keyring } from '../../gateways/keyring';

const MERCHANT = 'paperkite';

export async function openLedger(postgresUrl = process.env.TEST_POSTGRES_URL) {
  const url = await ensureDatabase(postgresUrl, `ledger_${randomBytes(4).toString('hex')}`, 'password');
  const db = connectDb(url, 0);
  await migrateDb(db);
  const folder = mkdtempSync(join(tmpdir(), 'countersign-keys-'));
  createKeyring(folder);
  const keyring = new Keyring(folder, []);
  rmSync(folder, { recursive: true });
  const owner = await createPerson(db, 'system', { name: 'Owner', role: 'owner' });
  await sql`insert into addresses (id, label, delivery, salt, is_default) values ('adr', '', '{}', '', true)`.execute(
    db,
  );

  return {
    url,
    db,
    keyring,
    owner,

    /** An agent with this policy, and an envelope that never runs out. Resolves to its id. */
    async newAgent(policy) {
      const { id: agentId } = await createAgent(db, owner.id, 'Agent');
      await setPolicy(db, owner.id, agentId, policy);
      await createEnvelope(db, keyring, owner.id, {
        agentId,
        merchantId: MERCHANT,
        limitPaise: MAXIMUM_PAISE,
      });
      return agentId;
    },

    /** Priced purchases that are ready to be authorized. Resolves to their ids. */
    async newPurchases(
      agentId,
      count,
      unitPricePaise = 10_000,
      { teamId = null, requestedBy = agentId } = {},
    ) {
      const line = { sku: 'NOTE', title: 'Notebook', category: 'office', quantity: 1, unitPricePaise };
      const cart = makeCart(MERCHANT, { lines: [line] }, { id: 'adr', digest: '' });
      const ids = Array.from({ length: count }, () => `pur_${randomBytes(12).toString('hex')}`);
      await sql`
        with made as (
          insert into purchases (id, agent_id, team_id, requested_by, idempotency_key, body_hash, items, address_id, confirm_fit,
            approval_window_ms, payment_window_ms, pay_token, state, deadline_at, merchant_id, revision)
          select id, ${agentId}, ${teamId}, ${requestedBy}, id, '', '[]', 'adr', false, 60000, 60000, id, 'authorizing',
            now() + interval '1 hour', ${MERCHANT}, 1
          from unnest(${ids}::text[]) as id returning id)
        insert into carts (purchase_id, revision, hash, cart, wanted)
        select id, 1, ${cartHash(cart)}, ${JSON.stringify(cart)}, '[]' from made`.execute(db);
      return ids;
    },
  };
}
