// An agent's token also opens REST routes. Each that does a tool's work is held to that tool's grants and limits.
import { Refusal } from '../../../domain/basics/refusal';
import type { Caller } from '../../../domain/people/access';
import type { NewPurchase } from '../../../domain/purchases/purchase';
import type { ApiContext } from '../../basics/context';
import { Firewall } from './firewall';
import { purchaseOfOffer } from './tools/offers';

/** A request that has passed its route's schemas. */
interface RestCall {
  caller: Caller;
  id: string;
  body: unknown;
  query: unknown;
}

type ToolCall = [tool: string, input: object];
type Equivalent = (call: RestCall, context: ApiContext) => ToolCall[] | Promise<ToolCall[]>;

/** The body and query are the tool's input, and the path's id is its `idParameter`. */
function sameAs(tool: string, idParameter?: string): Equivalent {
  return ({ id, body, query }) => [
    [tool, { ...(body as object), ...(query as object), ...(idParameter && { [idParameter]: id }) }],
  ];
}

const search: Equivalent = ({ query }) => {
  const { q, cursor, ...filters } = query as { q?: string; cursor?: number };
  return [['search_catalog', { ...filters, query: q ?? '', offset: cursor }]];
};

const purchase: Equivalent = async ({ caller, body }, context) => {
  const { offerId, ...rest } = body as NewPurchase;
  if (rest.bill)
    return [
      ['pay_bill', rest],
      ['start_purchase', rest],
    ];
  if (!offerId) return [['start_purchase', rest]];
  // An offer that is not this agent's is left for the route to refuse.
  const bought = await purchaseOfOffer({ context, caller }, { ...rest, offerId }).catch((error: unknown) => {
    if (error instanceof Refusal) return rest;
    throw error;
  });
  return [
    ['accept_offer', { ...rest, offerId }],
    ['start_purchase', bought],
  ];
};

/** A test fails if a route that lets an agent change something is missing here. */
export const REST_EQUIVALENTS: Record<string, Equivalent> = {
  'get /v1/addresses': sameAs('list_addresses'),
  'get /v1/addresses/:id': sameAs('list_addresses'),
  'get /v1/agents/:id/policy': sameAs('get_budget'),
  'get /v1/agents/:id/policy/versions': sameAs('get_budget'),
  'get /v1/envelopes': sameAs('get_budget'),
  'get /v1/envelopes/:id': sameAs('get_budget'),
  'get /v1/merchants': sameAs('describe_catalog'),
  'get /v1/payables': sameAs('list_purchases'),
  'get /v1/payables/:id': sameAs('list_purchases'),
  'get /v1/products': search,
  'get /v1/purchases': sameAs('list_purchases'),
  'get /v1/purchases/:id': sameAs('get_purchase', 'purchaseId'),
  'get /v1/purchases/:id/document': sameAs('get_purchase', 'purchaseId'),
  'get /v1/purchases/:id/order': sameAs('track_order', 'purchaseId'),
  'get /v1/purchases/:id/ap2': sameAs('get_receipt', 'purchaseId'),
  'get /v1/purchases/:id/receipt': sameAs('get_receipt', 'purchaseId'),
  'get /v1/purchases/:id/receipt.html': sameAs('get_receipt', 'purchaseId'),
  'get /v1/purchases/:id/timeline': sameAs('get_purchase', 'purchaseId'),
  'get /v1/requests': sameAs('get_request'),
  'get /v1/requests/:id': sameAs('get_request', 'requestId'),
  'get /v1/requisitions': sameAs('list_purchases'),
  'get /v1/requisitions/:id': sameAs('get_requisition', 'requisitionId'),
  'get /v1/requisitions/:id/timeline': sameAs('get_requisition', 'requisitionId'),
  'post /v1/documents': sameAs('pay_bill'),
  'post /v1/offers': sameAs('request_offer'),
  'post /v1/preflight': sameAs('preflight'),
  'post /v1/purchases': purchase,
  'post /v1/purchases/:id/cancel': sameAs('cancel_purchase', 'purchaseId'),
  'post /v1/purchases/:id/e-invoices': ({ id }) => [['submit_invoice', { purchaseId: id }]],
  'post /v1/purchases/:id/invoices': sameAs('submit_invoice', 'purchaseId'),
  'post /v1/requisitions': ({ body }) => [
    ['start_requisition', body as object],
    ['start_purchase', body as object],
  ],
  'post /v1/requisitions/:id/cancel': ({ id }) => [
    ['cancel_requisition', { requisitionId: id }],
    ['cancel_purchase', {}],
  ],
};

export async function guardRestCall(
  context: ApiContext,
  { method, path }: { method: string; path: string },
  call: RestCall,
): Promise<void> {
  const { caller } = call;
  const equivalent = caller.role === 'agent' && REST_EQUIVALENTS[`${method} ${path}`];
  if (!equivalent) return;
  const visitor = { agent: caller, caller, tokenId: null, taskId: null, cartId: caller.id };
  const firewall = new Firewall(context, { ...visitor, door: 'rest' });
  for (const [tool, input] of await equivalent(call, context)) await firewall.guard(tool, input);
}
