// A list that goes to every merchant. Its purchases meet the same people, and the same mischief, as any other.
import { setTimeout as sleep } from 'node:timers/promises';
import { isUnderWay } from '../../domain/requisitions/states';
import { pauseAfter } from './pace';
import { persist, shop } from './shoppers';

const LISTS = [
  '2 ruled notebooks, instant coffee',
  '3 gel pens and 2 brass staplers',
  'a notebook and a stapler',
];

export async function requisition(world, random, number) {
  const { owner } = world.stack;
  const [buyer, request] = [
    random.pick(world.buyers.filter(({ paysBills }) => !paysBills)),
    random.pick(LISTS),
  ];
  const answer = random.pick(['yes', 'yes', 'yes', 'yes', 'no', 'silence']);
  const meddling = random.pick(['none', 'none', 'none', 'cancel', 'cancel workflow', 'terminate']);
  await sleep(random.between(0, world.arrivalMs));
  const key = { 'idempotency-key': `chaos-list-${number}` };
  let { body: now } = await persist(world, buyer.agent, 'POST', '/v1/requisitions', { request }, key);
  if (!now.id) return;

  const base = `/v1/requisitions/${now.id}`;
  const workflow = world.temporal.workflow.getHandle(`requisition-${now.id}`);
  const followed = new Map();
  for (let done = '', looks = 0; isUnderWay(now.state); await pauseAfter(looks++)) {
    now = (await persist(world, owner, 'GET', base)).body;
    for (const id of now.purchaseIds)
      if (!followed.has(id)) followed.set(id, shop(world, random, id, { id }));
    const { state, hash } = now;
    if (`${state} ${hash}` === done || answer === 'silence') continue;
    [done, looks] = [`${state} ${hash}`, 0];
    if (state === 'awaiting_fit') await persist(world, owner, 'POST', `${base}/fit`, { accept: true, hash });
    if (state === 'awaiting_approval')
      await persist(world, owner, 'POST', `${base}/approval`, { approve: answer === 'yes', hash });
    if (state !== 'buying') continue;
    if (meddling === 'cancel') await persist(world, owner, 'POST', `${base}/cancel`, {});
    if (meddling === 'cancel workflow') await workflow.cancel().catch(() => undefined);
    if (meddling === 'terminate') await workflow.terminate().catch(() => undefined);
  }
  await Promise.all(followed.values());
}

/** Each has ended, no purchase held more than its agreed cart, and none bought a line that another had bought. */
export function* wrongRequisitions({ ledger }) {
  for (const { id, state } of ledger.requisitions) {
    if (isUnderWay(state)) yield `not ended: ${id} is ${state}`;
    const own = ledger.purchases.filter((purchase) => purchase.requisition_id === id);
    for (const { id: purchaseId, share } of own)
      if (
        ledger.holds.some(
          (hold) => hold.purchase_id === purchaseId && hold.amount_paise > share.cart.totalPaise,
        )
      )
        yield `no authority: ${purchaseId} held more than its share`;
    const bought = own
      .filter((purchase) => purchase.state === 'confirmed')
      .flatMap(({ share }) => share.cart.lines.map(({ title }) => title));
    if (new Set(bought).size < bought.length) yield `bought twice: a line of ${id}`;
  }
}
