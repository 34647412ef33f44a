// Signing keys live in a folder, apart from the database, so that editing rows cannot forge authority.
//   keyring.json  {version: 1, activeKid, keys: [public JWK]}
//   KID.pem       the private key, PKCS #8
import {
  createHash,
  createPrivateKey,
  createPublicKey,
  generateKeyPairSync,
  hkdfSync,
  type KeyObject,
  sign,
  verify,
} from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { Es256Key } from '../domain/basics/es256';
import { canonicalJson } from '../domain/basics/canonical';
import {
  isGoodAt,
  type PublicKey,
  publicKeySchema,
  type Signer,
  type TrustedKeys,
} from '../domain/basics/jws';
import { SetupError } from '../domain/basics/settings';

const keyringSchema = z.object({
  version: z.literal(1),
  activeKid: z.string(),
  keys: z.array(publicKeySchema),
});
type KeyringFile = z.infer<typeof keyringSchema>;

const KEYRING_FILE = 'keyring.json';

export function keysFolder(dataDir: string): string {
  return join(dataDir, 'keys');
}

/** Follows the folder, so that every process sharing it learns of a rotation before it next signs or verifies. */
export class Keyring implements Signer, TrustedKeys {
  private loaded: { stamp: string; file: KeyringFile; trusted: Map<string, KeyObject> } | undefined;
  private readonly privateKeys = new Map<string, KeyObject>();

  /** `expectedKids` are the keys that the database has been signed with. */
  constructor(
    private readonly folder: string,
    expectedKids: string[],
  ) {
    this.privateKey(this.kid);
    if (!expectedKids.every((kid) => this.current().trusted.has(kid))) throw this.wrongKeys();
  }

  get kid(): string {
    return this.current().file.activeKid;
  }

  get publicKeys(): PublicKey[] {
    return this.current().file.keys;
  }

  sign(message: Uint8Array, kid: string): Uint8Array {
    return sign(null, message, this.privateKey(kid));
  }

  verify(kid: string, message: Uint8Array, signature: Uint8Array, position?: number): boolean {
    const { trusted, file } = this.current();
    const key = trusted.get(kid);
    const isGood = file.keys.every((known) => known.kid !== kid || isGoodAt(known, position));
    return key !== undefined && isGood && verify(null, message, key, signature);
  }

  /** AP2 needs P-256. Deriving that key from the active one leaves nothing more to back up or rotate. */
  get ap2Key(): Es256Key {
    const seed = this.privateKey(this.kid).export({ type: 'pkcs8', format: 'der' });
    return new Es256Key(new Uint8Array(hkdfSync('sha256', seed, '', 'countersign ap2 v1', 32)));
  }

  revoke(kid: string, revokedFrom: number): void {
    const { file } = this.current();
    writeKeyring(this.folder, {
      ...file,
      keys: file.keys.map((key) => (key.kid === kid ? { ...key, revokedFrom } : key)),
    });
  }

  /** Publishes a new key, which signs nothing until it is activated. Callers take turns. */
  addKey(): string {
    const { file } = this.current();
    const key = generateKey(this.folder);
    writeKeyring(this.folder, { ...file, keys: [...file.keys, key] });
    return key.kid;
  }

  activate(kid: string): void {
    this.privateKey(kid);
    writeKeyring(this.folder, { ...this.current().file, activeKid: kid });
  }

  private current(): NonNullable<Keyring['loaded']> {
    const path = join(this.folder, KEYRING_FILE);
    const stat = statSync(path, { bigint: true, throwIfNoEntry: false });
    const stamp = `${stat?.ino} ${stat?.size} ${stat?.mtimeNs}`;
    // A folder that vanishes for a moment must not make good signatures look forged.
    if (this.loaded && (!stat || this.loaded.stamp === stamp)) return this.loaded;
    const file = readKeyFile(path, (text) => keyringSchema.parse(JSON.parse(text)));
    const trusted = new Map(file.keys.map((key) => [key.kid, createPublicKey({ key, format: 'jwk' })]));
    return (this.loaded = { stamp, file, trusted });
  }

  private privateKey(kid: string): KeyObject {
    const known = this.privateKeys.get(kid);
    if (known) return known;
    const key = readKeyFile(join(this.folder, `${kid}.pem`), createPrivateKey);
    if (publicKeyOf(key).kid !== kid || !this.current().trusted.has(kid)) throw this.wrongKeys();
    this.privateKeys.set(kid, key);
    return key;
  }

  private wrongKeys(): SetupError {
    return new SetupError(
      `The keys in ${this.folder} are not the ones this database was signed with. Restore them from a backup.`,
    );
  }
}

/** Returns the active key's id, making the key first if the folder has none. */
export function createKeyring(folder: string): string {
  if (existsSync(join(folder, KEYRING_FILE))) return new Keyring(folder, []).kid;
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const key = generateKey(folder);
  writeKeyring(folder, { version: 1, activeKid: key.kid, keys: [key] });
  return key.kid;
}

function generateKey(folder: string): PublicKey {
  const { privateKey } = generateKeyPairSync('ed25519');
  const publicKey = publicKeyOf(privateKey);
  writeDurably(join(folder, `${publicKey.kid}.pem`), privateKey.export({ type: 'pkcs8', format: 'pem' }));
  return publicKey;
}

function writeKeyring(folder: string, file: KeyringFile): void {
  writeDurably(join(folder, KEYRING_FILE), JSON.stringify(file, null, 2));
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

export function writeDurably(file: string, content: string | Buffer): void {
  writeFileSync(`${file}.tmp`, content, { mode: 0o600, flush: true });
  renameSync(`${file}.tmp`, file);
}
