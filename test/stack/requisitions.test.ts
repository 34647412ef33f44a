import { compete } from '../../activities/requisitions/compete';
import { Sellers } from '../../gateways/sellers';
import { MerchantClient } from '../../gateways/sellers/merchant-service';
import { outsideShopsFrom } from '../../gateways/sellers/ucp';
import { newPerson, NO_LIMITS, pay, until } from '../support/buyer';
import { receiptOf, verified } from '../support/receipts';
import { goodsOf, newMarket, reaches, sayApproval, sayFit } from '../support/requisitions';
import { BOARD, BOARD_PAISE, newShop } from '../support/shop';
import { useStack } from '../support/stack';
import { sweepNow } from '../support/temporal';

const stack = useStack();

const LISTS = {
  north: ['PEN,Gel Pen,office,20,1000', 'NOTE,Ruled Notebook,office,100,1000'],
  south: ['PEN,Gel Pen,office,25,1000', 'MOUSE,Wired Mouse,it,400,1000', 'DRIVE,Pen Drive 32 GB,it,10,1000'],
  west: ['MS,Wired Mouse,it,450,1000'],
};
const BOTH = '10 pens and a wired mouse';
const UNASKED = { confirmFit: false };

async function payAll({ purchaseIds }) {
  for (const id of purchaseIds) await pay(stack, await until(stack, { id }, 'awaiting_payment'));
}

test('one question and one approval on the sum buy at two merchants, and each receipt proves it', async () => {
  // Each cart alone is under the threshold.
  const { ask, agent, agentId } = await newMarket(stack, LISTS, { policy: { approvalAbovePaise: 50_000 } });
  const proposed = await ask('awaiting_fit', BOTH);
  expect(goodsOf(proposed)).toEqual({ north: ['10 × PEN'], south: ['1 × MOUSE'] });
  expect(proposed).toMatchObject({
    totalPaise: 60_000,
    unfilled: [],
    purchaseIds: [],
    saving: { paise: 5_000 },
  });

  await expect(sayFit(agent, proposed)).rejects.toThrow(': 403 ');
  await expect(sayFit(stack.owner, proposed, { hash: 'another' })).rejects.toThrow(': 409 ');
  await sayFit(stack.owner, proposed);
  const asked = await reaches(stack, proposed, 'awaiting_approval');
  expect(asked.decision.code).toBe('above_approval_threshold');
  await expect(sayApproval(agent, asked)).rejects.toThrow(': 403 ');
  await sayApproval(stack.owner, asked);

  const buying = await reaches(stack, asked, 'buying');
  await payAll(buying);
  const { approvals, purchaseIds } = await reaches(stack, asked, 'confirmed');
  expect([approvals.length, purchaseIds.length]).toEqual([1, 2]);
  for (const id of purchaseIds) {
    const receipt = await receiptOf(stack, { id });
    const { authority } = JSON.parse(Buffer.from(receipt.mandate.split('.')[1], 'base64url').toString());
    expect(authority).toMatchObject({
      requisition: { id: asked.id, hash: asked.hash },
      approvals: [{ id: approvals[0].id }],
    });
    const { checks, failed } = await verified(stack, receipt);
    expect(failed).toBeNull();
    expect(checks.find(({ name }) => name === 'requisition').detail).toContain('won nothing: west (₹450)');

    const { events, proofs } = receipt.requisition;
    const without = (type) => {
      const kept = (_, at) => events[at].type !== type;
      return verified(stack, {
        ...receipt,
        requisition: { events: events.filter(kept), proofs: proofs.filter(kept) },
      });
    };
    expect((await without('approval.granted')).failed).toBe('approvals');
    for (const type of ['requisition.quoted', 'policy.evaluated', 'requisition.ordered'])
      expect((await without(type)).failed).toBe('requisition');
    events.find(({ type }) => type === 'requisition.quoted').data.quotes.pop();
    expect((await verified(stack, receipt)).failed).toBe('inclusion');
  }

  const again = await ask('awaiting_fit', 'same as last time, but no mouse, and add 2 notebooks');
  expect(goodsOf(again)).toEqual({ north: ['10 × PEN', '2 × NOTE'] });
  expect(goodsOf(await ask('awaiting_fit', 'no mouse', { againOf: asked.id }))).toEqual({
    north: ['10 × PEN'],
  });
  const one = await stack.owner.post('/v1/requisitions', { againOf: purchaseIds[1] });
  expect(one.agentId).toBe(agentId);
  expect(goodsOf(await reaches(stack, one, 'awaiting_fit'))).toEqual({ south: ['1 × MOUSE'] });
});

