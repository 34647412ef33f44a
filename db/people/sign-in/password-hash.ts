import { randomBytes, scrypt, timingSafeEqual } from 'node:crypto';

/** Names the cost below, so that a later one can live beside it. */
const FORMAT = 'scrypt-1';
/** One of OWASP's settings: 32 MiB for each hash. */
const COST = { N: 2 ** 15, r: 8, p: 3, maxmem: 2 ** 26 };
const KEY_BYTES = 32;

export async function hashPassword(password: string): Promise<string> {
  const salt = randomBytes(16).toString('base64url');
  return [FORMAT, salt, (await derive(password, salt)).toString('base64url')].join('$');
}

/** Takes as long without a stored hash as with one, so that timing does not tell who has an account. */
export async function matchesPassword(password: string, stored = ''): Promise<boolean> {
  const [format, salt = '', key = ''] = stored.split('$');
  const derived = await derive(password, salt);
  return format === FORMAT && timingSafeEqual(derived, Buffer.from(key, 'base64url'));
}

function derive(password: string, salt: string): Promise<Buffer> {
  return new Promise((resolve, reject) =>
    scrypt(password.normalize('NFKC'), salt, KEY_BYTES, COST, (error, key) =>
      error ? reject(error) : resolve(key),
    ),
  );
}
