import { ActivityFailure } from '@temporalio/workflow';
import type { RequisitionLedgerActivities } from '../../activities/requisitions';
import { local, planner } from '../basics/steps';

const DEADLINE_MS = 15_000;
const MORE_FOR_A_LINE_MS = 300;

type Found = Parameters<RequisitionLedgerActivities['recordSearch']>[2];

function unanswered(error: unknown): null {
  if (error instanceof ActivityFailure) return null;
  throw error;
}

/** Reads the request, and then asks every merchant at once. One that is down or slow holds up no other. */
export async function searchEveryMerchant(requisitionId: string): Promise<Found> {
  const brief = await local('Read the request').briefSearch(requisitionId);
  const reading = await planner('Read the list').readNeeds(brief).catch(unanswered);
  if (!reading) return null;
  const { sought, merchants } = reading;
  const { words, confirmed = [], outside } = brief;
  const shelves = await Promise.all(
    merchants.map(({ id }, place) =>
      planner(
        `Search merchant ${place + 1} of ${merchants.length}`,
        DEADLINE_MS + sought.length * MORE_FOR_A_LINE_MS,
      )
        .findNeeds(sought, id, {
          words,
          outside,
          confirmed: confirmed.filter(({ merchantId }) => merchantId === id),
        })
        .catch(unanswered),
    ),
  );
  return { reading, shelves };
}
