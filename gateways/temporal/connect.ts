import { Client, Connection, type ConnectionOptions } from '@temporalio/client';
import { readFileSync } from 'node:fs';
import { SetupError, type TemporalSettings } from '../../domain/basics/settings';
import { SEARCH_ATTRIBUTES } from '../../domain/purchases/orchestration';

const KEYWORD = 2;

/** Shared by clients and workers. */
export function connectionOptions(
  settings: TemporalSettings,
): Pick<ConnectionOptions, 'address' | 'tls'> & { apiKey?: string; metadata: Record<string, string> } {
  const { TEMPORAL_ADDRESS: address, TEMPORAL_API_KEY: apiKey, TEMPORAL_NAMESPACE: namespace } = settings;
  const read = (file: string | undefined): Buffer | undefined => (file ? readFileSync(file) : undefined);
  const [ca, crt, key] = [
    settings.TEMPORAL_TLS_CA_FILE,
    settings.TEMPORAL_TLS_CERT_FILE,
    settings.TEMPORAL_TLS_KEY_FILE,
  ].map(read);
  if (!crt !== !key) throw new SetupError('TEMPORAL_TLS_CERT_FILE and TEMPORAL_TLS_KEY_FILE go together');
  const usesTls = settings.TEMPORAL_TLS ?? Boolean(apiKey ?? ca ?? crt);
  const tls = usesTls && { serverRootCACertificate: ca, clientCertPair: crt && key && { crt, key } };
  // Temporal Cloud routes a call that carries an API key by this header.
  return { address, apiKey, tls, metadata: { 'temporal-namespace': namespace } };
}

/** Connects on first use and again after any loss, so a process outlives a Temporal restart. */
export function connectTemporal(settings: TemporalSettings): Client {
  const channelArgs = { 'grpc.max_reconnect_backoff_ms': 2_000 };
  const connection = Connection.lazy({ ...connectionOptions(settings), channelArgs, connectTimeout: '3s' });
  return new Client({ connection, namespace: settings.TEMPORAL_NAMESPACE });
}

/** Adds whichever of our search attributes the namespace lacks. Workflows cannot start without them. */
export async function ensureSearchAttributes(client: Client): Promise<void> {
  // Temporal Cloud has no operator service, so first see whether they can simply be queried.
  const query = Object.values(SEARCH_ATTRIBUTES)
    .map((name) => `${name} = "-"`)
    .join(' AND ');
  if (await client.workflow.count(query).catch(() => null)) return;

  const { operatorService } = client.connection as Connection;
  const { namespace } = client.options;
  const findMissing = async (): Promise<string[]> => {
    const { customAttributes } = await operatorService.listSearchAttributes({ namespace });
    return Object.values(SEARCH_ATTRIBUTES).filter((name) => !(name in customAttributes));
  };
  try {
    const missing = await findMissing();
    if (missing.length === 0) return;
    const searchAttributes = Object.fromEntries(missing.map((name) => [name, KEYWORD]));
    await operatorService.addSearchAttributes({ namespace, searchAttributes }).catch(async (error: Error) => {
      // Another process may have added them first.
      if ((await findMissing()).length > 0) throw error;
    });
  } catch (error) {
    const needed = Object.values(SEARCH_ATTRIBUTES).join(', ');
    throw new SetupError(
      `Temporal's namespace "${namespace}" must exist and have the Keyword search attributes ${needed}: ${(error as Error).message}`,
    );
  }
}
