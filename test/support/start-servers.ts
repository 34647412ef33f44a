import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePort } from '../../cli/operations/local/ports';
import { startPostgres } from '../../cli/operations/local/postgres';
import { findPrograms } from '../../cli/operations/local/programs';
import { Supervisor } from '../../cli/operations/local/supervisor';
import { startTemporal } from '../../cli/operations/local/temporal';
import { installTemplates } from './databases';

/** One real Postgres and one real Temporal for the whole run. Each stack gets its own databases and task queue. */
export default async function startServers() {
  const dataDir = mkdtempSync(join(tmpdir(), 'countersign-test-'));
  const supervisor = await Supervisor.claim(dataDir);
  globalThis.stopServers = async () => {
    await supervisor.stop();
    rmSync(dataDir, { recursive: true, force: true });
  };
  process.once('SIGINT', () => globalThis.stopServers().then(() => process.exit(130)));

  // Temporal is written in Go, and this trades memory for a quarter of its time.
  process.env.GOGC ??= '400';
  const programs = await findPrograms({ temporal: true, postgres: true });
  const [port, uiPort, postgresPort] = [await freePort(), await freePort(), await freePort()];
  const settings = ['fsync=off', 'synchronous_commit=off', 'full_page_writes=off', 'max_connections=300'];
  const [adminUrl] = await Promise.all([
    startPostgres(supervisor, {
      binFolder: programs.postgres,
      dataDir,
      port: postgresPort,
      password: 'test',
      settings,
    }).then(async (url) => {
      process.env.TEST_OWNER_TOKEN = await installTemplates(url, dataDir);
      return url;
    }),
    startTemporal(supervisor, { executable: programs.temporal, dataDir, port, uiPort }),
  ]);
  process.env.TEST_DATA_DIR = dataDir;
  process.env.TEST_POSTGRES_URL = adminUrl;
  process.env.TEST_TEMPORAL_ADDRESS = `127.0.0.1:${port}`;
  process.env.TEST_TEMPORAL_UI_URL = `http://127.0.0.1:${uiPort}`;
}
