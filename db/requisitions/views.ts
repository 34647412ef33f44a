import { sql } from 'kysely';
import type { Briefing } from '../../domain/authority/approvals/briefing';
import { turnOf } from '../../domain/authority/approvals/turn';
import type { Page, PageQuery } from '../../domain/basics/fields';
import { conflict, notFound } from '../../domain/basics/refusal';
import { pricingOf } from '../../domain/merchants/cart';
import type { Caller } from '../../domain/people/access';
import type { PurchaseState } from '../../domain/purchases/states';
import { choicesFor, type Option } from '../../domain/requisitions/needs';
import { type Proposal, sumOfCarts } from '../../domain/requisitions/proposal';
import type { Requisition } from '../../domain/requisitions/requisition';
import { type RequisitionState, requisitionWorkflowId } from '../../domain/requisitions/states';
import { readRoster, stillCounts } from '../authority/approvals/roster';
import type { Db } from '../basics/connect';
import { ofListedAgent } from '../basics/listed';
import { readPage } from '../basics/paging';
import { briefOn } from '../purchases/briefing';
import { isVisible, type Links } from '../purchases/views';
import { peekRequisition } from './change';
import { readRequisitionDocket } from './docket';

const MOST_CHOICES = 8;
const MOST_WAITING = 200;

export interface RequisitionFilter extends PageQuery {
  state?: RequisitionState[];
  waitingFor?: 'me';
}

/** Someone else's requisition gets the same answer as one that does not exist. */
export async function requireVisibleRequisition(
  db: Db,
  caller: Caller,
  id: string,
): Promise<RequisitionState> {
  const visible = db
    .selectFrom('requisitions')
    .select('state')
    .where('id', '=', id)
    .where(isVisible(caller, 'requisitions'));
  return (await visible.executeTakeFirstOrThrow(missing)).state;
}

export async function readRequisition(
  db: Db,
  links: Links,
  caller: Caller,
  id: string,
): Promise<Requisition> {
  return toRequisition(
    await selectViews(db, caller).where('id', '=', id).executeTakeFirstOrThrow(missing),
    links,
  );
}

/** Newest first. */
export async function listRequisitions(
  db: Db,
  links: Links,
  caller: Caller,
  filter: RequisitionFilter,
): Promise<Page<Requisition>> {
  let query = selectViews(db, caller).where(ofListedAgent('agentId'));
  if (filter.state) query = query.where('state', 'in', filter.state);
  if (filter.waitingFor) query = query.where(sql<boolean>`id = any(${await waitingFor(db, caller.id)})`);
  return readPage(query, filter, (row) => toRequisition(row, links));
}

export async function readRequisitionBriefing(db: Db, readerId: string, id: string): Promise<Briefing> {
  const requisition = await peekRequisition(db, id);
  if (requisition.revision === 0) throw conflict('wrong_state', 'The requisition has no carts to approve.');
  const { hash, proposal, question } = await readRequisitionDocket(db, requisition);
  return briefOn(db, readerId, requisition, {
    hash,
    question,
    carts: proposal.parts.map(({ cart }) => cart),
  });
}

async function waitingFor(db: Db, personId: string): Promise<string[]> {
  const waiting = db.selectFrom('requisitions').selectAll().where('state', '=', 'awaiting_approval');
  const roster = await readRoster(db);
  const ids: string[] = [];
  for (const requisition of await waiting.orderBy('id', 'desc').limit(MOST_WAITING).execute()) {
    const { question } = await readRequisitionDocket(db, requisition);
    if (turnOf(question, roster).asked.some(({ person }) => person.id === personId)) ids.push(requisition.id);
  }
  return ids;
}

const missing = (): Error => notFound('requisition');

interface Opened {
  id: string;
  state: PurchaseState;
  merchantId: string;
  revision: number;
}

