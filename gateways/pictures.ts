// A catalog's picture is a seller's word like any other: it is fetched through the guard, and judged by its bytes.
import { Refusal } from '../domain/basics/refusal';
import { documentTypeOf } from '../domain/merchants/bill';
import { type Outbound, OutboundFailure, type OutboundReply } from './outbound';

const MOST_BYTES = 2 * 1024 * 1024;
const TIMEOUT_MS = 5_000;

export interface Picture {
  type: string;
  content: Buffer;
}

const unusable = (why: string): Refusal => new Refusal(422, 'picture_unusable', `The picture ${why}.`);

export async function fetchPicture(outbound: Outbound, url: string): Promise<Picture> {
  const headers = { accept: 'image/webp,image/png,image/jpeg' };
  try {
    return await outbound.send(url, { method: 'GET', headers, timeoutMs: TIMEOUT_MS }, readPicture);
  } catch (error) {
    throw error instanceof OutboundFailure ? unusable(`has an address that ${error.message}`) : error;
  }
}

async function readPicture({ status, body }: OutboundReply): Promise<Picture> {
  if (status !== 200) throw unusable('is not where its catalog says');
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of body) {
    if ((bytes += chunk.length) > MOST_BYTES) throw unusable('is larger than 2 MB');
    chunks.push(chunk);
  }
  const content = Buffer.concat(chunks);
  const type = documentTypeOf(content);
  if (!type?.startsWith('image/')) throw unusable('is not a PNG, JPEG or WebP image');
  return { type, content };
}
