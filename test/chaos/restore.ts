// A backup made in the thick of the run is restored after it, with Postgres's own tool and under running processes.
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { run } from '../../cli/operations/local/executables';
import { findPostgresTool } from '../../cli/operations/local/programs';
import { eventually } from '../support/eventually';
import { query, readSystems } from './checker';
import { untilSettled } from './pace';

const UNDONE = ['reversed', 'failed', 'cancelled', 'rejected'];

function postgres({ databaseUrl }, tool, ...args) {
  return eventually(async () => {
    const [[{ major }]] = await query(
      databaseUrl,
      "select current_setting('server_version_num')::int / 10000 as major",
    );
    await run(await findPostgresTool(tool, major), [`--dbname=${databaseUrl}`, ...args]);
  });
}
const dumpOf = ({ stack }) => join(stack.dataDir, 'ledger.dump');

export async function backUp(world, random) {
  await sleep(random.between(world.arrivalMs / 2, world.arrivalMs));
  await postgres(world, 'pg_dump', '--format=custom', `--file=${dumpOf(world)}`);
}

/** Each movement of money, with the purchase that it was for. */
function movements({ razorpay: { orders, payments, refunds, payouts } }) {
  const receiptOf = (payment) => orders.find(({ id }) => id === payment.order_id)?.receipt;
  return [
    ...payments
      .filter(({ captured }) => captured)
      .map((payment) => ({ id: payment.id, kind: 'payment', of: receiptOf(payment) })),
    ...payouts
      .filter(({ status }) => !UNDONE.includes(status))
      .map(({ id, reference_id: of }) => ({ id, kind: 'payout', of })),
    ...refunds.map(({ id, payment_id: paid }) => ({
      id,
      kind: 'refund',
      of: receiptOf(payments.find((payment) => payment.id === paid)),
    })),
  ];
}

/** People approve, pay and release whatever waits for them. Resolves to what was still open. */
async function finishWhatIsOpen({ stack: { owner }, databaseUrl, simulator }) {
  const [open] = await query(databaseUrl, 'select id, state, rail from purchases where closed_at is null');
  const { items: owed } = await owner.get('/v1/payables?state=due,sending&limit=200');
  for (const { id } of open.filter(({ state }) => state.startsWith('awaiting'))) {
    const { state, cart, payment } = await owner.get(`/v1/purchases/${id}`);
    if (state === 'awaiting_approval')
      await owner.send('POST', `/v1/purchases/${id}/approval`, { approve: true, cartHash: cart.hash });
    if (state === 'awaiting_payment' && payment?.orderId)
      await simulator.send('POST', `/orders/${payment.orderId}/pay`, { outcome: 'success' });
  }
  for (const { id, hash } of owed) await owner.send('POST', `/v1/payables/${id}/release`, { hash });
  // Only a person can end one whose shop does not say what happened.
  return [...open.filter(({ rail }) => rail !== 'shop'), ...owed].map(
    ({ id, state }) => `not ended after the restore: ${id} is ${state}`,
  );
}

/** Finance then accepts whatever is listed, and people approve and release everything again. Resolves to what is wrong. */
export async function restoreAndGoOn(world) {
  const { owner } = world.stack;
  const lost = await readSystems(world);
  const before = movements(lost);
  const since = (systems) => movements(systems).filter((moved) => !before.some(({ id }) => id === moved.id));
  await postgres(world, 'pg_restore', '--clean', '--single-transaction', dumpOf(world));

  const reconciliationId = await eventually(async () => {
    const [[run]] = await query(
      world.databaseUrl,
      `select id from reconciliations where finished_at is not null
      and started_at >= (select max(at) - interval '1 second' from audit_events where type = 'restore.noticed') order by id desc`,
    );
    return run.id;
  }, world.patienceMs);
  const { differences } = await eventually(() => owner.get(`/v1/reconciliations/${reconciliationId}`));
  const listed = differences.filter(({ mended }) => !mended);
  const isListed = (id) => listed.some(({ purchaseId, detail }) => purchaseId === id || detail.includes(id));
  const compared = await readSystems(world);
  const problems = listed.length > 0 ? since(compared).map(({ id }) => `moved during the pause: ${id}`) : [];
  for (const { id, state, rail, payment_id: paymentId } of lost.ledger.purchases) {
    const isBooked = compared.ledger.purchases.some((purchase) => purchase.payment_id === paymentId);
    if (state === 'confirmed' && rail === 'checkout' && !isBooked && !isListed(id))
      problems.push(`neither adopted nor listed: ${id}`);
  }

  await owner.post('/v1/restore/resume', { reconciliationId, uncompared: true });
  problems.push(...(await untilSettled(world, () => finishWhatIsOpen(world))));
  const after = await readSystems(world);

  for (const { id, kind, of } of since(after)) {
    const wasConfirmed = lost.ledger.purchases.some(
      (purchase) => purchase.id === of && purchase.state === 'confirmed',
    );
    const wasForetold = listed.some(
      (found) => found.purchaseId === of && ['order_refused', 'refund_waiting'].includes(found.kind),
    );
    if (kind === 'refund' && wasConfirmed && !wasForetold)
      problems.push(`refunded unasked after the restore: ${id}`);
    if (
      kind !== 'refund' &&
      wasConfirmed &&
      before.some((earlier) => earlier.of === of && earlier.kind === kind)
    )
      problems.push(`paid again after the restore: ${id}`);
  }
  const gone = lost.ledger.purchases.length - compared.ledger.purchases.length;
  console.log(
    `  restore: ${gone} purchases lost, ${differences.length - listed.length} differences mended, ${listed.length} listed, ${since(after).length} later movements of money`,
  );
  return problems;
}