test('an approver questions the requester and lowers the sum, and no earlier yes covers what is left', async () => {
  const { agentId, ask } = await newMarket(stack, LISTS, { envelope: null });
  const [approver, stranger] = [await newPerson(stack, 'approver'), await newPerson(stack, 'requester')];
  const started = await stack.owner.post('/v1/requisitions', { agentId, request: BOTH });
  await sayFit(stack.owner, await reaches(stack, started, 'awaiting_fit'));
  const asked = await reaches(stack, started, 'awaiting_approval');
  const path = `/v1/requisitions/${asked.id}`;

  await expect(stranger.post(`${path}/messages`, { text: 'Mine?' })).rejects.toThrow(': 404 ');
  await approver.post(`${path}/messages`, { text: 'Why ten?' });
  const { messages } = await stack.owner.post(`${path}/messages`, { text: 'Four would do.' });
  expect(messages.map(({ text }) => text)).toEqual(['Why ten?', 'Four would do.']);
  const agents = await ask('awaiting_approval', BOTH, UNASKED);
  expect((await approver.get(`/v1/requisitions/${agents.id}/approval`)).messages).toEqual([]);
  await expect(approver.post(`/v1/requisitions/${agents.id}/messages`, { text: 'Why?' })).rejects.toThrow(
    'no_requester',
  );
  await stack.owner.post(`/v1/requisitions/${agents.id}/cancel`);

  const lower = async (who, quantities, hash = asked.hash) => {
    const changes = quantities.map((quantity, line) => ({ line, quantity }));
    return (await who.send('POST', `${path}/quantities`, { hash, changes })).status;
  };
  expect([await lower(stranger, [4]), await lower(approver, [4], 'another')]).toEqual([403, 409]);
  for (const refused of [[11], [10, 1], [0, 0], [4, 1, 0]]) expect(await lower(approver, refused)).toBe(400);
  const [reviewed, raised] = await Promise.all([
    stack.cli(['purchases', 'review', asked.id]),
    stack.tryCli(['purchases', 'lower', asked.id, '1=11']),
  ]);
  expect(reviewed.stdout).toMatch(/10 ×[^]*In all[^]*: Why ten\?/);
  expect(raised.stderr).toContain('changes[0].quantity: must be at most 10');
  expect([await lower(approver, [4, 0]), await lower(approver, [4, 0])]).toEqual([200, 409]);

  const smaller = await reaches(stack, asked, 'awaiting_fit');
  expect(goodsOf(smaller)).toEqual({ north: ['4 × PEN'] });
  expect(smaller.unfilled).toMatchObject([{ reason: expect.stringContaining('took it out') }]);
  await sayFit(stack.owner, smaller);
  await reaches(stack, asked, 'awaiting_approval');
  await expect(sayApproval(approver, asked)).rejects.toThrow('stale_cart');
  await sayApproval(approver, smaller);
  const [id] = (await reaches(stack, asked, 'buying')).purchaseIds;
  expect((await until(stack, { id }, 'awaiting_payment')).cart.totalPaise).toBe(8_000);
  expect((await verified(stack, await receiptOf(stack, { id }))).failed).toBeNull();
  await expect(approver.post(`${path}/messages`, { text: 'Late' })).rejects.toThrow(': 409 ');
});

test('chat repeats the last order, with changes, and says what is no longer sold', async () => {
  const { agentId, edit } = await newMarket(stack, LISTS);
  const { id: chatId } = await stack.owner.post('/v1/chats', { agentId });
  const say = async (text) => {
    const reply = await stack.owner.post(`/v1/chats/${chatId}/messages`, { text });
    const { merchants } = await stack.owner.get(`/v1/chats/${chatId}/cart`);
    const lines = merchants.flatMap((part) => part.lines.map(({ quantity, sku }) => `${quantity} × ${sku}`));
    return { text: reply.text, lines: lines.sort() };
  };
  expect(await say('same as last time')).toEqual({ text: expect.stringContaining('no earlier'), lines: [] });
  const bought = await stack.owner.post('/v1/requisitions', { agentId, request: BOTH, ...UNASKED });
  await payAll(await reaches(stack, bought, 'buying'));
  await reaches(stack, bought, 'confirmed');

  expect((await say('What was the last order?')).lines).toEqual([]);
  expect((await say('Same as last time')).lines).toEqual(['1 × MOUSE', '10 × PEN']);
  const changed = await say('same as last time, but no mouse, and add 2 ruled notebooks');
  expect(changed.lines).toEqual(['10 × PEN', '2 × NOTE']);
  await edit('south', 'MOUSE', 'on_sale = false');
  expect(await say('order the usual, but 5 pens')).toEqual({
    text: expect.stringContaining('Wired Mouse is no longer sold.'),
    lines: ['2 × NOTE', '5 × PEN'],
  });
});

