import type { Facts } from '../../domain/authority/policy/facts';
import { evaluateSum } from '../../domain/authority/policy/sum';
import type { Verifier } from '../../domain/basics/jws';
import { proposalHash } from '../../domain/requisitions/proposal';
import { askForApproval } from '../authority/approvals/follow-up';
import { readFacts } from '../authority/facts';
import type { RequisitionChange } from './change';
import { readRequisitionDocket } from './docket';
import { giveUp } from './proposals';

/** Judges the sum. It holds nothing: each purchase is judged again, under the lock, as it places its own hold. */
export async function authorizeRequisition(
  change: RequisitionChange,
  verifier: Verifier,
  linePaise: number | null,
): Promise<void> {
  const { transaction, subject } = change;
  const { id: requisitionId, revision, agentId, teamId, budgetPaise, requestedBy } = subject;
  const { hash, proposal, question, policy, policyVersion } = await readRequisitionDocket(
    transaction,
    subject,
  );
  const stored = { version: policyVersion, policy };
  const { route, given } = question;
  const fresh: Facts[] = [];
  const standing: Facts[] = [];
  for (const { cart, purchaseId } of proposal.parts) {
    const about = {
      cart,
      budgetPaise,
      requestedBy,
      given,
      route,
      purchaseId: '',
      agentId,
      teamId,
      policy: stored,
    };
    (purchaseId ? standing : fresh).push({
      ...(await readFacts(transaction, verifier, about)).facts,
      linePaise,
    });
  }
  const [first, ...others] = fresh;
  const carts = proposal.parts.map(({ cart }) => cart);
  if (!first || proposalHash({ version: 1, requisitionId, revision, carts }) !== hash)
    return giveUp(change, 'failed', {
      code: 'cart_tampered',
      detail: 'The stored carts no longer match their hash.',
    });

  const decision = evaluateSum(stored, [first, ...others], standing);
  const { detail, ...verdict } = decision;
  change.set({ decision, route, askedRevision: revision });
  change.record('policy.evaluated', detail, { revision, cartHash: hash, ...verdict });
  switch (decision.verdict) {
    case 'allow':
      return change.enter('ordering');
    case 'needs_approval':
      return askForApproval(change, policy, question);
    case 'deny':
      return giveUp(change, 'denied', decision);
  }
}
