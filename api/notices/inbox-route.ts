import { readMessages } from '../../db/authority/approvals/messages';
import { listInboxRequests } from '../../db/authority/inbox';
import { listPasskeys } from '../../db/authority/passkeys/register';
import { isBuyer } from '../../db/notices/audience';
import { waitingOnPurchases } from '../../db/notices/waiting';
import { countOpenDifferences } from '../../db/operations/reconciliations';
import { listRequisitions, type RequisitionFilter } from '../../db/requisitions/views';
import { inboxSchema, MOST_WAITING, type Waiting, WAITING_KINDS } from '../../domain/notices/waiting';
import { actingFor, type Caller, may } from '../../domain/people/access';
import type { Requisition } from '../../domain/requisitions/requisition';
import { REQUEST_KINDS } from '../authority/inbox/kinds';
import type { ApiContext } from '../basics/context';
import { route } from '../basics/route';

type Source = (context: ApiContext, person: Caller) => Promise<Waiting[]>;

const requisitions: Source = async ({ db, links }, person) => {
  const list = async (reader: Caller, filter: Partial<RequisitionFilter>): Promise<Requisition[]> =>
    (await listRequisitions(db, links, reader, { ...filter, limit: MOST_WAITING })).items.reverse();
  const asked = may(person, 'answerApproval') ? await list(person, { waitingFor: 'me' }) : [];
  const found = asked.map((requisition) => waitingOf('approval', requisition));
  if (!may(person, 'answerFit')) return found;

  const buyer = actingFor(person, 'answerFit');
  for (const requisition of await list(buyer, { state: ['awaiting_fit', 'awaiting_approval'] })) {
    const { id, state, agentId, requestedBy } = requisition;
    if (!isBuyer(buyer, { agentId, requestedBy: requestedBy.id })) continue;
    const last = state === 'awaiting_approval' && (await readMessages(db, id)).at(-1);
    if (state === 'awaiting_fit') found.push(waitingOf('fit', requisition));
    else if (last && last.actor !== person.id)
      found.push({ ...waitingOf('question', requisition), detail: last.text });
  }
  return found;
};

function waitingOf(kind: Waiting['kind'], { id, request, lines, carts, totalPaise }: Requisition): Waiting {
  return {
    kind,
    id,
    title: [...(request ?? lines.map(({ wanted }) => wanted).join(', '))].slice(0, 120).join(''),
    detail: carts.map(({ merchantName }) => merchantName).join(', ') || null,
    amountPaise: totalPaise || null,
    path: `/requisitions/${id}`,
  };
}

const requests: Source = async ({ db }, person) => {
  if (!may(person, 'answerApproval')) return [];
  const { items } = await listInboxRequests(db, person, { status: ['pending'], limit: MOST_WAITING });
  return items
    .filter(
      ({ kind, requestedBy }) =>
        REQUEST_KINDS[kind] && may(person, REQUEST_KINDS[kind].permission) && requestedBy.id !== person.id,
    )
    .map(({ id, summary, requestedBy }) => ({
      kind: 'request',
      id,
      title: summary,
      detail: `From ${requestedBy.name}`,
      amountPaise: null,
      path: '/inbox',
    }));
};

const passkeys: Source = async ({ db, trust }, person) => {
  if (!may(person, 'manage')) return [];
  return (await listPasskeys(db, trust, person))
    .filter(({ status }) => status === 'waiting')
    .slice(0, MOST_WAITING)
    .map(({ id, personName, label }) => ({
      kind: 'passkey',
      id,
      title: personName,
      detail: label,
      amountPaise: null,
      path: '/passkeys',
    }));
};

const differences: Source = async ({ db }, person) => {
  const count = may(person, 'repair') || may(person, 'pay') ? await countOpenDifferences(db) : 0;
  if (count === 0) return [];
  const [title, detail] = ["Our records and a provider's differ", `Open differences: ${count}`];
  return [{ kind: 'attention', id: 'differences', title, detail, amountPaise: null, path: '/attention' }];
};

const SOURCES: Source[] = [
  ({ db }, person) => waitingOnPurchases(db, person),
  requisitions,
  requests,
  passkeys,
  differences,
];

export const inboxRoute = route({
  method: 'get',
  path: '/v1/inbox',
  summary: 'List everything that waits for you, the most pressing kind first',
  permission: 'readAsPerson',
  reply: inboxSchema,
  async handle(context, { caller }) {
    const found: Waiting[] = [];
    // In turn: every open dashboard polls this, and must not take the connections that purchases need.
    for (const source of SOURCES) found.push(...(await source(context, caller)));
    return { items: WAITING_KINDS.flatMap((kind) => found.filter((item) => item.kind === kind)) };
  },
});
