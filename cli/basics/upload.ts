import type { Command } from 'commander';
import { openAsBlob } from 'node:fs';
import { basename } from 'node:path';
import { withQuery } from '../../client/api-client';
import { invalidField } from '../../domain/basics/refusal';
import type { BillDocument } from '../../domain/merchants/bill';
import { clientOf } from './client';

export async function upload(command: Command, file: string): Promise<BillDocument> {
  const body = await (async () => openAsBlob(file))().catch(() => {
    throw invalidField('--document', `${file} cannot be read`);
  });
  const response = await clientOf(command).send(withQuery('/v1/documents', { name: basename(file) }), {
    method: 'POST',
    body,
  });
  return (await response.json()) as BillDocument;
}
