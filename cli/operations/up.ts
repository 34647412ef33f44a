import { type Command, InvalidArgumentError } from 'commander';
import { wholeNumber } from '../basics/arguments';
import { dataDirOf } from '../basics/data-folder';

export function upCommand(program: Command): void {
  program
    .command('up')
    .description('start everything on this machine, until Ctrl-C')
    .option('--port <port>', "the API's port (default: 4000, or a free one)", port)
    .option('--no-demo', 'load no demo data')
    .action(async (options: { port?: number; demo: boolean }, command: Command) => {
      const { up } = await import('./local/up.js');
      await up({ ...options, dataDir: dataDirOf(command) });
    });
}

function port(text: string): number {
  if (wholeNumber(text) > 65_535) throw new InvalidArgumentError('Give a port up to 65535.');
  return Number(text);
}
