import type { ReactNode } from 'react';
import type { Requisition } from '../../../domain/requisitions/requisition';
import { isUnderWay, type RequisitionState } from '../../../domain/requisitions/states';
import { Reason } from '../../basics/components';
import { type Stage, Stages } from '../parts/stages';
import { StateBadge } from '../parts/state';
import { WaitsForApproval, WaitsForBuyer } from '../parts/waits-for';
import type { Shown } from './parts';

const STAGE_OF: Partial<Record<RequisitionState, Stage>> = {
  searching: 'Find',
  quoting: 'Find',
  awaiting_fit: 'Choose',
  authorizing: 'Limits',
  awaiting_approval: 'Approve',
  ordering: 'Order',
};

const DOING: Partial<Record<RequisitionState, string>> = {
  searching: 'Looking for each line at every merchant.',
  quoting: 'Merchants are quoting.',
  authorizing: "Checking it against the company's limits.",
  ordering: 'Ordering from each merchant.',
  buying: 'Ordering from each merchant.',
  confirmed: 'The confirmed purchases below are ordered.',
};

const isToPay = ({ carts }: Requisition): boolean =>
  carts.some(({ purchaseState }) => purchaseState === 'awaiting_payment');

function stageOf(requisition: Requisition): Stage | null {
  const { state, purchaseIds, decision, carts } = requisition;
  if (state === 'confirmed') return null;
  if (STAGE_OF[state]) return STAGE_OF[state];
  if (purchaseIds.length > 0) return isToPay(requisition) ? 'Pay' : 'Order';
  if (state === 'denied') return 'Limits';
  if (decision) return decision.verdict === 'needs_approval' ? 'Approve' : 'Limits';
  return carts.length > 0 ? 'Choose' : 'Find';
}

export function RequisitionStages({ requisition }: Shown): ReactNode {
  const { state, approvals } = requisition;
  return (
    <Stages
      stage={stageOf(requisition)}
      isMoving={isUnderWay(state)}
      needless={{ Approve: approvals.length === 0 }}
    />
  );
}

function sentenceOf(requisition: Requisition): ReactNode {
  const { id, state, reason } = requisition;
  if (reason) return <Reason detail={reason.detail} />;
  if (state === 'awaiting_fit') return <WaitsForBuyer subject={requisition} to="confirm the products" />;
  if (state === 'awaiting_approval') return <WaitsForApproval path={`/v1/requisitions/${id}`} />;
  return isToPay(requisition) ? <WaitsForBuyer subject={requisition} to="pay" /> : DOING[state];
}

/** Where it is, and who it waits for. */
export function RequisitionStanding({ requisition }: Shown): ReactNode {
  return (
    <>
      <StateBadge state={requisition.state} /> {sentenceOf(requisition)}
    </>
  );
}
