// Workflow code loads this file, so it stays free of libraries.
export const OPEN_STAGES = [
  'searching',
  'quoting',
  'awaiting_fit',
  'authorizing',
  'awaiting_approval',
  'ordering',
  'buying',
] as const;

/** `confirmed` means that at least one of its purchases was. */
export const ENDS = [
  'confirmed',
  'no_match',
  'denied',
  'rejected',
  'expired',
  'cancelled',
  'failed',
] as const;

export const REQUISITION_STATES = [...OPEN_STAGES, ...ENDS] as const;

export type OpenStage = (typeof OPEN_STAGES)[number];
export type End = (typeof ENDS)[number];
export type RequisitionState = OpenStage | End;

export function isUnderWay(state: RequisitionState): state is OpenStage {
  return (OPEN_STAGES as readonly string[]).includes(state);
}

export function isRequisitionId(id: string): boolean {
  return id.startsWith('rqn_');
}

export const REQUISITION_SIGNAL = 'requisitionChanged';

export interface RequisitionInput {
  requisitionId: string;
}

/** Where a requisition stands in Postgres. Every step returns one, and it is all the workflow knows. */
export interface RequisitionProgress {
  state: RequisitionState;
  /** The current proposal; 0 until there is one. */
  revision: number;
  /** Time until it should be looked at again unasked, by the database's clock. */
  remainingMs: number;
  /** While it is buying, the purchases that have yet to end. */
  openPurchaseIds: string[];
  code: string | null;
}

export function requisitionWorkflowId(requisitionId: string): string {
  return `requisition-${requisitionId}`;
}
