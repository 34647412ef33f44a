// Both databases are installed once for the run, as templates. Each stack gets copies.
import { join } from 'node:path';
import { Client } from 'pg';
import { ensureDatabase } from '../../cli/operations/local/databases';
import { run } from '../../cli/operations/local/executables';
import { ROOT } from './cli';

const OWNERS = ['countersign', 'merchant'];
const PASSWORD = 'a-database-password';

export const MERCHANT_KEYS = {
  MERCHANT_CATALOG_KEY: 'catalog_key_of_the_test_run',
  MERCHANT_ORDER_KEY: 'order_key_of_the_whole_test_run',
  MERCHANT_ADMIN_KEY: 'admin_key_of_the_whole_test_run',
};

/** Also makes the signing key, and resolves to the owner's token. */
export async function installTemplates(adminUrl, dataDir) {
  const env = {
    ...MERCHANT_KEYS,
    DATABASE_URL: await ensureDatabase(adminUrl, 'countersign', PASSWORD),
    MERCHANT_DATABASE_URL: await ensureDatabase(adminUrl, 'merchant', PASSWORD),
    MERCHANT_PORT: '0',
    COUNTERSIGN_DATA_DIR: dataDir,
  };
  // The built code, because Node loads it several times faster than Jest would load the source.
  const script = `
    const { migrate, ownerToken } = require('./api/installation.js');
    const merchant = require('./merchant/main.js').startMerchant(process.env, { info() {} });
    merchant.then((service) => service.stop());
    migrate(process.env).then(() => ownerToken(process.env)).then(console.log)`;
  return (await run(process.execPath, ['-e', script], { cwd: join(ROOT, 'dist'), env })).stdout.trim();
}

export function databaseUrls(id) {
  const [DATABASE_URL, MERCHANT_DATABASE_URL] = OWNERS.map(
    (username) =>
      Object.assign(new URL(process.env.TEST_POSTGRES_URL), {
        username,
        password: PASSWORD,
        pathname: `/${username}_${id}`,
      }).href,
  );
  return { DATABASE_URL, MERCHANT_DATABASE_URL };
}

/** Whoever was connected to the copies of this id is cut off, and finds new ones on connecting again. */
export async function cloneDatabases(id) {
  const client = new Client({ connectionString: process.env.TEST_POSTGRES_URL });
  await client.connect();
  for (const owner of OWNERS) {
    await client.query(`drop database if exists ${owner}_${id} with (force)`);
    await client.query(`create database ${owner}_${id} owner ${owner} template ${owner}`);
    await client.query(`revoke all on database ${owner}_${id} from public`);
  }
  await client.end();
}
