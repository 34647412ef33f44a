import {
  type Client,
  WorkflowExecutionAlreadyStartedError,
  WorkflowNotFoundError,
  type WorkflowStartOptions,
} from '@temporalio/client';
import { Outage } from '../../domain/basics/outage';
import {
  BLOCK_SIGNAL,
  type BlockInput,
  LANE_SIGNAL,
  type LaneInput,
  ORDER_SIGNAL,
  PAYABLE_SIGNAL,
  type PurchaseInput,
  type PurchaseSignal,
  purchaseWorkflowId,
  type ReconcileInput,
  type RecoveryInput,
  REFUND_SIGNAL,
  type RefundInput,
  refundWorkflowId,
} from '../../domain/purchases/orchestration';
import {
  REQUISITION_SIGNAL,
  type RequisitionInput,
  requisitionWorkflowId,
} from '../../domain/requisitions/states';

const DEADLINE_MS = 3_000;

/** A sweep goes ahead of any backlog, because that is when starts and signals are lost. */
export const SWEEP_PRIORITY = { priorityKey: 1 };

type Policies = Pick<WorkflowStartOptions, 'workflowIdReusePolicy' | 'workflowIdConflictPolicy' | 'priority'>;
type Restart = { replace: boolean };

/** Replacing in one call leaves no moment in which the sweeper could take the run for a terminated one. */
const conflictPolicy = (restart?: Restart): Policies => ({
  workflowIdConflictPolicy: restart?.replace ? 'TERMINATE_EXISTING' : 'FAIL',
});

/** Starts and wakes workflows. Whatever they act on is stored first, so the sweeper makes up for a call that fails. */
export class Workflows {
  constructor(
    readonly client: Client,
    readonly taskQueue: string,
  ) {}

  /** Does nothing if the purchase has, or has had, a workflow. Under a backlog, agents take turns. */
  startPurchase(purchaseId: string, agentId?: string): Promise<void> {
    return this.runPurchase(purchaseId, {
      workflowIdReusePolicy: 'REJECT_DUPLICATE',
      priority: { fairnessKey: agentId },
    });
  }

  /** A new run that picks up from the database. A running one is left alone, unless it is to be replaced. */
  resumePurchase(purchaseId: string, restart?: Restart): Promise<void> {
    return this.runPurchase(purchaseId, conflictPolicy(restart));
  }

  async wakePurchase(purchaseId: string, signal: PurchaseSignal): Promise<void> {
    await this.ask(() => this.client.workflow.getHandle(purchaseWorkflowId(purchaseId)).signal(signal));
  }

  /** A running workflow is left alone, unless it is to be replaced. */
  startRefund(refundId: string, restart?: Restart): Promise<void> {
    return this.start('refund', {
      workflowId: refundWorkflowId(refundId),
      args: [{ refundId } satisfies RefundInput],
      ...conflictPolicy(restart),
    });
  }

  async wakeRefund(refundId: string): Promise<void> {
    await this.ask(() => this.client.workflow.getHandle(refundWorkflowId(refundId)).signal(REFUND_SIGNAL));
  }

  /** Wakes the requisition's workflow, and starts one if none is running. */
  async attendRequisition(requisitionId: string, agentId?: string): Promise<void> {
    await this.ask(() =>
      this.client.workflow.signalWithStart('requisition', {
        workflowId: requisitionWorkflowId(requisitionId),
        taskQueue: this.taskQueue,
        args: [{ requisitionId } satisfies RequisitionInput],
        signal: REQUISITION_SIGNAL,
        priority: { fairnessKey: agentId },
        staticSummary: `Requisition \`${requisitionId}\``,
      }),
    );
  }

  /** Wakes the block's workflow, and starts one if none is running. */
  async attendBlock(blockId: string): Promise<void> {
    await this.ask(() =>
      this.client.workflow.signalWithStart('block', {
        workflowId: `block-${blockId}`,
        taskQueue: this.taskQueue,
        args: [{ blockId } satisfies BlockInput],
        signal: BLOCK_SIGNAL,
      }),
    );
  }

  /** Wakes the workflow that delivers a lane's notices, and starts one if none is running. */
  async attendLane(lane: string): Promise<void> {
    await this.ask(() =>
      this.client.workflow.signalWithStart('deliverNotices', {
        workflowId: `${this.taskQueue}-notices-${lane}`,
        taskQueue: this.taskQueue,
        args: [{ lane } satisfies LaneInput],
        signal: LANE_SIGNAL,
      }),
    );
  }

  /** Wakes the workflow of a purchase's order, and starts one if none is running. */
  async attendOrder(purchaseId: string): Promise<void> {
    await this.ask(() =>
      this.client.workflow.signalWithStart('order', {
        workflowId: `order-${purchaseId}`,
        taskQueue: this.taskQueue,
        args: [{ purchaseId } satisfies PurchaseInput],
        signal: ORDER_SIGNAL,
      }),
    );
  }

  /** Wakes the workflow of a purchase's payable, and starts one if none is running. */
  async attendPayable(purchaseId: string): Promise<void> {
    await this.ask(() =>
      this.client.workflow.signalWithStart('payable', {
        workflowId: `payable-${purchaseId}`,
        taskQueue: this.taskQueue,
        args: [{ purchaseId } satisfies PurchaseInput],
        signal: PAYABLE_SIGNAL,
      }),
    );
  }

  /** Does nothing if the purchase's recovery is running. */
  startRecovery(purchaseId: string): Promise<void> {
    return this.start('recovery', {
      workflowId: `recovery-${purchaseId}`,
      args: [{ purchaseId } satisfies RecoveryInput],
      staticSummary: `Payment reminders for \`${purchaseId}\``,
    });
  }

  /** Ahead of its Schedule. Does nothing if such a sweep is running. */
  startSweep(): Promise<void> {
    return this.start('sweep', { workflowId: `${this.taskQueue}-sweep-early`, priority: SWEEP_PRIORITY });
  }

  startReconciliation(reconciliationId: string): Promise<void> {
    return this.start('reconcile', {
      workflowId: `reconcile-${reconciliationId}`,
      args: [{ reconciliationId } satisfies ReconcileInput],
    });
  }

  /** One call to Temporal, with a deadline. Undefined if the workflow is gone, or was started already. */
  async ask<T>(call: () => Promise<T>): Promise<T | undefined> {
    try {
      return await this.client.withDeadline(Date.now() + DEADLINE_MS, call);
    } catch (error) {
      if (error instanceof WorkflowExecutionAlreadyStartedError || error instanceof WorkflowNotFoundError)
        return undefined;
      const { message, cause } = error as Error;
      throw new Outage(
        'temporal',
        `Temporal gave no usable answer: ${cause instanceof Error ? cause.message : message}`,
      );
    }
  }

  private runPurchase(purchaseId: string, policies: Policies): Promise<void> {
    return this.start('purchase', {
      workflowId: purchaseWorkflowId(purchaseId),
      args: [{ purchaseId } satisfies PurchaseInput],
      staticSummary: `Purchase \`${purchaseId}\``,
      ...policies,
    });
  }

  private async start(type: string, options: Omit<WorkflowStartOptions, 'taskQueue'>): Promise<void> {
    await this.ask(() => this.client.workflow.start(type, { ...options, taskQueue: this.taskQueue }));
  }
}
