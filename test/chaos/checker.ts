// Reads the ledger, the merchant's database and Razorpay, and says what is wrong. It imports nothing of the
// product's, so it cannot share a mistake with it.
import { Client } from 'pg';
import { OUTSIDE_SHOP, unbookedShopOrders } from './outside';
import { OWN_KEYS, wrongPayouts } from './payouts';

const ENDS = ['confirmed', 'no_match', 'denied', 'rejected', 'expired', 'cancelled', 'failed', 'refunded'];

export async function query(connectionString, statements) {
  const client = new Client({ connectionString }).on('error', () => undefined);
  await client.connect();
  try {
    return [await client.query(statements)].flat().map(({ rows }) => rows);
  } finally {
    await client.end();
  }
}

/** Each table as JSON, all from one moment. Times become milliseconds. */
async function readTables(url, tables) {
  const [[row]] = await query(
    url,
    `select ${tables.map((table) => `(select coalesce(json_agg(t), '[]') from ${table} t)::text as ${table}`).join(', ')}`,
  );
  const revive = (key, value) => (/_at$/.test(key) && value ? Date.parse(value) : value);
  return Object.fromEntries(tables.map((table) => [table, JSON.parse(row[table], revive)]));
}

export async function readSystems({ databaseUrl, merchantDatabaseUrl, simulatorUrl }) {
  const stateAt = async (path) => (await fetch(`${simulatorUrl}/_sim${path}/state`)).json();
  const withBoth = (ours, ownAccount) => {
    const both = ['orders', 'payments', 'refunds'].map((name) => [
      name,
      [...ours[name], ...ownAccount[name]],
    ]);
    return { razorpay: { ...ours, ...Object.fromEntries(both) }, ownAccount };
  };
  return {
    ledger: await readTables(databaseUrl, [
      'purchases',
      'requisitions',
      'holds',
      'credits',
      'envelopes',
      'refunds',
      'approvals',
      'mandates',
      'carts',
      'payables',
    ]),
    merchant: await readTables(merchantDatabaseUrl, ['variants', 'orders', 'held_stock', 'stock_movements']),
    shop: await (await fetch(`${simulatorUrl}/_sim/shops/${OUTSIDE_SHOP}`)).json(),
    ...withBoth(await stateAt(''), await stateAt(`/accounts/${OWN_KEYS.keyId}`)),
  };
}

const sum = (rows, field) => rows.reduce((total, row) => total + row[field], 0);

/** `given` is what the run set up: {caps: [{name, agentIds, limitPaise?, checkouts?}], stock, freezes, foreignOrderIds}. */
export function findViolations(systems, given) {
  return [
    unfinished,
    exceededCaps,
    unauthorizedHolds,
    wrongBalances,
    unaccountedMoney,
    unbookedShopOrders,
    wrongPayouts,
    wrongStock,
    ignoredFreezes,
  ].flatMap((check) => [...check(systems, given)]);
}

function* unfinished({ ledger, merchant }) {
  for (const { id, state } of ledger.purchases)
    if (!ENDS.includes(state)) yield `not ended: ${id} is ${state}`;
  for (const { id, status } of ledger.refunds)
    if (['requested', 'pending'].includes(status)) yield `not ended: ${id} is ${status}`;
  for (const { purchase_id: id, status } of ledger.holds)
    if (status === 'held') yield `stranded hold: budget of ${id}`;
  for (const { purchase_id: id } of merchant.held_stock) yield `stranded hold: stock of ${id}`;
}

/** Replays the ledger: at the moment each hold was placed, everything then counted must have fitted. */
function* exceededCaps({ ledger }, { caps }) {
  const limits = [
    ...caps.map((cap) => ({
      ...cap,
      holds: ledger.holds.filter((hold) => cap.agentIds.includes(hold.agent_id)),
    })),
    ...ledger.envelopes.map(({ id, limit_paise }) => ({
      name: id,
      limitPaise: limit_paise,
      holds: ledger.holds.filter((hold) => hold.envelope_id === id),
    })),
  ];
  for (const { name, holds, limitPaise = Infinity, checkouts = Infinity } of limits) {
    if (new Set(holds.map((hold) => hold.purchase_id)).size > checkouts) yield `cap exceeded: ${name}`;
    for (const { placed_at: moment } of holds) {
      const counted = holds.filter(
        (hold) => hold.placed_at <= moment && !(hold.status === 'released' && hold.settled_at <= moment),
      );
      const ids = new Set(counted.map((hold) => hold.purchase_id));
      const credits = ledger.credits.filter(
        (credit) => credit.created_at <= moment && ids.has(credit.purchase_id),
      );
      if (sum(counted, 'amount_paise') - sum(credits, 'amount_paise') > limitPaise)
        yield `cap exceeded: ${name}`;
    }
  }
}

