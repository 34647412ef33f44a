// Encrypts the secrets that have to be stored, under a key that lives beside the signing keys and not in the database.
import { createCipheriv, createDecipheriv, randomBytes, randomUUID } from 'node:crypto';
import { existsSync, linkSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const CIPHER = 'aes-256-gcm';
const VERSION = 'v1';

export class Vault {
  private readonly file: string;

  constructor(keysFolder: string) {
    this.file = join(keysFolder, 'secrets.key');
  }

  /** `owner` names what the secret belongs to, so that it opens for nothing else. */
  seal(secret: string, owner: string): string {
    if (!existsSync(this.file)) this.createKey();
    const nonce = randomBytes(12);
    const cipher = createCipheriv(CIPHER, readFileSync(this.file), nonce).setAAD(Buffer.from(owner));
    const sealed = Buffer.concat([cipher.update(secret), cipher.final()]);
    return [VERSION, ...[nonce, sealed, cipher.getAuthTag()].map((part) => part.toString('base64url'))].join(
      '.',
    );
  }

  /** Null if the key is lost, or the text was changed or moved. */
  open(text: string, owner: string): string | null {
    const [version, ...parts] = text.split('.');
    const [nonce, sealed, tag] = parts.map((part) => Buffer.from(part, 'base64url'));
    if (version !== VERSION || !nonce || !sealed || !tag) return null;
    try {
      const decipher = createDecipheriv(CIPHER, readFileSync(this.file), nonce, { authTagLength: 16 });
      decipher.setAAD(Buffer.from(owner)).setAuthTag(tag);
      return Buffer.concat([decipher.update(sealed), decipher.final()]).toString();
    } catch {
      return null;
    }
  }

  /** A link never replaces a file, so of two processes that race, both end up with the same whole key. */
  private createKey(): void {
    const draft = `${this.file}.${randomUUID()}`;
    writeFileSync(draft, randomBytes(32), { mode: 0o600, flush: true });
    try {
      linkSync(draft, this.file);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    } finally {
      rmSync(draft);
    }
  }
}
