// One purchase's people: they answer, pay, give up, pay late, pay twice, refund, and meddle with Temporal.
import { setTimeout as sleep } from 'node:timers/promises';
import { Http } from '../support/http';
import { query } from './checker';
import { OUTSIDE_SHOP } from './outside';
import { payWhatIsOwed } from './payouts';

const PATIENCE = 600;
const ENDS = ['confirmed', 'no_match', 'denied', 'rejected', 'expired', 'cancelled', 'failed', 'refunded'];

/** Repeats a call while its server is down. A 4xx is an answer; a 500 is a bug, and is recorded. */
export async function persist(world, client, method, path, body?, headers?) {
  for (let tries = 0; tries < PATIENCE; tries++) {
    const reply = await client.send(method, path, body, headers).catch(() => null);
    if (reply?.status === 500) world.serverErrors.push(`${method} ${path}`);
    if (reply && reply.status < 500) return reply;
    await sleep(500);
  }
  throw new Error(`${method} ${path} was never answered.`);
}

/** `opened` is a purchase that a requisition has started already. */
export async function shop(world, random, number, opened?) {
  const { owner, simulator } = world.stack;
  const buyer = random.pick(world.buyers);
  const plan = {
    answer: random.pick(['yes', 'yes', 'yes', 'yes', 'no', 'silence']),
    payment: random.pick([
      'pay',
      'pay',
      'pay',
      'pay',
      'pay',
      'fail first',
      'late authorization',
      'abandon',
      'cancel',
      'cancel workflow',
      'terminate',
    ]),
    afterwards: random.pick([
      'nothing',
      'nothing',
      'nothing',
      'partial refund',
      'refund',
      'cancel',
      'pay again',
    ]),
    paysLate: random.next() < 0.7,
    callsBack: random.next() < 0.5,
  };
  const items = random
    .shuffle(Object.keys(world.stock))
    .slice(0, random.between(1, 2))
    .map((sku) => ({ sku, quantity: random.between(1, 3) }));
  const goods = random.next() < 0.15 ? { request: '2 ruled notebooks, instant coffee' } : { items };
  const bill = { number: `B-${number}`, amountPaise: 2_000 + number, description: 'Services' };
  const body = { merchantId: buyer.merchantId, ...(buyer.paysBills ? { bill } : goods) };
  if (!opened) await sleep(random.between(0, world.arrivalMs));

  const started = opened
    ? { body: opened }
    : await persist(world, buyer.agent, 'POST', '/v1/purchases', body, {
        'idempotency-key': `chaos-${number}`,
      });
  const base = `/v1/purchases/${started.body.id}`;
  const post = (path, content = {}) =>
    persist(world, owner, 'POST', base + path, content, { 'idempotency-key': `chaos-${number}${path}` });
  const attempt = async (purchase, outcome = 'success', force = false) => {
    if (purchase.shop) return { atShop: await payAtShop(purchase) };
    return (
      await persist(world, simulator, 'POST', `/orders/${purchase.payment.orderId}/pay`, { outcome, force })
    ).body;
  };

  const payAtShop = ({ shop: known }) => known.isPayable && persist(world, new Http(known.url), 'POST', '');

  /** The person looks in the shop's own records, after making sure that nothing more can happen there. */
  async function sayWhatHappened({ id, cart }) {
    const statement = `select reference from carts where purchase_id = '${id}' and revision = ${cart.revision}`;
    const rows = await query(world.databaseUrl, statement).catch(() => null);
    if (!rows) return;
    const path = `/shops/${OUTSIDE_SHOP}/checkouts/${rows[0][0].reference}/cancel`;
    await simulator.send('POST', path);
    const { checkouts } = await simulator.get(`/shops/${OUTSIDE_SHOP}`);
    const [order] = checkouts.find((checkout) => checkout.id === rows[0][0].reference).orders;
    await post('/outcome', { placed: Boolean(order), cartHash: cart.hash, amountPaise: order?.total });
  }

  async function act(purchase) {
    const cartHash = purchase.cart.hash;
    if (purchase.state === 'awaiting_fit')
      return plan.answer === 'silence' || post('/fit', { accept: true, cartHash });
    if (purchase.state === 'awaiting_approval')
      return plan.answer === 'silence' || post('/approval', { approve: plan.answer === 'yes', cartHash });

    const workflow = world.temporal.workflow.getHandle(purchase.workflowId);
    if (plan.payment === 'abandon') return;
    if (plan.payment === 'cancel') return Promise.all([post('/cancel'), attempt(purchase)]);
    if (plan.payment === 'cancel workflow')
      return Promise.all([workflow.cancel().catch(() => undefined), attempt(purchase)]);
    if (plan.payment === 'terminate') return workflow.terminate().catch(() => undefined);
    const failed = plan.payment === 'pay' ? null : await attempt(purchase, 'failure');
    const lateId = plan.payment === 'late authorization' && failed.error?.metadata?.payment_id;
    const fields = lateId
      ? (await persist(world, simulator, 'POST', `/payments/${lateId}/authorize`, {})).body
      : await attempt(purchase);
    if (plan.callsBack && fields.razorpay_signature)
      await persist(world, owner, 'POST', '/v1/checkout/callback', fields);
  }

  let purchase = started.body;
  for (let done = ''; !ENDS.includes(purchase.state);) {
    const waits = ['awaiting_fit', 'awaiting_approval', 'awaiting_payment'];
    purchase = (
      await persist(world, owner, 'GET', `${base}?until=${waits.filter((state) => !done.startsWith(state))}`)
    ).body;
    const question = `${purchase.state} ${purchase.cart?.hash}`;
    if (waits.includes(purchase.state) && question !== done) await act(purchase);
    if (waits.includes(purchase.state)) done = question;
    if (purchase.shop?.status === 'unknown') await sayWhatHappened(purchase);
  }

  if (purchase.state !== 'confirmed')
    return void (purchase.payment?.orderId && plan.paysLate && (await attempt(purchase)));
  if (purchase.cart.account?.rail === 'payout')
    return payWhatIsOwed((...call) => persist(world, ...call), world.stack, random, purchase.id);
  if (plan.afterwards === 'partial refund')
    await Promise.all([1, 2].map(() => post('/refunds', { amountPaise: 500 })));
  if (plan.afterwards === 'refund') await post('/refunds');
  if (plan.afterwards === 'cancel') await post('/cancel');
  if (plan.afterwards === 'pay again') await attempt(purchase, 'success', true);
}
