import { sql } from 'kysely';
import { forbidden, invalidField } from '../../domain/basics/refusal';
import { type Caller, may, type Person } from '../../domain/people/access';
import type { Away } from '../../domain/people/away';
import { appendAudit } from '../audit/events';
import type { Db } from '../basics/connect';
import { findPerson, readPerson } from './people';

/** A person has one absence at a time. Null ends it. */
export function setAway(db: Db, caller: Caller, personId: string, away: Away | null): Promise<Person> {
  if (personId !== caller.id && !may(caller, 'manage'))
    throw forbidden('forbidden', "Only an owner may set someone else's away dates.");
  return db.transaction().execute(async (transaction) => {
    await transaction.selectFrom('people').select('id').where('id', '=', personId).forNoKeyUpdate().execute();
    const person = await readPerson(transaction, personId);
    if (!away && !person.away) return person;
    await transaction.deleteFrom('absences').where('personId', '=', personId).execute();
    const summary = away
      ? await insertAbsence(transaction, person, away)
      : `${person.name} is no longer away.`;
    const type = away ? 'person.away' : 'person.back';
    await appendAudit(transaction, { type, actor: caller.id, summary, data: { personId, ...away } });
    return readPerson(transaction, personId);
  });
}

async function insertAbsence(
  transaction: Db,
  person: Person,
  { from, until, delegateId }: Away,
): Promise<string> {
  const delegate = await findPerson(transaction, delegateId);
  if (delegateId === person.id) throw invalidField('delegateId', 'must be someone else');
  if (!delegate?.enabled || !may(delegate, 'answerApproval'))
    throw invalidField('delegateId', 'must be an enabled owner, approver or finance person');
  await sql`insert into absences values (${person.id}, ${from}, ${until}, ${delegateId})`.execute(
    transaction,
  );
  return `${person.name} is away from ${from} to ${until}, and ${delegate.name} approves in their place.`;
}
