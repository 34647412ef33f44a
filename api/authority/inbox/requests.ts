import {
  decideInboxRequest,
  insertInboxRequest,
  type NewInboxRequest,
  readInboxRequest,
  type StoredRequest,
} from '../../../db/authority/inbox';
import type { InboxDecision, InboxRequest } from '../../../domain/authority/inbox';
import { forbidden } from '../../../domain/basics/refusal';
import { type Caller, may, PERMISSIONS, roleNames } from '../../../domain/people/access';
import type { ApiContext } from '../../basics/context';
import { REQUEST_KINDS } from './kinds';

export function withDeciders(request: StoredRequest): InboxRequest {
  const kind = REQUEST_KINDS[request.kind];
  return { ...request, decidableBy: kind ? [...PERMISSIONS[kind.permission]] : [] };
}

export async function viewRequest({ db }: ApiContext, caller: Caller, id: string): Promise<InboxRequest> {
  return withDeciders(await readInboxRequest(db, caller, id));
}

/** Filing changes nothing but the inbox. To file inside a larger transaction, use `insertInboxRequest`. */
export async function fileRequest(
  context: ApiContext,
  asker: Caller,
  request: Pick<NewInboxRequest, 'kind' | 'idempotencyKey' | 'summary' | 'reason' | 'terms'>,
): Promise<InboxRequest> {
  const id = await context.db.transaction().execute((transaction) =>
    insertInboxRequest(transaction, {
      ...request,
      requestedBy: asker.id,
      agentId: asker.role === 'agent' ? asker.id : null,
      lifetimeMs: context.windows.approvalWindowMs,
    }),
  );
  return viewRequest(context, asker, id);
}

export async function decideRequest(
  context: ApiContext,
  person: Caller,
  id: string,
  decision: InboxDecision,
): Promise<InboxRequest> {
  const request = await readInboxRequest(context.db, person, id);
  const kind = REQUEST_KINDS[request.kind];
  if (!kind || !may(person, kind.permission))
    throw forbidden('forbidden', `The ${roleNames(person)} role may not do this, so it cannot decide it.`);
  await decideInboxRequest(context.db, person, id, decision, (transaction) =>
    kind.apply(context, transaction, { person, terms: request.terms, request, proof: decision.passkey }),
  );
  const decided = await viewRequest(context, person, id);
  if (decision.approve) await kind.afterwards?.(context, decided);
  return decided;
}
