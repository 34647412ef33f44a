import { loggable } from '../../domain/basics/service';
import type { ApiContext } from './context';

/** What the caller asked for is already stored, so it stands even if Temporal is down: the sweeper passes it on. */
export async function tellTemporal(
  { log }: ApiContext,
  purchaseId: string,
  message: Promise<unknown>,
): Promise<void> {
  await message.catch((error: unknown) =>
    log.warn({ purchaseId, ...loggable(error) }, 'Temporal was not told; the sweeper will'),
  );
}
