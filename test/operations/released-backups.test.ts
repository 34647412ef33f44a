import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from 'pg';
import { withDatabases } from '../../cli/operations/local/upkeep/databases';
import { RELEASES } from '../releases/versions';
import { answerFit, approve, pay, until } from '../support/buyer';
import { ROOT } from '../support/cli';
import { eventually } from '../support/eventually';
import { Launched } from '../support/launcher';
import { receiptOf, verified } from '../support/receipts';

describe.each(RELEASES)('a backup made by version %s', (version) => {
  const read = (file) => JSON.parse(readFileSync(join(ROOT, 'test', 'releases', version, file), 'utf8'));
  const { purchases, list, envelope } = read('stored.json');
  const [confirmed, , unfitted, unapproved, unpaid] = purchases;
  const stack = new Launched();

  beforeAll(async () => {
    await stack.cli(['restore', join(ROOT, 'test', 'releases', version, 'backup')]);
    // As if it had been made just now: otherwise its questions would rightly have expired.
    await withDatabases(stack.dataDir, async ({ DATABASE_URL }) => {
      const client = new Client({ connectionString: DATABASE_URL });
      await client.connect();
      await client.query(`update purchases set deadline_at = now() + interval '1 hour' where closed_at is null;
        update recurring_purchases set next_run_at = now() + interval '1 day'`);
      await client.end();
    });
    await stack.start({
      environment: { COUNTERSIGN_SWEEP_INTERVAL: '1s', TEMPORAL_ADDRESS: process.env.TEST_TEMPORAL_ADDRESS },
    });
  });
  afterAll(() => stack.remove());

  test('opens whole, and its receipt still verifies', async () => {
    for (const { id, state, cart, hold, mandate, refunds, decision } of purchases)
      expect(await stack.owner.get(`/v1/purchases/${id}`)).toMatchObject({
        state,
        cart,
        hold,
        mandate,
        refunds,
        decision,
      });
    expect(await stack.owner.get(`/v1/envelopes/${envelope.id}`)).toMatchObject(envelope);
    expect((await stack.owner.get('/v1/merchants')).items).toMatchObject([
      { id: 'paperkite', name: 'Paperkite Office Supplies' },
      { id: 'voltyard', name: 'Voltyard Electronics' },
    ]);
    expect(await verified(stack, read('receipt.json'))).toMatchObject({ valid: true });
  });

  test('its waiting purchases finish, its list runs, and a paid one can be refunded', async () => {
    await answerFit(stack.owner, unfitted);
    await approve(stack.owner, unapproved);
    const run = await stack.owner.post(`/v1/recurring-purchases/${list.id}/runs`);
    const finished = await Promise.all(
      [unfitted, unapproved, unpaid, run.purchase].map(async (purchase) => {
        await pay(stack, await until(stack, purchase, 'awaiting_payment'));
        return eventually(() => until(stack, purchase, 'confirmed'));
      }),
    );
    await stack.owner.post(`/v1/purchases/${confirmed.id}/refunds`);
    await until(stack, confirmed, 'refunded');

    expect(await stack.owner.get(`/v1/envelopes/${envelope.id}`)).toMatchObject({
      heldPaise: 0,
      spentPaise: finished.reduce((sum, { cart }) => sum + cart.totalPaise, 0),
    });
    for (const purchase of [confirmed, unapproved])
      expect(await verified(stack, await receiptOf(stack, purchase))).toMatchObject({ valid: true });
    await stack.cli(['audit', 'verify']);
    expect(
      (await stack.owner.post('/v1/reconciliations')).differences.filter(({ mended }) => !mended),
    ).toEqual([]);
  });
});
