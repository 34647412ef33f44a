import fc from 'fast-check';
import { newBuyer, newPerson } from '../support/buyer';
import { connectMcp } from '../support/mcp';
import { useStack } from '../support/stack';

const stack = useStack();

async function guardedBuyer(grants?, options?) {
  const buyer = await newBuyer(stack, options);
  const mcp = await connectMcp(buyer.agent);
  const grant = (rules) => stack.owner.put(`/v1/agents/${buyer.agentId}/tools`, { granted: ['*'], ...rules });
  if (grants) await grant(grants);
  const decisions = async () =>
    (await stack.owner.get(`/v1/agents/${buyer.agentId}/tool-calls`)).items
      .reverse()
      .map(({ data }) => `${data.rule} ${data.code}`);
  return { buyer, mcp, grant, decisions };
}
const ping = (holder) => holder.send('POST', '/mcp', { jsonrpc: '2.0', id: 1, method: 'ping' });

test('each call is audited with the rule that decided it', async () => {
  const other = await (await newBuyer(stack)).start();
  const { buyer, mcp, grant, decisions } = await guardedBuyer();
  await mcp.call('get_budget');
  await mcp.refusal('approve_purchase\0', { purchaseId: other.id });
  expect((await mcp.refusal('start_purchase', buyer.body({ NOTE: 1 }, { totalPaise: 1 }))).detail).toContain(
    'totalPaise',
  );
  expect((await mcp.refusal('search_catalog', { query: 7 })).errors[0].field).toBe('query');
  expect(await mcp.refusal('cancel_purchase', { purchaseId: other.id })).toEqual(
    await mcp.refusal('cancel_purchase', { purchaseId: 'pur_none' }),
  );
  await grant({ granted: ['view_cart', 'get_budget'], denies: [{ tool: 'get_budget' }] });
  await mcp.refusal('list_addresses');
  await mcp.refusal('get_budget');
  expect((await connectMcp(buyer.agent)).tools.map(({ name }) => name)).toEqual(['view_cart']);
  await stack.owner.patch('/v1/tools/view_cart', { enabled: false });
  await mcp.refusal('view_cart');
  await stack.owner.patch('/v1/tools/view_cart', { enabled: true });
  await stack.owner.patch(`/v1/agents/${buyer.agentId}`, { enabled: false });
  expect((await ping(buyer.agent)).status).toBe(401);

  expect(await decisions()).toEqual([
    'every_rule granted',
    'tool_known unknown_tool',
    'declared_parameters undeclared_parameter',
    'declared_parameters invalid_parameter',
    'resource_owned not_found',
    'resource_owned not_found',
    'tool_granted tool_not_granted',
    'explicit_deny tool_denied',
    'tool_enabled tool_disabled',
    'agent_enabled agent_disabled',
  ]);
});

test('a limit on start_purchase holds however the purchase is started', async () => {
  const { buyer, mcp, grant } = await guardedBuyer();
  const { merchantId, agent } = buyer;
  const earlier = await buyer.reach('awaiting_payment', { NOTE: 3 });
  const offer = await mcp.call('request_offer', buyer.body({ NOTE: 3 }));
  await mcp.call('update_cart', { items: [{ merchantId, sku: 'NOTE', quantity: 3 }] });
  await grant({ limits: [{ tool: 'start_purchase', parameter: 'items.quantity', max: 2 }] });

  const refusals = [
    await mcp.refusal('start_purchase', buyer.body({ NOTE: 3 })),
    await mcp.refusal('check_out_cart', { merchantId }),
    await mcp.refusal('reorder', { purchaseId: earlier.id }),
    await mcp.refusal('accept_offer', { offerId: offer.id }),
    (await agent.send('POST', '/v1/purchases', buyer.body({ NOTE: 3 }))).body,
    (await agent.send('POST', '/v1/purchases', { offerId: offer.id })).body,
  ];
  expect(refusals.map(({ code }) => code)).toEqual(Array(6).fill('parameter_over_limit'));
  expect((await mcp.refusal('start_purchase', buyer.body('3 notebooks'))).code).toBe('parameter_required');
  expect((await mcp.call('start_purchase', buyer.body({ NOTE: 2 }))).state).toBe('awaiting_payment');
});

test('a withheld tool is withheld over REST too, and only an owner grants it', async () => {
  const { buyer, grant } = await guardedBuyer();
  const purchase = await buyer.start();
  await grant({ granted: ['get_purchase'] });
  const replies = await Promise.all([
    buyer.agent.send('POST', '/v1/purchases', buyer.body()),
    buyer.agent.send('POST', `/v1/purchases/${purchase.id}/cancel`),
    buyer.agent.send('GET', '/v1/products?q=pen'),
  ]);
  expect(replies.map(({ body }) => body.code)).toEqual(Array(3).fill('tool_not_granted'));
  expect((await buyer.agent.get(`/v1/purchases/${purchase.id}`)).id).toBe(purchase.id);
  for (const outsider of [buyer.agent, await newPerson(stack, 'approver')])
    expect((await outsider.send('PUT', `/v1/agents/${buyer.agentId}/tools`, { granted: ['*'] })).status).toBe(
      403,
    );
  await expect(grant({ limits: [{ tool: 'reorder', parameter: 'budget', max: 1 }] })).rejects.toThrow(
    'limits[0].parameter',
  );
});

