import { type Environment, SetupError } from '../../../domain/basics/settings';
import { ensureDatabase } from './databases';
import { LOOPBACK } from './ports';
import { clusterVersion, startPostgres } from './postgres';
import { findPrograms } from './programs';
import type { StackState } from './stack-state';
import type { Supervisor } from './supervisor';
import { startTemporal } from './temporal';

export interface Launch {
  dataDir: string;
  environment: Environment;
  state: StackState;
  supervisor: Supervisor;
  /** A port for one of the stack's servers: its usual one where that is possible. */
  port: (name: string, usual: number) => Promise<number>;
}

export interface DatabaseUrls {
  DATABASE_URL: string;
  MERCHANT_DATABASE_URL: string;
}

export interface Servers extends DatabaseUrls {
  TEMPORAL_ADDRESS: string;
  TEMPORAL_UI_URL: string | undefined;
  COUNTERSIGN_TASK_QUEUE: string;
}

/** Starts Postgres and Temporal, except where the environment names one that is running already. */
export async function startServers(launch: Launch): Promise<Servers> {
  const { dataDir, environment } = launch;
  const programs = await findPrograms({
    temporal: !environment.TEMPORAL_ADDRESS,
    postgres: !environment.DATABASE_URL,
    postgresMajor: clusterVersion(dataDir),
  });
  const [temporal, databases] = await Promise.all([
    prepareTemporal(launch, programs.temporal),
    prepareDatabases(launch, programs.postgres),
  ]);
  return { ...temporal, ...databases };
}

async function prepareTemporal(
  launch: Launch,
  executable: string | undefined,
): Promise<Omit<Servers, keyof DatabaseUrls>> {
  const { dataDir, environment, state, supervisor } = launch;
  const { TEMPORAL_ADDRESS = '', TEMPORAL_UI_URL, COUNTERSIGN_TASK_QUEUE } = environment;
  if (!executable) {
    return {
      TEMPORAL_ADDRESS,
      TEMPORAL_UI_URL,
      COUNTERSIGN_TASK_QUEUE: COUNTERSIGN_TASK_QUEUE || `countersign-${state.values.id}`,
    };
  }
  const [port, uiPort] = [await launch.port('temporal', 7233), await launch.port('temporalUi', 8233)];
  await startTemporal(supervisor, {
    executable,
    dataDir,
    port,
    uiPort,
    namespace: environment.TEMPORAL_NAMESPACE,
  });
  return {
    TEMPORAL_ADDRESS: `${LOOPBACK}:${port}`,
    TEMPORAL_UI_URL: `http://${LOOPBACK}:${uiPort}`,
    COUNTERSIGN_TASK_QUEUE: COUNTERSIGN_TASK_QUEUE || 'countersign',
  };
}

export async function prepareDatabases(launch: Launch, binFolder: string | undefined): Promise<DatabaseUrls> {
  const { dataDir, environment, state, supervisor } = launch;
  const merchantDatabase = async (adminUrl: string, name: string): Promise<string> =>
    environment.MERCHANT_DATABASE_URL || ensureDatabase(adminUrl, name, state.secret('merchantDatabase'));

  if (!binFolder) {
    const { DATABASE_URL = '' } = environment;
    if (!/^postgres(ql)?:\/\//.test(DATABASE_URL))
      throw new SetupError('DATABASE_URL must be a postgres:// URL');
    return {
      DATABASE_URL,
      MERCHANT_DATABASE_URL: await merchantDatabase(DATABASE_URL, `countersign_merchant_${state.values.id}`),
    };
  }
  const port = await launch.port('postgres', 4032);
  const adminUrl = await startPostgres(supervisor, {
    binFolder,
    dataDir,
    port,
    password: state.secret('postgres'),
  });
  return {
    DATABASE_URL: await ensureDatabase(adminUrl, 'countersign', state.secret('database')),
    MERCHANT_DATABASE_URL: await merchantDatabase(adminUrl, 'countersign_merchant'),
  };
}
