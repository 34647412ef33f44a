import { tooMany } from '../../domain/basics/refusal';

interface Limits {
  atOnce: number;
  mostWaiting: number;
  longestWaitMs: number;
}

interface Line {
  working: number;
  /** In order of arrival. */
  waiting: Set<() => void>;
}

/** Lets each key have only so much work under way in this process. The rest of its work waits, in order. */
export class Turns {
  private readonly lines = new Map<string, Line>();

  constructor(private readonly limits: Limits) {}

  async take<T>(key: string, work: () => Promise<T>): Promise<T> {
    const line = this.lines.get(key) ?? { working: 0, waiting: new Set() };
    this.lines.set(key, line);
    if (line.working < this.limits.atOnce) line.working += 1;
    else await this.waitIn(line);
    try {
      return await work();
    } finally {
      const [next] = line.waiting;
      if (next) next();
      else if ((line.working -= 1) === 0) this.lines.delete(key);
    }
  }

  private waitIn({ waiting }: Line): Promise<void> {
    return new Promise((resolve, reject) => {
      const refuse = (): void =>
        reject(
          tooMany(
            'rate_limited',
            'Too many of your requests are waiting. This one did nothing: send it again later.',
          ),
        );
      if (waiting.size >= this.limits.mostWaiting) return refuse();
      const deadline = setTimeout(() => {
        waiting.delete(admit);
        refuse();
      }, this.limits.longestWaitMs);
      const admit = (): void => {
        clearTimeout(deadline);
        waiting.delete(admit);
        resolve();
      };
      waiting.add(admit);
    });
  }
}
