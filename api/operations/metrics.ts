import { Gauge, Registry } from 'prom-client';
import { denialsByRule, purchasesByState, stageSeconds } from '../../db/operations/figures';
import { countOpenDifferences } from '../../db/operations/reconciliations';
import { PURCHASE_STATES } from '../../domain/purchases/states';
import type { ApiContext } from '../basics/context';
import { listStuck } from './stuck';

const QUANTILES = [0.5, 0.95];

export async function collectMetrics(context: ApiContext): Promise<Registry> {
  const { db } = context;
  const [states, denials, stages, stuck, differences] = await Promise.all([
    purchasesByState(db),
    denialsByRule(db),
    stageSeconds(db, QUANTILES),
    listStuck(context),
    countOpenDifferences(db),
  ]);
  const registry = new Registry();
  const gauge = (name: string, help: string, ...labelNames: string[]): Gauge =>
    new Gauge({ name: `countersign_${name}`, help, labelNames, registers: [registry] });

  const byState = gauge('purchases', 'Purchases in each state.', 'state');
  for (const state of PURCHASE_STATES)
    byState.set({ state }, states.find((row) => row.state === state)?.count ?? 0);
  const byRule = gauge('denials', 'Denied purchases, by each rule that denied them.', 'rule');
  for (const { rule, count } of denials) byRule.set({ rule }, count);
  const byStage = gauge(
    'stage_seconds',
    'Time spent in each stage by the newest purchases.',
    'stage',
    'quantile',
  );
  for (const { stage, seconds } of stages)
    QUANTILES.forEach((quantile, index) => byStage.set({ stage, quantile }, seconds[index] ?? 0));
  gauge('stuck_purchases', 'Purchases that need attention.').set(
    new Set(stuck.map(({ purchaseId }) => purchaseId)).size,
  );
  gauge('reconciliation_differences', 'Differences that the last reconciliation could not mend.').set(
    differences,
  );
  return registry;
}
