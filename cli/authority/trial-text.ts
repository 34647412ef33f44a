import { type Trial, trialSummary } from '../../domain/authority/policy/trial';
import { formatRupees } from '../../domain/basics/money';
import { table } from '../basics/output';

export function trialText(trial: Trial): string[] {
  const rows = trial.changes.map(({ purchaseId, totalPaise, before, after }) => [
    purchaseId,
    formatRupees(totalPaise),
    before.verdict,
    after.verdict,
    after.detail,
  ]);
  return [
    ...(rows.length > 0 ? table([['ID', 'TOTAL', 'WAS', 'WOULD BE', 'WHY'], ...rows]) : []),
    trialSummary(trial),
  ];
}
