import type { Selectable } from 'kysely';
import type { DB } from './tables';

export type Tables = DB;
export type Row<Table extends keyof Tables> = Selectable<Tables[Table]>;
