import { type Command, InvalidArgumentError } from 'commander';
import { readRazorpaySettings, SetupError } from '../../domain/basics/settings';
import { wholeNumber } from '../basics/arguments';
import { dataDirOf } from '../basics/data-folder';

export function upCommand(program: Command): void {
  program
    .command('up')
    .description('start everything on this machine, until Ctrl-C')
    .option('--port <port>', "the API's port (default: 4000, or a free one)", port)
    .option('--no-demo', 'load no demo data')
    .option('--history', "in a new demo on the simulator, also make a month's worth of purchases")
    .action(async (options: { port?: number; demo: boolean; history?: boolean }, command: Command) => {
      if (options.demo && readRazorpaySettings(process.env).live)
        throw new SetupError('A live installation takes no demo data. Add --no-demo.');
      const { up } = await import('./local/up.js');
      await up({ ...options, dataDir: dataDirOf(command) });
    });
}

function port(text: string): number {
  if (wholeNumber(text) > 65_535) throw new InvalidArgumentError('Give a port up to 65535.');
  return Number(text);
}
