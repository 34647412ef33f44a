// What is done to an installation from a machine that can reach its database.
import { ensureFirstKey, recordedKeyIds } from '../db/audit/signing-keys';
import { connectDb, type Db, directUrl } from '../db/basics/connect';
import { pinPasskey } from '../db/authority/passkeys/register';
import { migrateDb } from '../db/migrate';
import { declareRestore } from '../db/operations/restores';
import { issueOwnerToken } from '../db/people/people';
import { authenticate } from '../db/people/tokens';
import { type Environment, readSettings, storageSettings } from '../domain/basics/settings';
import { createKeyring, Keyring, keysFolder } from '../gateways/keyring';
import { TrustFolder } from '../gateways/trust-folder';

const NO_TIMEOUT = 0;

/** Brings the schema up to date, and makes the signing key if there has never been one. Returns what it applied. */
export function migrate(environment: Environment): Promise<string[]> {
  return withDatabase(environment, async (db, dataDir) => {
    const applied = await migrateDb(db);
    await ensureFirstKey(db, () => createKeyring(keysFolder(dataDir)));
    // Opening the keyring is what checks it.
    new Keyring(keysFolder(dataDir), await recordedKeyIds(db));
    return applied;
  });
}

/** Pauses payments as any restore does, for one that would not be noticed. The schema must be up to date. */
export function markRestored(environment: Environment): Promise<void> {
  return withDatabase(environment, (db) => declareRestore(db));
}

/** `current`, if it is still an owner's live token; otherwise a new one. */
export function ownerToken(environment: Environment, current?: string): Promise<string> {
  return withDatabase(environment, async (db) =>
    current && (await authenticate(db, current))?.role === 'owner' ? current : issueOwnerToken(db),
  );
}

/** Resolves to the name of the owner whose passkey has this code. */
export function pin(environment: Environment, code: string): Promise<string> {
  return withDatabase(environment, async (db, dataDir) => {
    // A pin in any other folder would be read by nobody.
    new Keyring(keysFolder(dataDir), await recordedKeyIds(db));
    return pinPasskey(db, new TrustFolder(environment), code);
  });
}

async function withDatabase<T>(
  environment: Environment,
  work: (db: Db, dataDir: string) => Promise<T>,
): Promise<T> {
  const settings = readSettings(storageSettings, environment);
  const db = connectDb(directUrl(settings), NO_TIMEOUT);
  try {
    return await work(db, settings.COUNTERSIGN_DATA_DIR);
  } finally {
    await db.destroy();
  }
}
