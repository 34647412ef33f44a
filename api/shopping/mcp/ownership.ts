import { readEnvelope } from '../../../db/authority/envelope-views';
import { readInboxRequest } from '../../../db/authority/inbox';
import type { Db } from '../../../db/basics/connect';
import { readOffer } from '../../../db/merchants/offers';
import { requireVisiblePurchase } from '../../../db/purchases/views';
import { requireVisibleRequisition } from '../../../db/requisitions/views';
import { Refusal } from '../../../domain/basics/refusal';
import type { Caller } from '../../../domain/people/access';
import type { Denial } from '../../../domain/shopping/firewall';
import type { Session } from './tools/session';

/** By parameter name, so that a new tool is covered without asking. Each throws unless the caller may see the thing. */
const LOOKUPS: Record<string, (db: Db, caller: Caller, id: string) => Promise<unknown>> = {
  purchaseId: requireVisiblePurchase,
  requisitionId: requireVisibleRequisition,
  envelopeId: readEnvelope,
  offerId: readOffer,
  requestId: readInboxRequest,
};

/** Someone else's thing gets the same answer as one that does not exist. */
export async function judgeOwnership(
  { context, caller }: Session,
  input: Record<string, unknown>,
): Promise<Denial | null> {
  for (const [parameter, lookUp] of Object.entries(LOOKUPS)) {
    const id = input[parameter];
    if (typeof id !== 'string') continue;
    try {
      await lookUp(context.db, caller, id);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return {
        rule: 'resource_owned',
        code: 'not_found',
        detail: `${parameter}: you have nothing with this id`,
      };
    }
  }
  return null;
}
