import type { ApiClient } from '../../client/api-client';
import type { AuditEvent } from '../../domain/audit/event';
import { summaryInWords } from '../../domain/audit/summary';
import { Refusal } from '../../domain/basics/refusal';
import { namer } from '../basics/arguments';

export type Summaries = (event: Pick<AuditEvent, 'summary' | 'merchantId'>) => string;

/** Says events as the dashboard does, with whichever names the caller may read. */
export async function readSummaries(client: ApiClient): Promise<Summaries> {
  const lists = await Promise.all(
    ['/v1/people', '/v1/agents', '/v1/merchants'].map((list) =>
      client.all<{ id: string; name: string }>(list).catch((error: unknown) => {
        if (error instanceof Refusal) return [];
        throw error;
      }),
    ),
  );
  const nameOf = namer(lists.flat());
  return (event) => summaryInWords(event, nameOf);
}