test('a route is chosen by the sum, and is filled once for every purchase', async () => {
  const { ask, agentId } = await newMarket(stack, LISTS);
  const [manager, finance] = [await newPerson(stack, 'approver'), await newPerson(stack, 'finance')];
  const team = await stack.owner.post('/v1/teams', {
    name: 'Sums',
    managerIds: [manager.id],
    memberIds: [],
    agentIds: [agentId],
  });
  const steps = [{ by: 'manager' }, { by: 'finance' }];
  await stack.owner.put('/v1/approval-routes', { routes: [{ abovePaise: 50_000, teamId: team.id, steps }] });

  const asked = await ask('awaiting_approval', BOTH, UNASKED);
  const waiting = async (person) =>
    (await person.get('/v1/requisitions?waitingFor=me')).items.map(({ id }) => id);
  expect([await waiting(manager), await waiting(finance)]).toEqual([[asked.id], []]);
  await expect(sayApproval(finance, asked)).rejects.toThrow(': 403 ');
  expect((await sayApproval(manager, asked)).state).toBe('awaiting_approval');
  await sayApproval(finance, asked);

  const { purchaseIds } = await reaches(stack, asked, 'buying');
  const child = await until(stack, { id: purchaseIds[0] }, 'awaiting_payment');
  expect(child.approvals.map(({ personId }) => personId)).toEqual([manager.id, finance.id]);
  expect((await verified(stack, await receiptOf(stack, child))).failed).toBeNull();

  await stack.owner.post('/v1/freezes', { agentId, reason: 'Audit' });
  expect((await reaches(stack, asked, 'cancelled')).carts.map((cart) => cart.purchaseState)).toEqual([
    'cancelled',
    'cancelled',
  ]);
  expect((await ask('denied', BOTH)).reason.code).toBe('frozen');
});

test('shipping, its threshold and tax decide the split, and a frozen merchant is left out by name', async () => {
  const { ask, ids } = await newMarket(stack, {
    north: { rows: LISTS.north, shipping: { flatPaise: 9_000, freeFromPaise: 30_000 } },
    south: LISTS.south,
  });
  expect(goodsOf(await ask('awaiting_fit', BOTH))).toEqual({ south: ['10 × PEN', '1 × MOUSE'] });
  expect(goodsOf(await ask('awaiting_fit', '15 pens and a wired mouse'))).toEqual({
    north: ['15 × PEN'],
    south: ['1 × MOUSE'],
  });

  await stack.owner.post('/v1/freezes', { merchantId: ids.south, reason: 'Disputed' });
  const rest = await ask('awaiting_fit', BOTH);
  expect(rest).toMatchObject({
    totalPaise: 29_000,
    leftOut: [{ merchantName: 'south' }],
    unfilled: [{ wanted: expect.stringContaining('mouse') }],
  });
  expect((await ask('no_match', 'a giraffe')).carts).toEqual([]);
});

test('a merchant that hangs is left out at the deadline, by name, and holds up no other', async () => {
  const { ids, agentId } = await newMarket(stack, { north: ['CORK,Cork Board,office,500,1000'] });
  const hanging = await newShop(stack);
  await hanging.set({ faults: [{ kind: 'hang', times: 1 }] });
  const skus = { [ids.north]: 'CORK', [hanging.id]: BOARD };
  const merchants = await Promise.all(Object.keys(skus).map((id) => stack.owner.get(`/v1/merchants/${id}`)));
  const options = merchants.map(({ id }) => ({ merchantId: id, sku: skus[id], quantity: 1, merit: null }));
  const sellers = new Sellers(
    new MerchantClient(stack.environment.MERCHANT_URL, stack.environment.MERCHANT_ORDER_KEY),
    outsideShopsFrom(stack.environment),
    async () => ({ email: 'buying@example.com', profileUrl: null }),
  );
  const [delivery] = (await stack.owner.get('/v1/addresses')).items;
  const contest = (deadlineMs) =>
    compete(
      { sellerOf: (merchant) => sellers.of(merchant), delivery, agentId, deadlineMs },
      { needs: [{ options, picked: null }], merchants, refusals: new Map(), auctionAbovePaise: null },
    );

  const startedAt = Date.now();
  expect(await contest(1_000)).toMatchObject({
    winners: [{ merchantId: ids.north }],
    leftOut: [{ merchantName: merchants[1].name, reason: 'It did not answer in time.' }],
    isOutage: false,
  });
  // The call itself gives up only after 10 s.
  expect(Date.now() - startedAt).toBeLessThan(5_000);
  expect(await contest(8_000)).toMatchObject({ winners: [{ merchantId: hanging.id }], leftOut: [] });
});

