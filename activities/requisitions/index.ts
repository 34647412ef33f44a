import { accountOf } from '../../db/merchants/accounts';
import { recordOffer } from '../../db/merchants/offers';
import { readOutside } from '../../db/merchants/outside';
import { adoptShops, merchantOf } from '../../db/merchants/register';
import { readDestination } from '../../db/people/addresses';
import { readOrganization } from '../../db/people/organization';
import { chaseAnswer } from '../../db/requisitions/answers';
import { authorizeRequisition } from '../../db/requisitions/authorize';
import { peekRequisition, requisitionProgress, requisitionStep } from '../../db/requisitions/change';
import { readField } from '../../db/requisitions/field';
import { giveUp, proposalAt, recordQuotes } from '../../db/requisitions/proposals';
import { cancelRequisition, openPurchases, reviewPurchases } from '../../db/requisitions/purchases';
import { type Found, readSearchBrief, recordSearch } from '../../db/requisitions/search';
import { stopIfWithdrawn } from '../../db/requisitions/watch';
import { forbiddenCategory } from '../../domain/authority/policy/findings';
import { isAllowedCategory } from '../../domain/authority/policy/rules';
import { makeCart } from '../../domain/merchants/cart';
import type { Outside } from '../../domain/merchants/outside';
import type { Option } from '../../domain/requisitions/needs';
import { newParts, type Part, type Proposal } from '../../domain/requisitions/proposal';
import type { SearchBrief } from '../../domain/requisitions/search';
import type { RequisitionProgress } from '../../domain/requisitions/states';
import type { Dependencies } from '../basics/dependencies';
import { compete } from './compete';
import { askForOffer, bidsOn, type Desk, inTime, NoQuote } from './tenders';

const QUOTE_DEADLINE_MS = 8_000;

type Step = (requisitionId: string) => Promise<RequisitionProgress>;

/** Short steps that touch only our own database. */
export interface RequisitionLedgerActivities {
  readRequisition: Step;
  briefSearch: (requisitionId: string) => Promise<SearchBrief & { outside: Outside }>;
  /** Null says that the planner did not answer. */
  recordSearch: (
    requisitionId: string,
    revision: number,
    found: Found | null,
  ) => Promise<RequisitionProgress>;
  /** Reads a person's answer. Without one it reminds, escalates or expires the question, as each falls due. */
  checkRequisition: Step;
  authorizeSum: Step;
  reviewPurchases: Step;
  cancelRequisition: Step;
}

/** Steps that call merchants. */
export interface QuotingActivities {
  gatherQuotes: Step;
  /** An offer lasts minutes and a person may take a day, so prices won at auction are offered again first. */
  openPurchases: Step;
}

export function requisitionActivities({
  db,
  keyring,
  trust,
  sellers,
}: Dependencies): RequisitionLedgerActivities & QuotingActivities {
  const desk: Pick<Desk, 'sellerOf' | 'deadlineMs'> = {
    sellerOf: (merchant) => sellers.of(merchant),
    deadlineMs: QUOTE_DEADLINE_MS,
  };
  return {
    readRequisition: async (id) => requisitionProgress(db, await peekRequisition(db, id)),

    briefSearch: async (id) => ({ ...(await readSearchBrief(db, id)), outside: await readOutside(db) }),

    recordSearch: (id, revision, found) =>
      requisitionStep(db, id, { state: 'searching', revision }, async (change) => {
        if (!(await stopIfWithdrawn(change))) await recordSearch(change, found);
      }),

    async gatherQuotes(id) {
      const requisition = await peekRequisition(db, id);
      const { state, revision, agentId, needs } = requisition;
      if (state !== 'quoting') return requisitionProgress(db, requisition);
      // The split reckons with each shop's shipping, which the shop may have changed.
      const shops = await inTime(desk, () => sellers.hostedShops());
      if (!(shops instanceof NoQuote)) await adoptShops(db, shops);

      const { merchants, leftOut, policy } = await readField(db, requisition);
      const { delivery, address } = await readDestination(db, requisition.addressId);
      const forbidden = needs.flatMap(({ options }) =>
        options.filter(({ category }) => !isAllowedCategory(policy, category)),
      );
      const refusals = new Map<Option, string>(
        forbidden.map((option) => [option, forbiddenCategory(option.category)]),
      );
      const isForbidden =
        forbidden.length > 0 && forbidden.length === needs.flatMap(({ options }) => options).length;
      const { auctionAbovePaise } = await readOrganization(db);
      const result = await compete(
        { ...desk, delivery, agentId },
        { needs, merchants, refusals, auctionAbovePaise },
      );

      return requisitionStep(db, id, { state, revision }, async (change) => {
        if (await stopIfWithdrawn(change)) return;
        if (result.isOutage) {
          const reason = { code: 'merchant_unavailable', detail: 'No merchant answered.' };
          return change.isOverdue ? giveUp(change, 'failed', reason) : undefined;
        }
        const parts: Part[] = [];
        for (const { merchantId, pricing, isBid } of result.winners) {
          const cart = makeCart(
            merchantId,
            pricing,
            address,
            await accountOf(change.transaction, merchantId),
          );
          parts.push({ cart, isBid, purchaseId: null });
        }
        const { quotes, saving } = result;
        const proposal: Proposal = {
          version: 1,
          parts,
          quotes,
          saving,
          leftOut: [...leftOut, ...result.leftOut],
        };
        await recordQuotes(change, result.needs, proposal, isForbidden);
      });
    },

    checkRequisition: (id) =>
      requisitionStep(db, id, {}, async (change) => {
        if (!(await stopIfWithdrawn(change))) await chaseAnswer(change);
      }),

    authorizeSum: (id) =>
      requisitionStep(db, id, { state: 'authorizing' }, (change) =>
        authorizeRequisition(change, keyring, trust.linePaise),
      ),

    async openPurchases(id) {
      const requisition = await peekRequisition(db, id);
      const { state, revision, agentId, requestedBy } = requisition;
      if (state !== 'ordering') return requisitionProgress(db, requisition);
      const { hash, proposal } = await proposalAt(db, requisition);
      const offerIds = new Map<string, string>();
      // Without its offer a purchase is priced from the list, which is dearer, and so comes back to be asked about.
      const renew = async ({ cart }: Part): Promise<void> => {
        const merchant = await merchantOf(db, cart.merchantId);
        const offer = await inTime(desk, () => askForOffer({ ...desk, agentId }, merchant, bidsOn(cart, 0)));
        if (!offer || offer instanceof NoQuote) return;
        await recordOffer(db, { requestedBy, idempotencyKey: offer.id, bodyHash: hash }, agentId, offer);
        offerIds.set(cart.merchantId, offer.id);
      };
      await Promise.all(
        newParts(proposal)
          .filter(({ isBid }) => isBid)
          .map(renew),
      );
      return requisitionStep(db, id, { state, revision }, (change) => openPurchases(change, offerIds));
    },

    reviewPurchases: (id) => requisitionStep(db, id, { state: 'buying' }, reviewPurchases),

    cancelRequisition: (id) =>
      requisitionStep(db, id, {}, async (change) => {
        await cancelRequisition(change, {
          code: 'workflow_cancelled',
          detail: 'Its workflow was cancelled in Temporal.',
        });
      }),
  };
}