function* unauthorizedHolds({ ledger, razorpay }) {
  for (const { purchase_id: id, envelope_id: envelopeId } of ledger.holds) {
    const { share } = ledger.purchases.find((purchase) => purchase.id === id);
    const isFor = (approval) => approval.purchase_id === id || approval.cart_hash === share?.hash;
    if (!envelopeId && !ledger.approvals.some((approval) => isFor(approval) && approval.approve))
      yield `no authority: ${id}`;
  }
  for (const { id } of ledger.purchases) {
    const isOrdered = razorpay.orders.some(({ receipt }) => receipt?.includes(id));
    const mandates = ledger.mandates.filter((mandate) => mandate.purchase_id === id && mandate.consumed_at);
    if (isOrdered && mandates.length !== 1)
      yield `no authority: ${id} has an order and ${mandates.length} used mandates`;
  }
}

function* wrongBalances({ ledger }) {
  for (const { id, held_paise: held, spent_paise: spent } of ledger.envelopes) {
    const holds = (status) =>
      ledger.holds.filter((hold) => hold.envelope_id === id && hold.status === status);
    const ids = new Set(holds('captured').map((hold) => hold.purchase_id));
    const credits = ledger.credits.filter((credit) => ids.has(credit.purchase_id));
    if (
      held !== sum(holds('held'), 'amount_paise') ||
      spent !== sum(holds('captured'), 'amount_paise') - sum(credits, 'amount_paise')
    )
      yield `wrong balance: ${id}`;
  }
}

/** Every rupee that Razorpay captured is one delivered purchase's, or went back, once. */
function* unaccountedMoney({ ledger, merchant, razorpay }, { foreignOrderIds }) {
  for (const payment of razorpay.payments.filter(({ captured }) => captured)) {
    const theirs = razorpay.refunds.filter(
      (refund) => refund.payment_id === payment.id && refund.status !== 'failed',
    );
    const refunded = sum(theirs, 'amount');
    const purchase = ledger.purchases.find(({ payment_id }) => payment_id === payment.id);
    if (foreignOrderIds.includes(payment.order_id)) {
      if (refunded > 0) yield `foreign order touched: ${payment.order_id}`;
    } else if (purchase?.state !== 'confirmed' && refunded !== payment.amount) {
      yield `unaccounted capture: ${payment.id}, ${refunded} of ${payment.amount} refunded`;
    }
    if (
      purchase &&
      sum(
        ledger.credits.filter((credit) => credit.purchase_id === purchase.id),
        'amount_paise',
      ) !== refunded
    ) {
      yield `double or lost refund: credits of ${purchase.id} differ from Razorpay's refunds`;
    }
    if (new Set(theirs.map(({ receipt }) => receipt)).size !== theirs.length)
      yield `double or lost refund: ${payment.id}`;
  }

  for (const { id, state, payment_id: paymentId, rail, bill } of ledger.purchases) {
    if (rail !== 'checkout') continue;
    const captured = ledger.holds.filter((hold) => hold.purchase_id === id && hold.status === 'captured');
    const payment = razorpay.payments.find((candidate) => candidate.id === paymentId && candidate.captured);
    const orders = merchant.orders.filter(
      (order) => order.purchase_id === id && order.status !== 'cancelled',
    );
    if (sum(captured, 'amount_paise') !== (payment?.amount ?? 0))
      yield `unaccounted capture: the books of ${id} differ from Razorpay`;
    if (orders.length > 1 || (orders.length === 1 && !payment)) yield `double or unpaid order: ${id}`;
    if (
      state === 'confirmed' &&
      (!payment || (bill?.amountPaise ?? orders[0]?.total_paise) !== payment.amount)
    )
      yield `double or unpaid order: ${id} is confirmed without its order`;
    const debits = razorpay.payments.filter(
      ({ token_id, captured, order_id }) =>
        token_id && captured && razorpay.orders.find((order) => order.id === order_id)?.receipt?.includes(id),
    );
    if (debits.length > 1) yield `double debit: ${id}`;
  }
}

function* wrongStock({ merchant }, { stock }) {
  for (const { sku, on_hand: onHand } of merchant.variants.filter(({ sku }) => sku in stock)) {
    const sold = merchant.orders
      .filter(({ status }) => status !== 'cancelled')
      .flatMap(({ lines }) => lines.filter((line) => line.sku === sku));
    const moved = merchant.stock_movements.filter((movement) => movement.sku === sku && movement.order_id);
    if (onHand !== stock[sku] - sum(sold, 'quantity') || onHand !== stock[sku] + sum(moved, 'change'))
      yield `wrong stock: ${sku}`;
  }
}

function* ignoredFreezes({ ledger }, { freezes }) {
  for (const { agentId, from, to } of freezes) {
    const starts = [
      ...ledger.holds.map((hold) => [hold.agent_id, hold.placed_at]),
      ...ledger.purchases.map((purchase) => [purchase.agent_id, purchase.capture_started_at]),
    ];
    if (starts.some(([agent, moment]) => agent === agentId && moment > from && moment < to))
      yield `freeze ignored: ${agentId}`;
  }
}
