import type { Generated } from 'kysely';

export interface LogTables {
  logQueue: { eventId: number };
  logLeaves: { position: number; eventId: number; hash: Uint8Array };
  logSubtrees: { level: number; position: number; hash: Uint8Array };
  logCheckpoints: { size: number; note: string; createdAt: Generated<Date> };
}
