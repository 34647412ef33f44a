import type { Command } from 'commander';
import { path } from '../../client/api-client';
import type { Reconciliation, Retried, Stuck } from '../../domain/operations/attention';
import type { RestoreStatus } from '../../domain/operations/restore';
import { wholeNumber } from '../basics/arguments';
import { clientOf } from '../basics/client';
import { show, showList } from '../basics/output';
import { statusText } from '../purchases/purchase-text';

interface ReconcileOptions {
  days?: number;
  resume?: string;
  uncompared?: boolean;
}

export function repairCommands(ops: Command): void {
  ops
    .command('stuck')
    .description('list the purchases that need attention')
    .action(async (_options: object, command: Command) => {
      showList(command, await clientOf(command).all<Stuck>('/v1/stuck'), {
        PURCHASE: ({ purchaseId }) => purchaseId,
        STAGE: ({ stage, step }) => (step ? `${stage} (${step})` : stage),
        ATTEMPTS: ({ attempts }) => attempts,
        'NEXT TRY': ({ nextTryAt }) =>
          nextTryAt ? new Date(nextTryAt).toTimeString().slice(0, 8) : 'none set',
        'LAST ERROR': ({ lastError }) => lastError,
      });
    });

  ops
    .command('retry <id>')
    .description('get a stuck purchase moving; harmless on a healthy one')
    .action(async (id: string, _options: object, command: Command) => {
      const retried = await clientOf(command).post<Retried>(path`/v1/purchases/${id}/retry`);
      show(command, retried, ({ actions }) => [
        ...(actions.length > 0 ? actions : ['Nothing was stuck.']),
        ...statusText(retried),
      ]);
    });

  ops
    .command('reconcile')
    .description('compare our books with Razorpay and the merchant now; exits 1 if differences remain')
    .option('--days <count>', 'how far back to compare (default: 30)', wholeNumber)
    .option('--resume <id>', "after a restore: accept that comparison's differences, and resume payments")
    .option('--uncompared', 'with --resume: although some records could not be compared')
    .action(async ({ days, resume, uncompared }: ReconcileOptions, command: Command) => {
      const client = clientOf(command);
      if (resume) {
        const status = await client.post<RestoreStatus>('/v1/restore/resume', {
          reconciliationId: resume,
          uncompared,
        });
        return show(command, status, () => 'Payments are running.');
      }
      let run = await client.post<Reconciliation>('/v1/reconciliations', { days });
      while (!run.finishedAt) {
        console.error(`${run.purchasesChecked} purchases compared so far…`);
        run = await client.get<Reconciliation>(path`/v1/reconciliations/${run.id}`);
      }
      show(command, run, reconciliationText);
      if (run.differences.every(({ mended }) => mended)) return;
      process.exitCode = 1;
      const { restore } = await client.get<RestoreStatus>('/v1/restore');
      if (restore)
        console.error(
          `Payments are paused after a restore. Once you have dealt with these, run "countersign ops reconcile --resume ${restore.reconciliationId}".`,
        );
    });
}

function reconciliationText({ purchasesChecked, differences }: Reconciliation): string[] {
  return [
    `Purchases compared: ${purchasesChecked}. ${differences.length === 0 ? 'No differences.' : `Differences: ${differences.length}.`}`,
    ...differences.map(({ mended, kind, purchaseId, detail, action }) =>
      [mended ? 'mended' : 'OPEN  ', purchaseId, `${detail} (${kind})`, action].filter(Boolean).join('  '),
    ),
  ];
}
