import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readKeys, verifyReceipt } from '../../domain/audit/receipt/verify';
import type { Stack } from './stack';

export const receiptOf = (stack: Stack, { id }) => stack.owner.get(`/v1/purchases/${id}/receipt`);

export const publishedKeys = (stack: Stack) => stack.anonymous.get('/.well-known/jwks.json');

/** Verifies a receipt against the keys that the stack publishes now. */
export async function verified(stack: Stack, receipt) {
  return verifyReceipt(JSON.stringify(receipt), readKeys(JSON.stringify(await publishedKeys(stack))));
}

/** Writes a file that goes away with the stack, and returns its path. */
export function saved(stack: Stack, name, content) {
  const file = join(stack.dataDir, name);
  writeFileSync(file, typeof content === 'string' ? content : JSON.stringify(content));
  return file;
}
