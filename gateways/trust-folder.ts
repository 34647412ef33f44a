// Which passkeys are trusted, kept beside the signing keys so that no row can add one or take a revocation back.
// Each fact is a file of its own, so processes that share the folder need no lock.
//   passkeys/HASH.json     a link: the passkey, its power, and the vouch for it
//   passkeys/HASH.revoked  present once it is revoked
//   payees/HASH.json       the last signature for a merchant's payment details
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { z } from 'zod';
import { type Link, linkSchema, LONGEST_CHAIN } from '../domain/authority/passkeys/chain';
import { type Signature, signatureSchema } from '../domain/authority/passkeys/statement';
import { passkeySettings, type Trust } from '../domain/authority/passkeys/trust';
import { sha256Hex } from '../domain/basics/canonical';
import { type Environment, readSettings, storageSettings } from '../domain/basics/settings';
import { keysFolder, writeDurably } from './keyring';

export class TrustFolder implements Trust {
  readonly linePaise: number | null;
  private readonly folder: string;

  constructor(environment: Environment) {
    const settings = readSettings(storageSettings.extend(passkeySettings.shape), environment);
    this.linePaise = settings.COUNTERSIGN_PASSKEY_ABOVE ?? null;
    this.folder = keysFolder(settings.COUNTERSIGN_DATA_DIR);
  }

  /** A link is written only while its voucher is trusted, so revoking the voucher later leaves it standing. */
  chainOf(passkeyId: string): Link[] {
    const chain: Link[] = [];
    let link = this.isRevoked(passkeyId) ? undefined : this.linkOf(passkeyId);
    while (link && chain.length < LONGEST_CHAIN) {
      chain.push(link);
      link = link.vouch ? this.linkOf(link.vouch.assertion.id) : undefined;
    }
    return chain;
  }

  linkOf(passkeyId: string): Link | undefined {
    return read(this.fileOf('passkeys', passkeyId), linkSchema);
  }

  /** Every passkey that is trusted now. */
  links(): Link[] {
    const folder = join(this.folder, 'passkeys');
    return (existsSync(folder) ? readdirSync(folder) : [])
      .flatMap((name) => (name.endsWith('.json') && read(join(folder, name), linkSchema)) || [])
      .filter(({ passkey }) => !this.isRevoked(passkey.id));
  }

  linksOf(personId: string): Link[] {
    return this.links().filter(({ passkey }) => passkey.personId === personId);
  }

  isRevoked(passkeyId: string): boolean {
    return existsSync(this.fileOf('passkeys', passkeyId, 'revoked'));
  }

  add(link: Link): void {
    write(this.fileOf('passkeys', link.passkey.id), link);
  }

  revoke(passkeyId: string): void {
    write(this.fileOf('passkeys', passkeyId, 'revoked'), { version: 1, passkeyId, at: new Date() });
  }

  accountSignature(merchantId: string): Signature | undefined {
    return read(this.fileOf('payees', merchantId), signatureSchema);
  }

  keepAccountSignature(merchantId: string, { statement, assertion }: Signature): void {
    write(this.fileOf('payees', merchantId), { statement, assertion });
  }

  forgetAccountSignature(merchantId: string): void {
    rmSync(this.fileOf('payees', merchantId), { force: true });
  }

  private fileOf(kind: 'passkeys' | 'payees', id: string, ending = 'json'): string {
    return join(this.folder, kind, `${sha256Hex(id)}.${ending}`);
  }
}

/** The folder as the API holds it. */
export class TrustDesk extends TrustFolder {
  constructor(
    environment: Environment,
    readonly origin: string,
  ) {
    super(environment);
  }
}

function read<T>(file: string, schema: z.ZodType<T>): T | undefined {
  return existsSync(file) ? schema.parse(JSON.parse(readFileSync(file, 'utf8'))) : undefined;
}

function write(file: string, value: object): void {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeDurably(file, JSON.stringify(value, null, 2));
}
