import { Client, Connection } from '@temporalio/client';
import { fundByBlock } from '../support/blocks';
import { newBuyer } from '../support/buyer';
import { asAccountOwner } from '../support/razorpay';
import { OUTSIDE_SHOP, productsAt } from './outside';
import { billPayers } from './payouts';

/** Agents whose limits are too small for the demand, at one merchant, so that purchases race for all of them. */
export async function buildWorld(stack, purchases) {
  const stock = { NOTE: 5_000, PEN: 5_000, COFFEE: 5_000, LAST: Math.ceil(purchases / 8) };
  const products = {
    NOTE: 'Ruled Notebook,100',
    PEN: 'Gel Pen,19.99',
    COFFEE: 'Instant Coffee,240',
    LAST: 'Brass Stapler,60',
  };
  const catalog = [
    'sku,title,price,category,stock',
    ...Object.entries(products).map(([sku, rest]) => `${sku},${rest},office,${stock[sku]}`),
  ].join('\n');

  // Each of the six agents is asked for about ₹50 a purchase in the run.
  const tight = purchases * 2_000;
  const ample = { limitPaise: 100_000_000 };
  const setups = [
    { policy: { hourlySpendPaise: tight }, envelope: ample },
    {
      policy: { dailySpendPaise: tight, weeklySpendPaise: 2 * tight, approvalAbovePaise: 50_000 },
      envelope: ample,
    },
    { policy: { checkoutsPerHour: Math.ceil(purchases / 8) }, envelope: ample },
    { policy: {}, envelope: { limitPaise: tight } },
    { policy: { monthlySpendPaise: 2 * tight }, envelope: null },
    { policy: {}, envelope: { limitPaise: 1_000_000 } },
  ];
  const buyers = [];
  for (const setup of setups)
    buyers.push(await newBuyer(stack, { ...setup, catalog, merchantId: buyers[0]?.merchantId }));
  await fundByBlock(stack, buyers.at(-1));
  await stack.owner.put('/v1/organization/policy', { dailySpendPaise: 9 * tight });

  const caps = setups.map(({ policy }, index) => ({
    name: `the caps of ${buyers[index].agentId}`,
    agentIds: [buyers[index].agentId],
    limitPaise: policy.hourlySpendPaise ?? policy.dailySpendPaise ?? policy.monthlySpendPaise,
    checkouts: policy.checkoutsPerHour,
  }));
  caps.push({
    name: 'the cap across all agents',
    agentIds: buyers.map(({ agentId }) => agentId),
    limitPaise: 9 * tight,
    checkouts: undefined,
  });

  await stack.simulator.patch(`/shops/${OUTSIDE_SHOP}`, { products: productsAt(10_000) });
  await stack.owner.patch('/v1/organization', { email: 'buying@example.com' });
  const url = `${stack.local.simulatorUrl}/shops/${OUTSIDE_SHOP}`;
  await stack.owner.post('/v1/merchants', { id: OUTSIDE_SHOP, kind: 'ucp', url });
  const outside = await newBuyer(stack, { merchantId: OUTSIDE_SHOP, envelope: { limitPaise: 4 * tight } });
  buyers.push(outside);
  caps.at(-1).agentIds.push(outside.agentId);

  const payers = await billPayers(stack);
  buyers.push(...payers);
  caps.at(-1).agentIds.push(...payers.map(({ agentId }) => agentId));

  const { databaseUrl, simulatorUrl, temporalAddress } = stack.local;
  const keys = {
    RAZORPAY_BASE_URL: simulatorUrl,
    RAZORPAY_KEY_ID: 'rzp_test_simulator',
    RAZORPAY_KEY_SECRET: stack.read('stack.json').secrets.simulatorKey,
  };
  const foreign = await asAccountOwner({ environment: keys }, '/orders', {
    amount: 7_700,
    currency: 'INR',
    receipt: 'another-system',
  });
  await stack.simulator.post(`/orders/${foreign.id}/pay`, { outcome: 'success' });

  return {
    stack,
    buyers,
    stock,
    caps,
    databaseUrl,
    simulatorUrl,
    simulator: stack.simulator,
    merchantDatabaseUrl: stack.local.merchantDatabaseUrl,
    temporal: new Client({ connection: Connection.lazy({ address: temporalAddress }) }),
    keys,
    foreignOrderIds: [foreign.id],
    /** The first 200 are a burst. A longer run comes about as fast as two cores can serve it. */
    arrivalMs: 16_000 + 250 * Math.max(0, purchases - 200),
    /** How long work that needs nobody may take. */
    patienceMs: Math.max(300_000, 300 * purchases),
    freezes: [],
    serverErrors: [],
    kills: 0,
  };
}
