import { Refusal } from '../domain/basics/refusal';
import { SetupError } from '../domain/basics/settings';
import {
  fileTooLarge,
  type ImportEvent,
  type ImportOptions,
  type ImportProgress,
  type ImportReport,
  MAXIMUM_IMPORT_BYTES,
} from '../domain/merchants/catalog-import';
import { type ApiClient, path, withQuery } from './api-client';

/** Sends a catalog file, and follows its import to the report. */
export async function uploadCatalog(
  client: ApiClient,
  merchantId: string,
  file: Blob,
  options: ImportOptions = {},
  onProgress?: (progress: ImportProgress) => void,
): Promise<ImportReport> {
  if (file.size > MAXIMUM_IMPORT_BYTES) throw fileTooLarge();
  const { body } = await client.send(
    withQuery(path`/v1/merchants/${merchantId}/imports`, { ...options, progress: 'true' }),
    { method: 'POST', body: file, headers: { 'content-type': 'application/octet-stream' } },
  );
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  for (let pending = ''; ;) {
    const chunk = await reader?.read().catch(() => undefined);
    if (!chunk || chunk.done)
      throw new SetupError('The import broke off. It is all or nothing, so run it again.');
    const lines = chunk.value.split('\n');
    lines[0] = pending + lines[0];
    pending = lines.pop() ?? '';
    for (const event of lines.map((line) => JSON.parse(line) as ImportEvent)) {
      if ('report' in event) return event.report;
      if ('progress' in event) onProgress?.(event.progress);
      else
        throw new Refusal(
          event.problem.status,
          event.problem.code,
          event.problem.detail,
          event.problem.errors,
        );
    }
  }
}
