import { type PublicKey, readKeys } from '../../../domain/audit/receipt/verify';
import { api } from '../../basics/api/client';

export const JWKS_PATH = '/.well-known/jwks.json';

/** Read afresh each time, because a key may have been rotated since the page was opened. */
export async function publishedKeys(): Promise<PublicKey[]> {
  return readKeys(JSON.stringify(await api.get(JWKS_PATH)));
}
