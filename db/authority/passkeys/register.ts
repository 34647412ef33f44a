// Rows say what was enrolled, and the key folder says what is trusted. A change is written there last, so a
// transaction that fails before it trusts nothing new.
import { sql } from 'kysely';
import { SYSTEM } from '../../../domain/audit/event';
import { hasPower, type Link, LONGEST_CHAIN } from '../../../domain/authority/passkeys/chain';
import {
  MOST_PASSKEYS_EACH,
  type PasskeyView,
  POWER_TEXT,
  powerOf,
  type Vouch,
} from '../../../domain/authority/passkeys/enrolment';
import { codeOf, isSameCode, type Passkey } from '../../../domain/authority/passkeys/statement';
import { type Desk, requireSignature } from '../../../domain/authority/passkeys/trust';
import { newId } from '../../../domain/basics/ids';
import { conflict, forbidden, invalidField, notFound } from '../../../domain/basics/refusal';
import { type Caller, may, type Person } from '../../../domain/people/access';
import { appendAudit } from '../../audit/events';
import type { Db } from '../../basics/connect';
import type { Row } from '../../basics/schema';
import { tell } from '../../basics/tell';

export interface Folder {
  linkOf(passkeyId: string): Link | undefined;
  links(): Link[];
  linksOf(personId: string): Link[];
  isRevoked(passkeyId: string): boolean;
  add(link: Link): void;
  revoke(passkeyId: string): void;
}

type Enrolled = Row<'passkeys'> & Pick<Person, 'roles' | 'enabled'> & { personName: string };

const selectEnrolled = (db: Db) =>
  db
    .selectFrom('passkeys')
    .innerJoin('people', 'people.id', 'personId')
    .selectAll('passkeys')
    .select(['roles', 'enabled', 'name as personName'])
    .$castTo<Enrolled>()
    .orderBy('passkeys.id', 'desc')
    .limit(2_000);

function passkeyOf({ credentialId: id, personId, origin, publicKey }: Row<'passkeys'>): Passkey {
  return { id, personId, origin, publicKey };
}

/** A trusted passkey whose row is gone, by a restore or an intruder, must still be seen and be revocable. */
async function restoreRows(db: Db, folder: Folder): Promise<void> {
  const known = await db.selectFrom('passkeys').select('credentialId').execute();
  for (const { passkey } of folder.links()) {
    const { id, personId, origin, publicKey } = passkey;
    if (known.some(({ credentialId }) => credentialId === id)) continue;
    await sql`
      insert into passkeys (id, credential_id, person_id, origin, public_key, label)
      select ${newId('pky')}, ${id}, id, ${origin}, ${publicKey}, 'Found in the key folder' from people where id = ${personId}
      on conflict do nothing`.execute(db);
  }
}

/** Owners see everyone's. */
export async function listPasskeys(db: Db, folder: Folder, reader: Caller): Promise<PasskeyView[]> {
  await restoreRows(db, folder);
  const rows = await selectEnrolled(db).execute();
  const visible = rows.filter(({ personId }) => personId === reader.id || may(reader, 'manage'));
  return visible.map((row) => {
    const { id, personId, personName, label, credentialId } = row;
    const link = folder.linkOf(credentialId);
    const voucherId = link?.vouch?.statement.personId;
    const standing = link ? 'trusted' : 'waiting';
    return {
      id,
      personId,
      personName,
      label,
      status: folder.isRevoked(credentialId) ? 'revoked' : standing,
      power: link?.power ?? powerOf(row),
      vouchedBy: voucherId
        ? (rows.find((each) => each.personId === voucherId)?.personName ?? voucherId)
        : null,
      createdAt: row.createdAt.toISOString(),
    };
  });
}

export function enrolPasskey(
  db: Db,
  folder: Folder,
  person: Caller,
  passkey: Passkey,
  label: string,
): Promise<string> {
  return db.transaction().execute(async (transaction) => {
    const own = await selectEnrolled(transaction).where('personId', '=', person.id).execute();
    if (own.filter(({ credentialId }) => !folder.isRevoked(credentialId)).length >= MOST_PASSKEYS_EACH)
      throw conflict('too_many_passkeys', `You have ${MOST_PASSKEYS_EACH} passkeys. Revoke one first.`);
    const { id: credentialId, ...rest } = passkey;
    const { id } = await transaction
      .insertInto('passkeys')
      .values({ ...rest, id: newId('pky'), credentialId, label })
      .onConflict((clash) => clash.doNothing())
      .returning('id')
      .executeTakeFirstOrThrow(() => conflict('already_enrolled', 'That passkey is already enrolled.'));
    const summary = `${person.name} added the passkey "${label}".`;
    await appendAudit(transaction, {
      type: 'passkey.added',
      actor: person.id,
      summary,
      data: { passkeyId: id },
    });
    const lines = [summary, 'Ask them for its code, in person or on a call.'];
    const notice = { title: 'A passkey waits to be vouched for', lines, path: '/passkeys' };
    await tell(transaction, { topic: 'alerts', whoMay: 'manage' }, notice);
    return id;
  });
}

