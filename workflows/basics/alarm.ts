import { condition } from '@temporalio/workflow';

/** Sleeps until a signal or a timer. A signal that arrives while the workflow is busy ends the next sleep at once. */
export class Alarm {
  private rung = false;

  readonly ring = (): void => {
    this.rung = true;
  };

  async sleep(durationMs: number, summary: string): Promise<void> {
    if (!this.rung && durationMs > 0) await condition(() => this.rung, durationMs, { summary });
    this.rung = false;
  }
}
