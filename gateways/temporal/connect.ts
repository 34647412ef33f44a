import { Client, Connection, type ConnectionOptions } from '@temporalio/client';
import { SEARCH_ATTRIBUTES } from '../../domain/orchestration';
import { SetupError, type TemporalSettings } from '../../domain/settings';

const KEYWORD = 2;

/** Shared by clients and workers. */
export function connectionOptions(settings: TemporalSettings): { address: string } {
  return { address: settings.TEMPORAL_ADDRESS } satisfies ConnectionOptions;
}

/** Connects on first use and again after any loss, so a process outlives a Temporal restart. */
export function connectTemporal(settings: TemporalSettings): Client {
  const channelArgs = { 'grpc.max_reconnect_backoff_ms': 2_000 };
  const connection = Connection.lazy({ ...connectionOptions(settings), channelArgs, connectTimeout: '3s' });
  return new Client({ connection, namespace: settings.TEMPORAL_NAMESPACE });
}

/** Adds whichever of our search attributes the namespace lacks. Workflows cannot start without them. */
export async function ensureSearchAttributes(client: Client): Promise<void> {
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
    throw new SetupError(
      `Temporal's namespace "${namespace}" could not be prepared: ${(error as Error).message}`,
    );
  }
}