/** For a command on a machine that holds the key folder. Resolves to the holder's name. */
export function pinPasskey(db: Db, folder: Folder, code: string): Promise<string> {
  return db.transaction().execute(async (transaction) => {
    const row = (await selectEnrolled(transaction).execute()).find((each) =>
      isSameCode(code, passkeyOf(each)),
    );
    if (!row) throw notFound('passkey with that code');
    if (!row.enabled || !may(row, 'manage'))
      throw conflict(
        'not_an_owner',
        `Only an owner's passkey can be pinned, and this one is ${row.personName}'s.`,
      );
    if (folder.isRevoked(row.credentialId)) throw revoked();
    await trustLink(transaction, folder, SYSTEM, row, `A command pinned ${nameOf(row)}.`, {
      version: 1,
      passkey: passkeyOf(row),
      power: 'vouch',
      vouch: null,
    });
    return row.personName;
  });
}

export function vouchForPasskey(
  db: Db,
  desk: Desk & Folder,
  owner: Caller,
  id: string,
  vouch: Vouch,
): Promise<void> {
  return db.transaction().execute(async (transaction) => {
    const row = await lockEnrolled(transaction, id);
    const [passkey, { power }] = [passkeyOf(row), vouch];
    if (desk.isRevoked(passkey.id)) throw revoked();
    if (desk.linkOf(passkey.id)) throw conflict('wrong_state', 'That passkey is already trusted.');
    if (!isSameCode(vouch.code, passkey)) throw invalidField('code', "is not this passkey's");
    if (!row.enabled || !hasPower({ power: powerOf(row) }, power))
      throw invalidField('power', "is more than its holder's roles allow");
    const { chain, ...signature } = requireSignature(
      desk,
      { type: 'vouch', personId: owner.id, passkey, power },
      vouch.passkey,
      { why: "Vouching needs an owner's passkey.", page: '/passkeys' },
    );
    if (chain.length >= LONGEST_CHAIN)
      throw conflict('chain_too_long', 'Your passkey is too many vouches from a pinned one. Pin it first.');
    const summary = `${owner.name} vouched for ${nameOf(row)}, which may ${POWER_TEXT[power]}.`;
    await trustLink(transaction, desk, owner.id, row, summary, {
      version: 1,
      passkey,
      power,
      vouch: signature,
    });
  });
}

/** Taking trust away needs no signature: a lost phone must be stoppable from anywhere. */
export function revokePasskey(db: Db, folder: Folder, person: Caller, id: string): Promise<void> {
  return db.transaction().execute(async (transaction) => {
    const row = await lockEnrolled(transaction, id);
    if (row.personId !== person.id && !may(person, 'manage'))
      throw forbidden('forbidden', "Only an owner may revoke someone else's passkey.");
    if (folder.isRevoked(row.credentialId)) return;
    // The phone may be signed in, too.
    if (folder.linkOf(row.credentialId))
      await transaction.deleteFrom('sessions').where('personId', '=', row.personId).execute();
    await distrust(transaction, folder, person.id, passkeyOf(row), `${person.name} revoked ${nameOf(row)}.`);
  });
}

/** For a leaver or a lost role. It goes by the folder, so a passkey whose row was deleted is revoked too. */
export async function revokeLapsedPasskeys(
  transaction: Db,
  folder: Folder,
  actor: string,
  person: Pick<Person, 'id' | 'name' | 'roles' | 'enabled'>,
): Promise<void> {
  for (const { passkey, power } of folder.linksOf(person.id)) {
    if (person.enabled && hasPower({ power: powerOf(person) }, power)) continue;
    const summary = `A passkey was revoked, because ${person.name} may no longer ${POWER_TEXT[power]}.`;
    await distrust(transaction, folder, actor, passkey, summary);
  }
}

async function trustLink(
  transaction: Db,
  folder: Folder,
  actor: string,
  row: Enrolled,
  summary: string,
  link: Link,
): Promise<void> {
  const type = link.vouch ? 'passkey.vouched' : 'passkey.pinned';
  await appendAudit(transaction, { type, actor, summary, data: { passkeyId: row.id, link } });
  const notice = { title: 'Your passkey is ready', lines: [summary], path: '/passkeys' };
  await tell(transaction, { topic: 'alerts', people: [row.personId] }, notice);
  folder.add(link);
}

async function distrust(
  transaction: Db,
  folder: Folder,
  actor: string,
  passkey: Passkey,
  summary: string,
): Promise<void> {
  const data = { personId: passkey.personId, code: codeOf(passkey) };
  await appendAudit(transaction, { type: 'passkey.revoked', actor, summary, data });
  folder.revoke(passkey.id);
}

function lockEnrolled(transaction: Db, id: string): Promise<Enrolled> {
  return selectEnrolled(transaction)
    .where('passkeys.id', '=', id)
    .forNoKeyUpdate()
    .executeTakeFirstOrThrow(() => notFound('passkey'));
}

const nameOf = ({ personName, label }: Enrolled): string => `${personName}'s passkey "${label}"`;
const revoked = (): Error => conflict('wrong_state', 'That passkey was revoked. Add a new one.');
