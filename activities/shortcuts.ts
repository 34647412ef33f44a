// Steps that follow one another with nobody to wait for, taken in one activity: Temporal's own work for a step costs
// about as much as the step. Each still checks and commits by itself, so a workflow can carry on from any of them.
import type { Progress } from '../domain/purchases/orchestration';
import type { StockActivities } from './orders/stock';
import type { RailActivities } from './payments/rails';
import type { LedgerActivities } from './purchases/ledger';
import type { PricingActivities } from './purchases/pricing';

/** Resolves to where the purchase stood after each step that may have moved it. */
type Shortcut = (purchaseId: string) => Promise<Progress[]>;

export interface ShortcutActivities {
  /** A run's first activity. It only reads a purchase that needs the planner, or waits for someone. */
  priceAuthorizeAndOrder: Shortcut;
  /** Its first half, with which the runs of 0.2.1 begin. */
  priceAndAuthorize: Shortcut;
  holdSignAndOrder: Shortcut;
  checkCaptureAndFulfil: Shortcut;
}

type Steps = LedgerActivities & PricingActivities & StockActivities & RailActivities;

/** `steps` are supervised, so that a fault is logged, traced and shown under its own step's name. */
export function shortcutActivities(steps: Steps): ShortcutActivities {
  const shortcuts: ShortcutActivities = {
    async priceAuthorizeAndOrder(purchaseId) {
      const passed = await shortcuts.priceAndAuthorize(purchaseId);
      if (passed.at(-1)?.state !== 'ordering') return passed;
      return [...passed, ...(await shortcuts.holdSignAndOrder(purchaseId))];
    },

    async priceAndAuthorize(purchaseId) {
      const found = await steps.readProgress(purchaseId);
      if (found.state !== 'searching' || found.planned) return [found];
      const priced = await steps.priceCart(purchaseId, found.revision, null);
      if (priced.state !== 'authorizing') return [found, priced];
      return [found, priced, await steps.authorizeCart(purchaseId)];
    },

    async holdSignAndOrder(purchaseId) {
      const stocked = await steps.holdStock(purchaseId);
      if (stocked.state !== 'ordering') return [stocked];
      return [await steps.createOrder(purchaseId, stocked.revision)];
    },

    async checkCaptureAndFulfil(purchaseId) {
      const checked = await steps.checkPayment(purchaseId);
      if (checked.state !== 'finalizing' || checked.debiting) return [checked];
      await steps.capturePayment(purchaseId);
      return [checked, await steps.fulfilOrder(purchaseId)];
    },
  };
  return shortcuts;
}
