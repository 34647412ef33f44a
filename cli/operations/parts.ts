// Each part of Countersign on its own, configured by the environment.
import type { Command } from 'commander';
import { type Log, loggable, type Service } from '../../domain/basics/service';
import type { Environment } from '../../domain/basics/settings';
import { dataDirOf } from '../basics/data-folder';
import { show } from '../basics/output';

type Start = (environment: Environment, log: Log) => Promise<Service>;

const PARTS: Record<string, { description: string; load: () => Promise<Start> }> = {
  api: { description: 'run the API', load: async () => (await import('../../api/main.js')).startApi },
  worker: {
    description: 'run a Temporal worker',
    load: async () => (await import('../../worker/main.js')).startWorker,
  },
  merchant: {
    description: 'run the merchant service',
    load: async () => (await import('../../merchant/main.js')).startMerchant,
  },
  simulator: {
    description: 'run the simulator of Razorpay and of outside shops',
    load: async () => (await import('../../simulator/main.js')).startSimulator,
  },
};

export function environmentOf(command: Command): Environment {
  return { ...process.env, COUNTERSIGN_DATA_DIR: dataDirOf(command) };
}

export function partCommands(ops: Command): void {
  for (const [name, { description, load }] of Object.entries(PARTS)) {
    ops
      .command(name)
      .description(description)
      .action(async (_options: object, command: Command) =>
        runPart(name, await load(), environmentOf(command)),
      );
  }

  ops
    .command('migrate')
    .description('bring the database up to date, and make the first signing key')
    .option('--restored', 'it came from a snapshot: pause payments until they have been compared')
    .action(async (options: { restored?: boolean }, command: Command) => {
      const { markRestored, migrate } = await import('../../api/installation.js');
      const applied = await migrate(environmentOf(command));
      if (options.restored) await markRestored(environmentOf(command));
      show(command, { applied }, () =>
        applied.length > 0 ? `Applied ${applied.join(', ')}.` : 'The database is up to date.',
      );
    });

  ops
    .command('owner-token')
    .description('print a new token for the first owner; needs DATABASE_URL')
    .action(async (_options: object, command: Command) => {
      const { ownerToken } = await import('../../api/installation.js');
      show(command, { token: await ownerToken(environmentOf(command)) }, ({ token }) => token);
    });
}

async function runPart(name: string, start: Start, environment: Environment): Promise<void> {
  const { pino } = await import('pino');
  const log = pino({
    name,
    level: environment.COUNTERSIGN_LOG_LEVEL || 'info',
    formatters: { level: (level) => ({ level }) },
  });
  // `disconnect` means that the launcher has died, and a part must not outlive it.
  const told = new Promise((resolve) =>
    ['SIGTERM', 'SIGINT', 'disconnect'].forEach((event) => process.once(event, resolve)),
  );

  const service = await start(environment, log);
  log.info({}, 'ready');
  if (process.connected) process.send?.('ready');

  await told;
  log.info({}, 'stopping');
  await service.stop().catch((error: unknown) => log.error(loggable(error), 'it did not stop cleanly'));
  process.exit(0);
}