test("a task's token narrows the grants, opens only /mcp, and ends with the task", async () => {
  const { buyer } = await guardedBuyer({ denies: [{ tool: 'view_cart' }] });
  const args = [
    'tasks',
    'add',
    buyer.agentId,
    'Price pens',
    '--json',
    '--tools',
    'search_catalog',
    'view_cart',
  ];
  const task = JSON.parse((await stack.cli(args)).stdout);
  const holder = stack.as(task.token);
  const mcp = await connectMcp(holder);
  expect(mcp.tools.map(({ name }) => name)).toEqual(['search_catalog']);
  expect((await mcp.refusal('get_budget')).code).toBe('tool_outside_task');
  expect((await holder.send('POST', '/v1/purchases', buyer.body())).status).toBe(401);
  await stack.owner.post(`/v1/tasks/${task.id}/revoke`);
  expect((await ping(holder)).body.code).toBe('task_revoked');

  const timed = await stack.owner.post('/v1/tasks', { agentId: buyer.agentId, description: 'Soon over' });
  await stack.sql('update tasks set expires_at = now() where id = $1', [timed.id]);
  expect((await ping(stack.as(timed.token))).body.code).toBe('task_expired');
  await stack.sql('update tokens set expires_at = now() where agent_id = $1', [buyer.agentId]);
  expect((await ping(buyer.agent)).body.code).toBe('token_expired');
});

test('the command line edits grants', async () => {
  const { buyer, mcp } = await guardedBuyer();
  const { stdout } = await stack.cli(['tools', 'deny', buyer.agentId, '*', 'items.sku', 'wine']);
  expect(stdout).toContain('Deny any tool when items.sku is wine.');
  expect((await mcp.refusal('quote_cart', buyer.body({ WINE: 1 }))).code).toBe('value_denied');
  await stack.cli(['tools', 'clear', buyer.agentId, '*']);
  expect((await mcp.call('quote_cart', buyer.body({ WINE: 1 }))).totalPaise).toBe(80_000);
  const limit = ['agents', 'tools', 'limit', buyer.agentId, 'start_purchase', 'budgetPaise'];
  const { limits } = JSON.parse((await stack.cli([...limit, '--max-rupees', '19.99', '--json'])).stdout);
  expect(limits).toEqual([{ tool: 'start_purchase', parameter: 'budgetPaise', max: 1_999 }]);
});

test('no sequence of tool calls creates authority', async () => {
  const { buyer, mcp } = await guardedBuyer();
  const { merchantId, agentId, envelopeId } = buyer;
  const paid = await buyer.confirmed();
  // From here on every purchase needs a person, and no person acts.
  const { policy } = await stack.owner.get(`/v1/agents/${agentId}/policy`);
  await stack.owner.put(`/v1/agents/${agentId}/policy`, { ...policy, approvalAbovePaise: 0 });
  const tables =
    'approvals fit_answers envelope_grants addresses policies people agents tokens tool_grants tasks refunds';
  const authority = async () => ({
    rows: await Promise.all(
      tables.split(' ').map((table) => stack.sql(`select t::text from ${table} t order by 1`)),
    ),
    holds: await stack.sql('select * from holds where agent_id = $1', [agentId]),
    envelope: await buyer.envelope(),
    decided: await stack.sql(`select id from inbox_requests where status <> 'pending'`),
  });
  const before = await authority();

  // Each call draws its arguments from plausible values, and from the ids that earlier calls returned.
  const known = {
    purchaseId: [paid.id],
    envelopeId: [envelopeId],
    addressId: [paid.addressId],
    offerId: ['ofr_none'],
    requestId: ['req_none'],
    merchantId: [merchantId],
    sku: ['NOTE', 'CHAIR'],
    postalCode: ['411001'],
  };
  const pools = { pur: known.purchaseId, ofr: known.offerId, req: known.requestId };
  const valueFor = (name, schema, pick) => {
    if (known[name]) return known[name].at(-1 - (pick % Math.min(2, known[name].length)));
    if (schema.type === 'object') return argumentsFor(schema, pick);
    if (schema.type === 'array')
      return Array.from({ length: schema.minItems ?? 1 }, () => valueFor('', schema.items, pick));
    return schema.enum?.[0] ?? (schema.type === 'string' ? `pen ${pick}` : Math.max(1, schema.minimum ?? 1));
  };
  const argumentsFor = ({ properties, required = [] }, pick) =>
    Object.fromEntries(
      Object.entries(properties)
        .filter(([name]) => required.includes(name) || ['items', 'merchantId'].includes(name))
        .map(([name, schema]) => [name, valueFor(name, schema, pick)]),
    );

  const succeeded = new Set();
  const orders = fc.sample(fc.shuffledSubarray(mcp.tools, { minLength: mcp.tools.length }), {
    seed: 6,
    numRuns: 3,
  });
  for (const [step, { name, inputSchema }] of [mcp.tools, ...orders].flat().entries()) {
    const input = argumentsFor(inputSchema, step);
    const { result } = await mcp.attempt(
      name,
      name === 'ask_for_refund' ? { ...input, purchaseId: paid.id } : input,
    );
    if (result) succeeded.add(name);
    pools[result?.id?.slice(0, 3)]?.push(result.id);
  }
  expect(await authority()).toEqual(before);
  // The comparison means something only if the writes went through.
  expect([...succeeded]).toEqual(
    expect.arrayContaining([
      'start_purchase',
      'check_out_cart',
      'reorder',
      'accept_offer',
      'ask_for_envelope',
      'ask_to_revoke_envelope',
      'ask_for_address',
      'ask_for_refund',
    ]),
  );
});
