const LARGEST_BATCH = 64;

interface Waiter<Result> {
  id: string;
  resolve: (result: Result) => void;
  reject: (error: unknown) => void;
}

/**
 * Group commit. Work that would only queue for the same lock queues here instead, and whatever has gathered by the
 * time the last batch ends shares the next. Nothing waits for a batch to fill.
 */
export class Batches<Result> {
  private readonly queues = new Map<string, Waiter<Result>[]>();

  /** `work` is all or nothing, and gives a result for each id. */
  constructor(private readonly work: (ids: string[]) => Promise<Map<string, Result>>) {}

  join(key: string, id: string): Promise<Result> {
    return new Promise((resolve, reject) => {
      const queue = this.queues.get(key);
      if (queue) queue.push({ id, resolve, reject });
      else void this.drain(key, [{ id, resolve, reject }]);
    });
  }

  private async drain(key: string, queue: Waiter<Result>[]): Promise<void> {
    this.queues.set(key, queue);
    while (queue.length > 0) await this.run(queue.splice(0, LARGEST_BATCH));
    this.queues.delete(key);
  }

  private async run(batch: Waiter<Result>[]): Promise<void> {
    try {
      const results = await this.work(batch.map(({ id }) => id));
      for (const { id, resolve } of batch) resolve(results.get(id) as Result);
    } catch (error) {
      // One bad item must not fail its neighbours.
      if (batch.length > 1) await Promise.all(batch.map((waiter) => this.run([waiter])));
      else batch[0]?.reject(error);
    }
  }
}
