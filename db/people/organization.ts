import { sql } from 'kysely';
import type { Organization, OrganizationChange } from '../../domain/people/organization';
import { appendAudit } from '../audit/events';
import type { Db } from '../basics/connect';

export const TODAY = sql`(select (statement_timestamp() at time zone time_zone)::date from organization)`;

const COLUMNS = ['name', 'email', 'timeZone', 'auctionAbovePaise', 'ucpProfileUrl'] as const;

export function readOrganization(db: Db): Promise<Organization> {
  return db.selectFrom('organization').select(COLUMNS).executeTakeFirstOrThrow();
}

export function changeOrganization(db: Db, actor: string, change: OrganizationChange): Promise<Organization> {
  return db.transaction().execute(async (transaction) => {
    const summary = "The organization's details were changed.";
    await appendAudit(transaction, { type: 'organization.changed', actor, summary, data: change });
    return transaction
      .updateTable('organization')
      .set({ onlyRow: true, ...change })
      .returning(COLUMNS)
      .executeTakeFirstOrThrow();
  });
}
