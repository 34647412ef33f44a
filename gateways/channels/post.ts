import { SECOND_MS } from '../../domain/basics/duration';
import type { Delivery } from '../../domain/notices/channel';
import { type Outbound, OutboundFailure } from '../outbound';

const TIMEOUT_MS = 10 * SECOND_MS;

/** Posts JSON, and reads only the status: a receiver's words go nowhere. */
export async function postJson(
  outbound: Outbound,
  url: string,
  body: string,
  { headers = {}, finalStatuses = [] }: { headers?: Record<string, string>; finalStatuses?: number[] },
): Promise<Delivery> {
  const request = {
    body,
    headers: { 'content-type': 'application/json', ...headers },
    timeoutMs: TIMEOUT_MS,
  };
  try {
    return await outbound.send(url, { method: 'POST', ...request }, (reply): Delivery => {
      const { status } = reply;
      if (status >= 200 && status < 300) return { outcome: 'done' };
      const detail = `The receiver answered ${status}.`;
      if (status >= 500 && status !== 503) return { outcome: 'unknown', detail };
      const retryAfterMs = Number(reply.header('retry-after')) * SECOND_MS || 0;
      return { outcome: 'refused', detail, isFinal: finalStatuses.includes(status), retryAfterMs };
    });
  } catch (error) {
    if (!(error instanceof OutboundFailure)) throw error;
    const neverLeft = error.kind === 'forbidden' || error.kind === 'unreachable';
    return { outcome: neverLeft ? 'refused' : 'unknown', detail: `The address ${error.message}.` };
  }
}
