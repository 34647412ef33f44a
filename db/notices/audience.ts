// Who has to hear of a purchase, worked out from the purchase as it stands.
import { type RawBuilder, sql } from 'kysely';
import { turnOf } from '../../domain/authority/approvals/turn';
import type { PersonChannel } from '../../domain/notices/channel';
import type { NewsKind } from '../../domain/notices/purchase-text';
import { type Caller, may, withRole } from '../../domain/people/access';
import { isOpen, type PurchaseState } from '../../domain/purchases/states';
import { isRequisitionId, isUnderWay, type RequisitionState } from '../../domain/requisitions/states';
import { readRoster } from '../authority/approvals/roster';
import { readDockets } from '../authority/docket';
import type { Db } from '../basics/connect';
import { ofListedAgent } from '../basics/listed';
import type { Value } from '../basics/prepared';
import type { Row } from '../basics/schema';
import { peekRequisition } from '../requisitions/change';
import { readRequisitionDocket } from '../requisitions/docket';

const MOST_WAITING = 1_000;
const MOST_WAITING_REQUISITIONS = 200;

/** One of an enabled person's channels. */
export interface Listener extends Caller {
  channel: PersonChannel;
  muted: string[];
}

export async function listListeners(db: Db): Promise<Listener[]> {
  const { rows } = await sql<Omit<Listener, 'role'>>`
    select id, name, people.roles, channel, muted from person_channels join people on id = person_id
    order by id, channel`.execute(db);
  return rows.map(withRole);
}

/** Whoever asked for a purchase pays for it. What an agent asked for falls to the owners. */
export function isBuyer(person: Caller, purchase: { agentId: string; requestedBy: string }): boolean {
  const { agentId, requestedBy } = purchase;
  return requestedBy === agentId ? person.role === 'owner' : requestedBy === person.id;
}

type StandingRow = Awaited<ReturnType<ReturnType<typeof selectStandings>['execute']>>[number];

/** `askedIds` are those whose turn it is to approve. */
export type Standing = Omit<StandingRow, 'state'> & {
  state: PurchaseState | RequisitionState;
  askedIds: string[];
  /** Whether it has an end to tell of. A person's requisition leaves that to the purchases that it opened. */
  hasOutcome: boolean;
};

export async function readStanding(db: Db, purchaseId: string): Promise<Standing> {
  if (isRequisitionId(purchaseId)) return standingOf(db, await peekRequisition(db, purchaseId));
  const row = await selectStandings(db).where('id', '=', purchaseId).executeTakeFirstOrThrow();
  return (await withAsked(db, [row]))[0] as Standing;
}

/** The newest purchases and requisitions that wait for a person. */
export async function waitingPurchases(db: Db): Promise<Standing[]> {
  const rows = await selectStandings(db)
    .where('closedAt', 'is', null)
    .where('state', 'in', ['awaiting_fit', 'awaiting_approval', 'awaiting_payment'])
    .where(ofListedAgent('agentId'))
    .orderBy('id', 'desc')
    .limit(MOST_WAITING)
    .execute();
  const requisitions = await db
    .selectFrom('requisitions')
    .selectAll()
    .where('state', 'in', ['awaiting_fit', 'awaiting_approval'])
    .where(ofListedAgent('agentId'))
    .orderBy('id', 'desc')
    .limit(MOST_WAITING_REQUISITIONS)
    .execute();
  const standings = await withAsked(db, rows);
  for (const requisition of requisitions) standings.push(await standingOf(db, requisition));
  return standings;
}

async function standingOf(db: Db, requisition: Row<'requisitions'>): Promise<Standing> {
  const { id, state, revision, agentId, requestedBy, followUp } = requisition;
  const { told, hasPurchases } = await db
    .selectNoFrom([
      toldOf(id).as('told'),
      sql<boolean>`exists (select from purchases where requisition_id = ${id})`.as('hasPurchases'),
    ])
    .executeTakeFirstOrThrow();
  const { asked = [] } =
    state === 'awaiting_approval'
      ? turnOf((await readRequisitionDocket(db, requisition)).question, await readRoster(db))
      : {};
  return {
    id,
    state,
    revision,
    agentId,
    requestedBy,
    followUp,
    told,
    recurringRunId: null,
    unfilled: [],
    merchantName: null,
    askedIds: asked.map(({ person }) => person.id),
    hasOutcome: !isUnderWay(state) && (!hasPurchases || requestedBy === agentId),
  };
}

export function newsFor(person: Caller, purchase: Standing): NewsKind | null {
  const { state } = purchase;
  if (state === 'awaiting_approval') return approvalNewsFor(person, purchase);
  if (!isBuyer(person, purchase)) return null;
  if (state === 'awaiting_fit') return may(person, 'answerFit') ? 'fit' : null;
  if (state === 'awaiting_payment') return 'pay';
  return purchase.hasOutcome && awaitsOutcome(person, purchase) ? 'outcome' : null;
}

function approvalNewsFor(person: Caller, { askedIds, followUp }: Standing): NewsKind | null {
  if (!askedIds.includes(person.id)) return null;
  if (followUp?.escalation?.standInId === person.id) return followUp.escalation.done ? 'escalation' : null;
  return followUp?.reminder?.done ? 'reminder' : 'approval';
}

/** What an agent or a schedule buys without troubling anyone also ends in silence, unless a list came up short. */
function awaitsOutcome(person: Caller, purchase: Standing): boolean {
  const { state, requestedBy, recurringRunId, unfilled, told } = purchase;
  if (told.some((entry) => entry.startsWith(`${person.id} `))) return true;
  return requestedBy === person.id && (!recurringRunId || state !== 'confirmed' || unfilled.length > 0);
}

async function withAsked(db: Db, rows: StandingRow[]): Promise<Standing[]> {
  const ids = rows.filter(({ state }) => state === 'awaiting_approval').map(({ id }) => id);
  if (ids.length === 0) return rows.map((row) => ({ ...row, askedIds: [], hasOutcome: !isOpen(row.state) }));
  const [docketOf, roster] = [await readDockets(db, ids), await readRoster(db)];
  return rows.map((row) => {
    const asked = row.state === 'awaiting_approval' ? turnOf(docketOf(row.id).question, roster).asked : [];
    return { ...row, askedIds: asked.map(({ person }) => person.id), hasOutcome: !isOpen(row.state) };
  });
}

/** Version 1 left cards that have no notice. */
const toldOf = (id: Value<string>): RawBuilder<string[]> => sql`array(
  select concat_ws(' ', person_id, channel, key) from notices where purchase_id = ${id} and person_id is not null
  union select concat_ws(' ', person_id, 'telegram', purchase_id || ':' || revision || ':' || kind)
    from telegram_cards where purchase_id = ${id} and closed_at is null)`;

const selectStandings = (db: Db) =>
  db
    .selectFrom('purchases')
    .select(['id', 'state', 'revision', 'agentId', 'requestedBy', 'followUp', 'recurringRunId', 'unfilled'])
    .select([
      sql<string | null>`(select name from merchants where id = purchases.merchant_id)`.as('merchantName'),
      toldOf(sql.ref('purchases.id')).as('told'),
    ]);
