import { randomBytes } from 'node:crypto';
import { NO_LIMITS } from './buyer';
import type { Stack } from './stack';

/** An agent that may buy from new merchants, and no others. Each is a price list's rows, or `{ rows, ...details }`. */
export async function newMarket(
  stack: Stack,
  lists,
  { policy = {}, envelope = { limitPaise: 10_000_000 } } = {},
) {
  const ids = {};
  for (const [name, list] of Object.entries(lists)) {
    const { rows, header = 'sku,title,category,price,stock', ...details } = list.rows ? list : { rows: list };
    ids[name] = `${name}-${randomBytes(4).toString('hex')}`;
    await stack.owner.post(`/v1/merchants/${ids[name]}/imports`, [header, ...rows].join('\n'));
    await stack.owner.patch(`/v1/merchants/${ids[name]}`, { name, ...details });
  }
  const { id: agentId, token } = await stack.owner.post('/v1/agents', {
    name: `Agent ${randomBytes(4).toString('hex')}`,
  });
  await stack.owner.put(`/v1/agents/${agentId}/policy`, {
    ...NO_LIMITS,
    allowedMerchants: Object.values(ids),
    ...policy,
  });
  if (envelope) await stack.owner.post('/v1/envelopes', { agentId, ...envelope });
  const agent = stack.as(token);
  const ask = async (state, request, more = {}) =>
    reaches(stack, await agent.post('/v1/requisitions', { request, ...more }), state);
  const edit = (name, sku, change) =>
    stack.merchantSql(`update variants set ${change} where merchant_id = $1 and sku = $2`, [ids[name], sku]);
  return { ids, agentId, agent, ask, edit };
}

export async function reaches(stack: Stack, { id }, state) {
  const requisition = await stack.owner.get(`/v1/requisitions/${id}?until=${state}`);
  if (requisition.state === state) return requisition;
  throw new Error(`Expected ${state}, but it is ${requisition.state}: ${JSON.stringify(requisition.reason)}`);
}

export const sayFit = (person, { id, hash }, answer = {}) =>
  person.post(`/v1/requisitions/${id}/fit`, { accept: true, hash, ...answer });

export const sayApproval = (person, { id, hash }, answer = {}) =>
  person.post(`/v1/requisitions/${id}/approval`, { approve: true, hash, ...answer });

/** Such as { north: ['10 × PEN'] }. */
export const goodsOf = ({ carts }) =>
  Object.fromEntries(
    carts.map(({ merchantName, lines }) => [
      merchantName,
      lines.map((line) => `${line.quantity} × ${line.sku}`),
    ]),
  );
