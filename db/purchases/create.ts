import { sql } from 'kysely';
import { hashJson } from '../../domain/basics/canonical';
import { newId } from '../../domain/basics/ids';
import { forbidden, invalidField, keyReused } from '../../domain/basics/refusal';
import { newSecret } from '../../domain/basics/secrets';
import { billKey } from '../../domain/merchants/bill';
import { actingFor, askedBy, type Caller } from '../../domain/people/access';
import type { NewPurchase } from '../../domain/purchases/purchase';
import type { Db } from '../basics/connect';
import { asRows, prepare } from '../basics/prepared';
import { itemsOfOpenOffer } from '../merchants/offers';
import { chooseAddress } from '../people/addresses';
import { findAgent } from '../people/agents';
import { teamFor } from '../people/teams';
import { admitBill } from './bills';
import { WORK_WINDOW_MS } from './change';

export interface Windows {
  approvalWindowMs: number;
  paymentWindowMs: number;
}

/** Stores the purchase under the caller's key, or finds the one that key already made. Returns its id. */
export async function createPurchase(
  db: Db,
  caller: Caller,
  givenKey: string,
  body: NewPurchase,
  windows: Windows,
  recurringRunId?: string,
): Promise<string> {
  const { requestedBy, idempotencyKey } = askedBy(caller, givenKey);
  const bodyHash = hashJson(body);
  // Looked up first, so that a repeat gets its answer even if the address or agent has gone since.
  const [earlier] = await selectEarlier(db, requestedBy, idempotencyKey);
  if (earlier && earlier.bodyHash !== bodyHash) throw keyReused();
  if (earlier) return earlier.id;

  const { request = null, offerId = null, budgetPaise = null, metadata = {} } = body;
  const note = body.note || null;
  const agentId = await chooseAgent(db, caller, body.agentId);
  const team = await teamFor(db, requestedBy, agentId);
  const addressId = await chooseAddress(db, body.addressId, team);
  const { items: listed = null, merchantId = null } = offerId
    ? await itemsOfOpenOffer(db, offerId, {
        agentId,
        merchantId: body.merchantId,
        requestedBy,
        idempotencyKey,
      })
    : body;
  const bill =
    body.bill && merchantId
      ? await admitBill(db, merchantId, body.bill, { caller, requestedBy, idempotencyKey })
      : null;
  const items = bill ? [{ sku: bill.number, quantity: 1 }] : listed;
  const wanted = request === null ? 'a list of items' : `"${request}"`;
  const asker = caller.lentBy ? `${caller.lentBy.name}, through ${caller.name},` : caller.name;
  const id = newId('pur');
  const purchase = {
    id,
    agentId,
    requestedBy,
    teamId: team?.id,
    idempotencyKey,
    bodyHash,
    request,
    offerId,
    recurringRunId,
    budgetPaise,
    addressId,
    ...windows,
    note,
    metadata,
    bill,
    billKey: bill && billKey(bill.number),
    items,
    merchantId,
    confirmFit: body.confirmFit ?? request !== null,
    payToken: newSecret('co'),
  };
  const summary = bill
    ? `${asker} asked to pay the bill ${bill.number}.`
    : `${asker} asked for ${offerId ? `the lines of offer ${offerId}` : wanted}.`;
  const data = {
    request,
    items,
    budgetPaise,
    addressId,
    recurringRunId,
    ...(caller.lentBy && { requestedBy }),
    ...(team && { teamId: team.id }),
    ...(offerId && { offerId }),
    ...(bill && { bill }),
    ...(note && { note }),
    ...(body.metadata && { metadata }),
  };
  const [stored] = await insertPurchase(
    db,
    asRows([purchase]),
    WORK_WINDOW_MS,
    caller.id,
    summary,
    JSON.stringify(data),
  );
  // If a twin request won the race, the second pass finds its purchase, or that its offer or bill is used.
  return stored ? id : createPurchase(db, caller, givenKey, body, windows, recurringRunId);
}

const selectEarlier = prepare<[string, string], { id: string; bodyHash: string }>(
  (requestedBy, key) =>
    sql`select id, body_hash from purchases where requested_by = ${requestedBy} and idempotency_key = ${key}`,
);

const GIVEN = sql`id, agent_id, requested_by, team_id, idempotency_key, body_hash, request, offer_id, recurring_run_id,
  budget_paise, address_id, approval_window_ms, payment_window_ms, note, metadata, bill, bill_key, items, merchant_id,
  confirm_fit, pay_token`;

const insertPurchase = prepare<[string, number, string, string, string], { id: number }>(
  (purchase, windowMs, actor, summary, data) => sql`
    with stored as (
      insert into purchases (${GIVEN}, requested_merchant_id, state, deadline_at, event_count)
      select ${GIVEN}, merchant_id, 'searching', now() + ${windowMs} * interval '1 millisecond', 1
      from json_populate_recordset(null::purchases, ${purchase})
      on conflict do nothing returning id, agent_id, merchant_id)
    insert into audit_events (type, actor, agent_id, merchant_id, purchase_id, number, summary, data)
    select 'purchase.requested', ${actor}, agent_id, merchant_id, id, 1, ${summary}, ${data} from stored
    returning id`,
);

export async function chooseAgent(db: Db, caller: Caller, agentId: string | undefined): Promise<string> {
  if (caller.role === 'agent' && (agentId ?? caller.id) === caller.id) return caller.id;
  if (!agentId) throw invalidField('agentId', 'is required when a person starts a purchase');
  const agent = await findAgent(db, actingFor(caller, 'buy'), agentId);
  if (agent) return agent.id;
  throw caller.role === 'owner'
    ? invalidField('agentId', 'is not a known agent')
    : forbidden('agent_not_assigned', 'agentId: you may not buy through that agent');
}
