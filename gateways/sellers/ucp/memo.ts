/** Remembers the latest few answers for a while. Callers share one that is on its way, and a failure is forgotten. */
export class Memo<T> {
  private readonly kept = new Map<string, { answer: Promise<T>; until: number }>();

  constructor(
    private readonly lifetimeMs: number,
    private readonly size: number,
  ) {}

  peek(key: string): Promise<T> | undefined {
    const known = this.kept.get(key);
    return known && known.until > Date.now() ? known.answer : undefined;
  }

  get(key: string, ask: () => Promise<T>): Promise<T> {
    return this.peek(key) ?? this.put(key, ask());
  }

  put(key: string, answer: Promise<T>): Promise<T> {
    this.kept.delete(key);
    this.kept.set(key, { answer, until: Date.now() + this.lifetimeMs });
    for (const oldest of this.kept.keys()) {
      if (this.kept.size <= this.size) break;
      this.kept.delete(oldest);
    }
    answer.catch(() => this.kept.get(key)?.answer === answer && this.kept.delete(key));
    return answer;
  }
}
