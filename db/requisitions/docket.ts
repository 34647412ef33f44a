import { chooseRoute, subjectOf } from '../../domain/authority/approvals/route';
import type { Question } from '../../domain/authority/approvals/turn';
import { quorumFor } from '../../domain/authority/policy/quorum';
import type { Policy } from '../../domain/authority/policy/schema';
import { type Proposal, sumOfCarts } from '../../domain/requisitions/proposal';
import { stillCounts } from '../authority/approvals/roster';
import { ROUTE_BOOK } from '../authority/approvals/routes';
import { policyOf } from '../authority/docket';
import type { Db } from '../basics/connect';
import type { Row } from '../basics/schema';
import { proposalAt } from './proposals';

export interface RequisitionDocket {
  hash: string;
  proposal: Proposal;
  /** What approvers are asked, or would be. It is about the sum, with whatever is bought already. */
  question: Question;
  policy: Policy;
  policyVersion: number;
}

export async function readRequisitionDocket(
  db: Db,
  requisition: Row<'requisitions'>,
): Promise<RequisitionDocket> {
  const { id, revision, askedRevision, agentId, requestedBy } = requisition;
  const { hash, proposal } = await proposalAt(db, requisition);
  const { book, stored } = await db
    .selectNoFrom([ROUTE_BOOK.as('book'), policyOf(agentId).as('stored')])
    .executeTakeFirstOrThrow();
  const approvals = await db
    .selectFrom('approvals')
    .select(['personId', 'seat'])
    .where((eb) => eb.and({ requisitionId: id, revision, cartHash: hash, approve: true }))
    .where(stillCounts('approvals.personId', 'approvals.createdAt'))
    .orderBy('id')
    .execute();
  const carts = proposal.parts.map(({ cart }) => cart);
  const { policy, version: policyVersion } = stored;
  const question = {
    route: askedRevision === revision ? requisition.route : chooseRoute(book, subjectOf(carts, requisition)),
    requestedBy,
    agentId,
    quorum: quorumFor(policy, { totalPaise: sumOfCarts(carts) }),
    forbidSelfApproval: policy.forbidSelfApproval ?? false,
    given: approvals.map(({ personId, seat }) => ({ personId, ...(seat && { seat }) })),
  };
  return { hash, proposal, question, policy, policyVersion };
}