test("a failed purchase's lines come from the runner-up, after a new yes, and the other purchase stands", async () => {
  const { ask, edit } = await newMarket(stack, LISTS, { envelope: null });
  const asked = await ask('awaiting_approval', BOTH, UNASKED);
  await edit('south', 'MOUSE', 'on_hand = 0');
  await sayApproval(stack.owner, asked);

  const second = await reaches(stack, asked, 'awaiting_approval');
  expect(second).toMatchObject({ totalPaise: 65_000, setback: expect.stringContaining('south') });
  expect(goodsOf(second)).toEqual({ north: ['10 × PEN'], west: ['1 × MS'] });
  await expect(sayApproval(stack.owner, asked)).rejects.toThrow(': 409 ');
  await sayApproval(stack.owner, second);

  const { carts } = await reaches(stack, asked, 'buying');
  await payAll({ purchaseIds: carts.map(({ purchaseId }) => purchaseId) });
  expect((await reaches(stack, asked, 'confirmed')).purchaseIds).toHaveLength(3);
  for (const { purchaseId: id } of carts)
    expect((await verified(stack, await receiptOf(stack, { id }))).failed).toBeNull();
});

test('a price that rises is asked about again, and a no leaves the rest standing', async () => {
  const { ask, edit } = await newMarket(stack, LISTS);
  const proposed = await ask('awaiting_fit', BOTH);
  await edit('south', 'MOUSE', 'price_paise = 42000');
  await sayFit(stack.owner, proposed);

  const dearer = await reaches(stack, proposed, 'awaiting_fit');
  expect(dearer.totalPaise).toBe(62_000);
  const rest = await sayFit(stack.owner, dearer, { accept: false });
  expect(rest).toMatchObject({
    state: 'buying',
    totalPaise: 20_000,
    unfilled: [{ wanted: expect.stringContaining('mouse') }],
  });
  await until(stack, { id: rest.carts[0].purchaseId }, 'awaiting_payment');
  expect((await stack.owner.post(`/v1/requisitions/${rest.id}/cancel`)).state).toBe('cancelled');
  expect((await until(stack, { id: rest.carts[0].purchaseId }, 'cancelled')).hold.status).toBe('released');
});

test('a doubtful line offers the nearest products, and the pick is remembered', async () => {
  const { ask, ids } = await newMarket(stack, LISTS);
  const proposed = await ask('awaiting_fit', '10 pens, 2 notebooks and a zorbly mouse');
  expect(proposed.lines[2]).toMatchObject({
    product: null,
    choices: [{ isMatch: false }, { isMatch: false }],
  });
  const change = (changes) => sayFit(stack.owner, proposed, { accept: false, changes });
  await expect(change([{ line: 2, pick: { merchantId: ids.south, sku: 'DRIVE' } }])).rejects.toThrow(
    ': 400 ',
  );
  await change([
    { line: 0, quantity: 3 },
    { line: 1, quantity: 0 },
    { line: 2, pick: { merchantId: ids.west, sku: 'MS' } },
  ]);

  const changed = await reaches(stack, proposed, 'awaiting_fit');
  expect(goodsOf(changed)).toEqual({ north: ['3 × PEN'], west: ['1 × MS'] });
  await sayFit(stack.owner, changed);
  expect(goodsOf(await ask('awaiting_fit', 'a zorbly mouse'))).toEqual({ west: ['1 × MS'] });
});

test('above the threshold merchants bid, never under cost, and the winner is paid its bid', async () => {
  const header = 'sku,title,category,price,stock,cost';
  const { ask } = await newMarket(stack, {
    firm: { header, rows: ['CHAIR,Desk Chair,office,1000,100,999'] },
    keen: { header, rows: ['CHAIR,Desk Chair,office,1050,100,300'] },
  });
  await stack.owner.patch('/v1/organization', { auctionAbovePaise: 500_000 });
  expect(await ask('awaiting_fit', '5 desk chairs')).toMatchObject({
    totalPaise: 500_000,
    carts: [{ merchantName: 'firm' }],
  });

  const proposed = await ask('awaiting_fit', '10 desk chairs');
  expect(proposed).toMatchObject({
    totalPaise: 945_000,
    carts: [{ merchantName: 'keen' }],
    saving: { paise: 55_000 },
  });
  expect(proposed.quotes.map(({ bidsPaise }) => bidsPaise)).toEqual([[1_000_000], [976_500, 945_000]]);
  await stack.merchantSql(`update offers set expires_at = now()`);
  await sayFit(stack.owner, proposed);
  const [id] = (await reaches(stack, proposed, 'buying')).purchaseIds;
  expect((await until(stack, { id }, 'awaiting_payment')).cart.totalPaise).toBe(945_000);
});

