// Signing keys live in a folder, apart from the database, so that editing rows cannot forge authority.
//   keyring.json  {version: 1, activeKid, keys: [public JWK]}
//   KID.pem       the private key, PKCS #8
import {
  createHash,
  createPrivateKey,
  createPublicKey,
  generateKeyPairSync,
  type KeyObject,
  sign,
  verify,
} from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { canonicalJson } from '../domain/canonical';
import { type PublicKey, publicKeySchema, type Signer, type Verifier } from '../domain/jws';
import { SetupError } from '../domain/settings';

const keyringSchema = z.object({
  version: z.literal(1),
  activeKid: z.string(),
  keys: z.array(publicKeySchema),
});

export function keysFolder(dataDir: string): string {
  return join(dataDir, 'keys');
}

export class Keyring implements Signer, Verifier {
  readonly kid: string;
  readonly publicKeys: PublicKey[];
  private readonly privateKey: KeyObject;
  private readonly trusted: Map<string, KeyObject>;

  /** `expectedKids` are the keys that the database has been signed with. */
  constructor(folder: string, expectedKids: string[]) {
    const { activeKid, keys } = readKeyFile(join(folder, 'keyring.json'), (text) =>
      keyringSchema.parse(JSON.parse(text)),
    );
    this.kid = activeKid;
    this.publicKeys = keys;
    this.privateKey = readKeyFile(join(folder, `${activeKid}.pem`), createPrivateKey);
    this.trusted = new Map(keys.map((key) => [key.kid, createPublicKey({ key, format: 'jwk' })]));
    if (
      publicKeyOf(this.privateKey).kid !== activeKid ||
      !expectedKids.every((kid) => this.trusted.has(kid))
    ) {
      throw new SetupError(
        `The keys in ${folder} are not the ones this database was signed with. Restore them from a backup.`,
      );
    }
  }

  sign(message: Uint8Array): Uint8Array {
    return sign(null, message, this.privateKey);
  }

  verify(kid: string, message: Uint8Array, signature: Uint8Array): boolean {
    const key = this.trusted.get(kid);
    return key !== undefined && verify(null, message, key, signature);
  }
}

/** Returns the active key's id, making the key first if the folder has none. */
export function createKeyring(folder: string): string {
  const file = join(folder, 'keyring.json');
  if (existsSync(file)) return new Keyring(folder, []).kid;
  const { privateKey } = generateKeyPairSync('ed25519');
  const publicKey = publicKeyOf(privateKey);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  writeDurably(join(folder, `${publicKey.kid}.pem`), privateKey.export({ type: 'pkcs8', format: 'pem' }));
  writeDurably(file, JSON.stringify({ version: 1, activeKid: publicKey.kid, keys: [publicKey] }, null, 2));
  return publicKey.kid;
}

/** The key id is its RFC 7638 thumbprint. */
function publicKeyOf(privateKey: KeyObject): PublicKey {
  const { x = '' } = createPublicKey(privateKey).export({ format: 'jwk' });
  const members = { kty: 'OKP', crv: 'Ed25519', x } as const;
  return { ...members, kid: createHash('sha256').update(canonicalJson(members)).digest('base64url') };
}

function readKeyFile<T>(file: string, parse: (text: string) => T): T {
  try {
    return parse(readFileSync(file, 'utf8'));
  } catch {
    throw new SetupError(
      `The signing key file ${file} is missing or unreadable. Restore it from a backup: Countersign never replaces a lost key by itself.`,
    );
  }
}

function writeDurably(file: string, content: string | Buffer): void {
  writeFileSync(`${file}.tmp`, content, { mode: 0o600, flush: true });
  renameSync(`${file}.tmp`, file);
}
