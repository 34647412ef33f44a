import { ApiClient } from '../../../client/api-client';
import { Refusal } from '../../../domain/basics/refusal';
import { newSecret } from '../../../domain/basics/secrets';

/** Gives every write an Idempotency-Key: the same one as the last write, if this repeats it and it got no answer. */
class DashboardClient extends ApiClient {
  private unanswered?: { write: string; key: string };

  override async call<T>(
    method: string,
    path: string,
    body?: object,
    key?: string,
    read?: object,
  ): Promise<T> {
    if (method === 'GET' || key) return super.call(method, path, body, key, read);
    const write = JSON.stringify([method, path, body]);
    const attempt = this.unanswered?.write === write ? this.unanswered : { write, key: newSecret('key') };
    this.unanswered = attempt;
    const forget = (): void => {
      if (this.unanswered === attempt) this.unanswered = undefined;
    };
    try {
      const reply = await super.call<T>(method, path, body, attempt.key, read);
      forget();
      return reply;
    } catch (error) {
      if (error instanceof Refusal && error.status < 500) forget();
      throw error;
    }
  }
}

export const api: ApiClient = new DashboardClient('', {
  unreachable: () => new Refusal(503, 'unreachable', 'Countersign did not answer. Check your connection.'),
});
