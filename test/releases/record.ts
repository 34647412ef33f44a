// npm run release:record -- VERSION CHECKOUT: has a built checkout of a release make what later ones are tested against.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { answerFit, pay, until } from '../support/buyer';
import { Launched } from '../support/launcher';
import { readInterface } from './interface';

async function record(stack, root, folder) {
  const save = (name, value) => writeFileSync(join(folder, name), `${JSON.stringify(value)}\n`);
  const { owner } = stack;
  const agent = stack.as(stack.local.agentToken);
  save('interface.json', await readInterface(root, agent));

  const { id: agentId } = await agent.get('/v1/me');
  const { policy } = await owner.get(`/v1/agents/${agentId}/policy`);
  await owner.put(`/v1/agents/${agentId}/policy`, {
    ...policy,
    checkoutsPerHour: null,
    hourlySpendPaise: null,
  });
  const [envelope] = (await owner.get('/v1/envelopes')).items;
  await owner.post(`/v1/envelopes/${envelope.id}/extend`, { expiresAt: '2099-01-01T00:00:00Z' });

  const merchantId = 'paperkite';
  const items = (quantity) => [{ sku: 'PK-001', quantity }];
  const reach = async (state, body) =>
    until(stack, await agent.post('/v1/purchases', { merchantId, ...body }), state);
  const confirm = async (quantity) => {
    const purchase = await reach('awaiting_payment', { items: items(quantity) });
    await pay(stack, purchase);
    return until(stack, purchase, 'confirmed');
  };
  const [confirmed, refunded] = [await confirm(3), await confirm(2)];
  await owner.post(`/v1/purchases/${refunded.id}/refunds`);
  const aboveThreshold = Math.floor(policy.approvalAbovePaise / confirmed.cart.lines[0].unitPricePaise) + 1;
  const unapproved = await reach('awaiting_fit', { items: items(aboveThreshold), confirmFit: true });
  await answerFit(owner, unapproved);
  const purchases = [
    confirmed,
    await until(stack, refunded, 'refunded'),
    await reach('awaiting_fit', { request: '2 notebooks' }),
    await until(stack, unapproved, 'awaiting_approval'),
    await reach('awaiting_payment', { items: items(1) }),
  ];
  const list = await owner.post('/v1/recurring-purchases', {
    name: 'Notebooks',
    agentId,
    merchantId,
    items: items(4),
    cadence: { monthDays: [1], time: '09:00', timeZone: 'Asia/Kolkata' },
  });
  save('receipt.json', await owner.get(`/v1/purchases/${refunded.id}/receipt`));
  save('stored.json', { purchases, list, envelope: await owner.get(`/v1/envelopes/${envelope.id}`) });
  await stack.cli(['backup', join(folder, 'backup')]);
}

async function main([version, checkout]) {
  const [root, folder] = [resolve(checkout), join(__dirname, version)];
  mkdirSync(folder);
  const stack = new Launched(join(root, 'bin', 'countersign.js'));
  try {
    await stack.start();
    await record(stack, root, folder);
  } finally {
    await stack.remove();
  }
}

void main(process.argv.slice(2));