test('the sweeper ends a requisition whose workflow was terminated, and a question that ran out', async () => {
  const { ask } = await newMarket(stack, LISTS);
  const [stopped, late] = await Promise.all([ask('awaiting_fit', BOTH), ask('awaiting_fit', BOTH)]);
  await stack.temporal.workflow.getHandle(`requisition-${stopped.id}`).terminate();
  await stack.sql(`update requisitions set deadline_at = now() - interval '1 minute' where id = $1`, [
    late.id,
  ]);
  await sweepNow(stack);
  expect((await reaches(stack, stopped, 'cancelled')).reason.code).toBe('workflow_terminated');
  expect((await reaches(stack, late, 'expired')).reason.code).toBe('fit_unanswered');
});

test("`buy` and a chat's cart both become one requisition, and --json still gives one purchase", async () => {
  const { agentId, ids } = await newMarket(stack, LISTS);
  const { stdout } = await stack.cli(['buy', '--yes', '--agent', agentId, BOTH]);
  expect(stdout.match(/(pur|rqn)_\w+ is confirmed/g)).toHaveLength(3);
  const released = await stack.cli(['buy', '--json', '--agent', agentId, '10 pens']);
  expect(JSON.parse(released.stdout)).toMatchObject({
    id: expect.stringMatching(/^pur_/),
    cart: { totalPaise: 20_000 },
  });

  const chat = `/v1/chats/${(await stack.owner.post('/v1/chats', { agentId })).id}`;
  await stack.owner.patch(`${chat}/cart`, { items: [{ merchantId: ids.west, sku: 'MS', quantity: 2 }] });
  const checkOut = () => stack.owner.post(`${chat}/requisition`, {}, { 'idempotency-key': 'once' });
  const { id } = await checkOut();
  expect((await checkOut()).id).toBe(id);
  expect(goodsOf(await reaches(stack, { id }, 'awaiting_fit'))).toEqual({ south: ['2 × MOUSE'] });
  expect((await stack.cli(['fit', id, '--count', '1=3'])).stdout).toContain('₹1,200');
});

test('limits bind the sum, and a forbidden category is denied', async () => {
  for (const [code, terms] of Object.entries({
    basket_too_large: { policy: { maxBasketPaise: 50_000 } },
    daily_cap_exceeded: { policy: { dailySpendPaise: 50_000 } },
    too_many_checkouts: { policy: { checkoutsPerHour: 1 } },
    category_not_allowed: { policy: { allowedCategories: ['supplies'] } },
    over_envelope_ceiling: { envelope: { limitPaise: 100_000, maxPerPurchasePaise: 50_000 } },
    hard_limit_exceeded: { envelope: { limitPaise: 50_000, hard: true } },
  })) {
    const { ask } = await newMarket(stack, { north: LISTS.north, west: LISTS.west }, terms);
    expect(await ask('denied', BOTH, UNASKED)).toMatchObject({ reason: { code }, purchaseIds: [] });
  }
});

test('an outside shop competes with its tax and shipping, and is named when it is down', async () => {
  const { ask, agentId, ids } = await newMarket(stack, { north: ['CORK,Cork Board,office,150,1000'] });
  const [shop, down] = [await newShop(stack), await newShop(stack)];
  const allowedMerchants = [ids.north, shop.id, down.id];
  await stack.owner.put(`/v1/agents/${agentId}/policy`, { ...NO_LIMITS, allowedMerchants });
  await down.set({ faults: [{ kind: 'down' }] });

  const one = await ask('awaiting_fit', 'a cork board');
  expect(one).toMatchObject({ totalPaise: 15_000, leftOut: [{ merchantId: down.id }] });
  expect(one.quotes.map(({ totalPaise }) => totalPaise)).toEqual([15_000, BOARD_PAISE]);
  const { purchaseIds, totalPaise } = await ask('buying', '5 cork boards', UNASKED);
  expect(totalPaise).toBe(65_000);
  expect(await until(stack, { id: purchaseIds[0] }, 'awaiting_payment')).toMatchObject({
    merchantId: shop.id,
  });
});
