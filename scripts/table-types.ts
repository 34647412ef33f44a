// Writes the table types of both databases from their migrations. With --check, it only says whether they are current.
import { type Kysely, sql } from 'kysely';
import { generate, PostgresDialect } from 'kysely-codegen';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { ensureDatabase } from '../cli/operations/local/databases';
import { freePort } from '../cli/operations/local/ports';
import { startPostgres } from '../cli/operations/local/postgres';
import { findPrograms } from '../cli/operations/local/programs';
import { Supervisor } from '../cli/operations/local/supervisor';
import { applyMigrations, connectPostgres } from '../db/basics/postgres';
import { MIGRATIONS } from '../db/migrate';
import { MIGRATIONS as STORE_MIGRATIONS } from '../merchant/store/migrate';

const FILES = { 'db/basics/tables.ts': MIGRATIONS, 'merchant/store/tables.ts': STORE_MIGRATIONS };

interface Column {
  name: string;
  isJson: boolean;
  isNullable: boolean;
  isGenerated: boolean;
  /** Its check constraint, if that lists every value it may have. */
  choices: string | null;
}

async function readColumns(db: Kysely<unknown>): Promise<Column[]> {
  const { rows } = await sql<Column>`
    select relname || '.' || attname as name, atttypid = 'jsonb'::regtype as is_json, not attnotnull as is_nullable,
      atthasdef as is_generated,
      (select pg_get_constraintdef(oid) from pg_constraint where conrelid = attrelid and conkey = array[attnum]
        and pg_get_constraintdef(oid) ~ '^CHECK \\(\\(\\S+ = ANY \\(ARRAY') as choices
    from pg_attribute join pg_class on pg_class.oid = attrelid
    where relnamespace = 'public'::regnamespace and relkind = 'r' and attnum > 0`.execute(db);
  return rows;
}

/** The generator reads neither check constraints nor what a JSON column holds. */
function narrowed({ name, isJson, isNullable, isGenerated, choices }: Column): string | undefined {
  const orNull = isNullable ? ' | null' : '';
  // JSON is written as text, because pg would send a JavaScript array as a Postgres one.
  if (isJson)
    return `ColumnType<JsonColumns['${name}']${orNull}, string${orNull}${isGenerated ? ' | undefined' : ''}, string${orNull}>`;
  const union = choices?.match(/'[^']*'/g)?.join(' | ');
  return union && (isGenerated ? `Generated<${union}${orNull}>` : union + orNull);
}

async function typesOf(url: string, migrations: Record<string, string>, file: string): Promise<string> {
  const db = connectPostgres<unknown>({ connectionString: url });
  try {
    await applyMigrations(db, migrations);
    const columns = (await readColumns(db)).map((column) => [column.name, narrowed(column)] as const);
    const source = await generate({
      db: db.withoutPlugins(),
      dialect: new PostgresDialect(),
      camelCase: true,
      outFile: null,
      customImports: { JsonColumns: './column-types' },
      typeMapping: { int8: 'number', timestamptz: 'Date', date: 'Date', bytea: 'Uint8Array' },
      overrides: {
        columns: Object.fromEntries(columns.filter((entry): entry is [string, string] => !!entry[1])),
      },
    });
    return await format(source, { ...(await resolveConfig(file)), filepath: file });
  } finally {
    await db.destroy();
  }
}

async function main(isCheck: boolean): Promise<void> {
  const dataDir = mkdtempSync(join(tmpdir(), 'countersign-types-'));
  const supervisor = await Supervisor.claim(dataDir);
  try {
    const { postgres: binFolder } = await findPrograms({ postgres: true, temporal: false });
    const server = {
      binFolder: binFolder ?? '',
      dataDir,
      port: await freePort(),
      password: 'types',
      settings: ['fsync=off'],
    };
    const adminUrl = await startPostgres(supervisor, server);
    for (const [file, migrations] of Object.entries(FILES)) {
      const types = await typesOf(
        await ensureDatabase(adminUrl, `types_${file.split('/')[0]}`, 'types'),
        migrations,
        file,
      );
      if (!isCheck) writeFileSync(file, types);
      else if (readFileSync(file, 'utf8') !== types)
        throw new Error(`${file} is out of date. Run "npm run tables".`);
    }
  } finally {
    await supervisor.stop();
    rmSync(dataDir, { recursive: true, force: true });
  }
}

void main(process.argv.includes('--check'));
