import { Client, escapeIdentifier, escapeLiteral } from 'pg';
import { SetupError } from '../../../domain/basics/settings';

/** Makes a role and a database of this name, which no other ordinary role can connect to. Resolves to its URL. */
export async function ensureDatabase(adminUrl: string, name: string, password: string): Promise<string> {
  const client = new Client({ connectionString: adminUrl, connectionTimeoutMillis: 10_000 }).on(
    'error',
    () => undefined,
  );
  const quoted = escapeIdentifier(name);
  try {
    await client.connect();
    const exists = async (query: string): Promise<boolean> =>
      (await client.query(query, [name])).rowCount === 1;
    if (!(await exists('select from pg_roles where rolname = $1'))) {
      await client.query(
        `create role ${quoted} login password ${escapeLiteral(password)}; grant ${quoted} to current_user`,
      );
    }
    if (!(await exists('select from pg_database where datname = $1'))) {
      await client.query(`create database ${quoted} owner ${quoted} encoding 'UTF8' template template0`);
      await client.query(`revoke all on database ${quoted} from public`);
    }
  } catch (error) {
    const { message, code } = error as NodeJS.ErrnoException;
    throw new SetupError(
      `The database ${name} could not be made: ${message || code}. Check DATABASE_URL; if its role may not create databases, set MERCHANT_DATABASE_URL too.`,
    );
  } finally {
    await client.end();
  }
  return Object.assign(new URL(adminUrl), { username: name, password, pathname: `/${name}` }).href;
}
