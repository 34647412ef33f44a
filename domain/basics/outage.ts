export type Dependency = 'razorpay' | 'merchant' | 'temporal' | 'database' | 'planner' | 'payments';

/**
 * A dependency gave no usable answer, and a later try may work. The message is ours, never an SDK's,
 * so it may enter logs and workflow history.
 */
export class Outage extends Error {
  readonly code: `${Dependency}_unavailable`;

  constructor(
    dependency: Dependency,
    detail: string,
    /** When to try again, if the dependency has said. */
    readonly retryAfterMs?: number,
  ) {
    super(detail);
    this.name = 'Outage';
    this.code = `${dependency}_unavailable`;
  }
}
