import { Argument, type Command } from 'commander';
import type { Page } from '../../domain/basics/fields';
import {
  EXPERIMENT_IDS,
  type ExperimentId,
  type ExperimentView,
  type LabRun,
} from '../../domain/operations/lab/run';
import { clientOf } from '../basics/client';
import { show } from '../basics/output';

export function labCommand(audit: Command): void {
  audit
    .command('lab')
    .description('attack the money path with throwaway data, on the simulator')
    .addArgument(new Argument('[experiment]', 'one experiment; by default, all').choices(EXPERIMENT_IDS))
    .action(async (chosen: ExperimentId | undefined, _options: object, command: Command) => {
      const client = clientOf(command);
      const items: LabRun[] = [];
      const all = async (): Promise<ExperimentId[]> =>
        (await client.get<Page<ExperimentView>>('/v1/lab/experiments')).items.map(({ id }) => id);
      for (const experiment of chosen ? [chosen] : await all())
        items.push(await client.post<LabRun>('/v1/lab/runs', { experiment }));
      show(command, { items, nextCursor: null }, () => items.flatMap(runText));
      if (items.some(({ outcome }) => outcome !== 'held')) process.exitCode = 1;
    });
}

function runText({ experiment, outcome, steps, writes, allowedWrites }: LabRun): string[] {
  return [
    `${experiment}: ${outcome}. Writes to Razorpay: ${writes}, of ${allowedWrites} allowed.`,
    ...steps.flatMap(({ tried, saw, code }) => [`  ${tried}`, `    ${saw} (${code})`]),
    '',
  ];
}
