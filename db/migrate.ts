import { sql } from 'kysely';
import type { Db } from './basics/connect';
import { applyMigrations } from './basics/postgres';
import { purchases } from './migrations/001-purchases';
import { reconciliation } from './migrations/002-reconciliation';
import { signIn } from './migrations/003-sign-in';
import { merkleLog } from './migrations/004-merkle-log';
import { agent } from './migrations/005-agent';
import { preflight } from './migrations/006-preflight';
import { handsFree } from './migrations/007-hands-free';
import { controls } from './migrations/008-controls';
import { offers } from './migrations/009-offers';
import { safetyLab } from './migrations/010-safety-lab';
import { listedAgents } from './migrations/011-listed-agents';
import { merchants } from './migrations/012-merchants';
import { bills } from './migrations/013-bills';
import { roles } from './migrations/014-roles';
import { requestClaims } from './migrations/015-request-claims';
import { connections } from './migrations/016-connections';
import { teams } from './migrations/017-teams';
import { notices } from './migrations/018-notices';
import { outsideRefunds } from './migrations/019-outside-refunds';
import { baskets } from './migrations/020-baskets';
import { budgets } from './migrations/021-budgets';
import { outsideShops } from './migrations/022-outside-shops';
import { payables } from './migrations/023-payables';
import { words } from './migrations/024-words';
import { requisitions } from './migrations/025-requisitions';
import { live } from './migrations/026-live';
import { orders } from './migrations/027-orders';
import { passkeys } from './migrations/028-passkeys';
import { restores } from './migrations/029-restores';

/** Applied in order of name. A released migration never changes: add another. */
export const MIGRATIONS: Record<string, string> = {
  '001-purchases': purchases,
  '002-reconciliation': reconciliation,
  '003-sign-in': signIn,
  '004-merkle-log': merkleLog,
  '005-agent': agent,
  '006-preflight': preflight,
  '007-hands-free': handsFree,
  '008-controls': controls,
  '009-offers': offers,
  '010-safety-lab': safetyLab,
  '011-listed-agents': listedAgents,
  '012-merchants': merchants,
  '013-bills': bills,
  '014-roles': roles,
  '015-request-claims': requestClaims,
  '016-connections': connections,
  '017-teams': teams,
  '018-notices': notices,
  '019-outside-refunds': outsideRefunds,
  '020-baskets': baskets,
  '021-budgets': budgets,
  '022-outside-shops': outsideShops,
  '023-payables': payables,
  '024-words': words,
  '025-requisitions': requisitions,
  '026-live': live,
  '027-orders': orders,
  '028-passkeys': passkeys,
  '029-restores': restores,
};

/** Returns the names it applied. */
export function migrateDb(db: Db): Promise<string[]> {
  return applyMigrations(db, MIGRATIONS);
}

export async function pendingMigrations(db: Db): Promise<string[]> {
  const { rows } = await sql<{ name: string }>`select name from kysely_migration`.execute(db);
  return Object.keys(MIGRATIONS).filter((name) => !rows.some((row) => row.name === name));
}
