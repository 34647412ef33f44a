import type { Command } from 'commander';
import { randomUUID } from 'node:crypto';
import { path } from '../../client/api-client';
import { formatRupees } from '../../domain/basics/money';
import type { Refund } from '../../domain/payments/refund';
import { rupees } from '../basics/arguments';
import { clientOf } from '../basics/client';
import { show } from '../basics/output';

export function refundCommand(purchases: Command): void {
  purchases
    .command('refund <id>')
    .description('refund some or all of a paid purchase')
    .option('--amount <rupees>', 'how much (default: all that is left)', rupees)
    .option('--idempotency-key <key>', 'repeat a key to get the same refund, not another')
    .action(async (id: string, options: { amount?: number; idempotencyKey?: string }, command: Command) => {
      const headers = options.idempotencyKey ?? randomUUID();
      const refund = await clientOf(command).post<Refund>(
        path`/v1/purchases/${id}/refunds`,
        { amountPaise: options.amount },
        headers,
      );
      show(
        command,
        refund,
        ({ amountPaise, status }) => `The refund ${refund.id} of ${formatRupees(amountPaise)} is ${status}.`,
      );
    });
}
