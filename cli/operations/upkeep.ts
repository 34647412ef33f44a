import type { Command } from 'commander';
import { resolve } from 'node:path';
import { dataDirOf } from '../basics/data-folder';
import { show, showList } from '../basics/output';
import { openTerminal } from '../basics/terminal';

export function doctorCommand(program: Command): void {
  program
    .command('doctor')
    .description('check this machine and the running stack; exits 1 if something is wrong')
    .summary('check this machine and the running stack')
    .action(async (_options: object, command: Command) => {
      const findings = await (await import('./local/upkeep/doctor.js')).examineEverything(command);
      showList(command, findings, {
        '': ({ ok }) => (ok ? 'ok' : 'WRONG'),
        CHECK: ({ check }) => check,
        DETAIL: ({ detail }) => detail,
      });
      if (findings.some(({ ok }) => !ok)) process.exitCode = 1;
    });
}

export function upkeepCommands(ops: Command): void {
  ops
    .command('backup <folder>')
    .description('copy both databases and the signing keys into a new folder')
    .action(async (folder: string, _options: object, command: Command) => {
      await (await import('./local/upkeep/backup.js')).backUp(dataDirOf(command), resolve(folder));
      show(
        command,
        { folder: resolve(folder) },
        () => `Backed up to ${folder}. It holds the signing keys: keep it secret.`,
      );
    });

  ops
    .command('restore <folder>')
    .description('restore a backup into a new data folder')
    .action(async (folder: string, _options: object, command: Command) => {
      const dataDir = dataDirOf(command);
      await (await import('./local/upkeep/backup.js')).restore(resolve(folder), dataDir);
      show(
        command,
        { dataDir },
        () =>
          `Restored into ${dataDir}. Start it, then run "countersign ops reconcile". No money moves until what happened since the backup has been checked.`,
      );
    });

  ops
    .command('reset')
    .description('delete a stopped demo stack; refuses any other data')
    .option('-y, --yes', 'do not ask')
    .action(async ({ yes = false }: { yes?: boolean }, command: Command) => {
      const dataDir = dataDirOf(command);
      const { resetDemo } = await import('./local/upkeep/reset.js');
      const deleted = await resetDemo(dataDir, async () => {
        const terminal = openTerminal(process.stderr, { yes, dataDir });
        return (
          (await terminal
            .confirm(`Delete the demo and its purchases in ${dataDir}?`)
            .finally(() => terminal.close())) === true
        );
      });
      show(command, { deleted }, () =>
        deleted ? 'Deleted. The next start loads a fresh demo.' : 'Nothing was deleted.',
      );
      if (!deleted) process.exitCode = 1;
    });
}