/** One statement, so that every part of the view is from the same moment. */
const selectViews = (db: Db, caller: Caller) =>
  db
    .selectFrom('requisitions')
    .where(isVisible(caller, 'requisitions'))
    .selectAll()
    .select([
      sql<string>`(select name from agents where id = requisitions.agent_id)`.as('agentName'),
      sql<string | null>`(select name from people where id = requisitions.requested_by)`.as('requesterName'),
      sql<
        Requisition['team']
      >`(select json_build_object('id', id, 'name', name) from teams where id = team_id)`.as('team'),
      sql<[id: string, name: string][] | null>`(
        select json_agg(json_build_array(id, name)) from merchants where kind <> 'payee')`.as('merchants'),
      sql<{ hash: string; proposal: Proposal } | null>`(
        select json_build_object('hash', hash, 'proposal', proposal) from proposals
        where requisition_id = requisitions.id and revision = requisitions.revision)`.as('current'),
      sql<Opened[] | null>`(
        select json_agg(json_build_object('id', id, 'state', state, 'merchantId', merchant_id,
          'revision', share -> 'revision') order by id)
        from purchases where requisition_id = requisitions.id)`.as('purchases'),
      sql<Requisition['approvals'] | null>`(
        select json_agg(json_build_object('id', approvals.id, 'personId', person_id, 'personName', people.name,
          'approve', approve, 'cartHash', cart_hash, 'comment', comment, 'seat', seat,
          'lapsed', approve and requisitions.state = 'awaiting_approval' and revision = requisitions.revision
            and not ${stillCounts('approvals.personId', 'approvals.createdAt')}
        ) order by approvals.id)
        from approvals join people on people.id = person_id where requisition_id = requisitions.id)`.as(
        'approvals',
      ),
    ]);

type ViewRow = Awaited<ReturnType<ReturnType<typeof selectViews>['execute']>>[number];

function toRequisition(row: ViewRow, links: Links): Requisition {
  const { id, state, reason, agentId, agentName, team, request, againOf, note, budgetPaise, addressId } = row;
  const { revision, planning, decision, followUp, setback, needs, current } = row;
  const { parts = [], quotes = [], leftOut = row.leftOut, saving = null } = current?.proposal ?? {};
  const purchases = row.purchases ?? [];
  const names = new Map(row.merchants);
  const named = (merchantId: string): { merchantId: string; merchantName: string } => ({
    merchantId,
    merchantName: names.get(merchantId) ?? merchantId,
  });
  const product = ({
    merchantId,
    sku,
    title,
    quantity,
    unitPricePaise,
  }: Option): NonNullable<Line['product']> => ({
    ...named(merchantId),
    sku,
    title,
    quantity,
    unitPricePaise,
  });
  return {
    id,
    state,
    reason,
    agentId,
    agentName,
    requestedBy: { id: row.requestedBy, name: row.requesterName ?? agentName },
    team,
    request,
    againOf,
    note,
    budgetPaise,
    addressId,
    planning,
    revision,
    hash: current?.hash ?? null,
    totalPaise: sumOfCarts(parts.map(({ cart }) => cart)),
    carts: parts.map(({ cart, purchaseId }) => {
      const purchase = purchases.find((one) =>
        purchaseId ? one.id === purchaseId : one.revision === revision && one.merchantId === cart.merchantId,
      );
      return {
        ...named(cart.merchantId),
        ...pricingOf(cart),
        account: cart.account ?? null,
        purchaseId: purchase?.id ?? null,
        purchaseState: purchase?.state ?? null,
      };
    }),
    lines: needs.map((need) => ({
      wanted: need.wanted,
      product: need.chosen && product(need.chosen),
      reason: need.chosen ? null : need.reason,
      choices: (state === 'awaiting_fit' && !need.purchaseId ? choicesFor(need) : [])
        .slice(0, MOST_CHOICES)
        .map((choice) => ({ ...product(choice), isMatch: choice.isMatch })),
      purchaseId: need.purchaseId,
    })),
    unfilled: needs.flatMap(({ chosen, wanted, reason: why }) =>
      !chosen && why ? { wanted, reason: why } : [],
    ),
    quotes,
    leftOut,
    saving,
    setback,
    decision,
    approvals: row.approvals ?? [],
    followUp,
    purchaseIds: purchases.map((purchase) => purchase.id),
    workflowUrl: links.workflowUrl(requisitionWorkflowId(id)),
    expiresAt: state.startsWith('awaiting_') ? row.deadlineAt.toISOString() : null,
    createdAt: row.createdAt.toISOString(),
    updatedAt: row.updatedAt.toISOString(),
  };
}

type Line = Requisition['lines'][number];
