import { Command } from 'commander';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { complaintOf } from '../domain/basics/field-words';
import { Refusal } from '../domain/basics/refusal';
import { SetupError } from '../domain/basics/settings';
import { addAliases, WITHOUT_ALIASES } from './aliases';
import { dataDirOf, withDataDir } from './basics/data-folder';
import { plain } from './basics/output';
import { addCommands } from './commands';

const { version } = JSON.parse(readFileSync(join(__dirname, '..', '..', 'package.json'), 'utf8')) as {
  version: string;
};

const program = new Command('countersign')
  .description('Lets an AI agent shop and pay without ever being able to authorize its own spending.')
  .version(version, '--version', 'print the version')
  .option('--data-dir <dir>', 'the data folder (default: $COUNTERSIGN_DATA_DIR, else .countersign)')
  .option('--json', 'print JSON for programs to read')
  .configureHelp({ showGlobalOptions: true, ...WITHOUT_ALIASES })
  .addHelpText('after', '\nAdd --help to any command to see what it holds. Amounts are in rupees.');
addCommands(program);
addAliases(program);

// `countersign … | head` closes the pipe early, and that is no error.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : 1));

const complain = (text: string): void => console.error(withDataDir(`error: ${text}`, dataDirOf(program)));

program.parseAsync().catch((error: unknown) => {
  if (error instanceof Refusal) {
    const detail = error.errors
      ?.map((field) => `${field.field.replace(/Paise$/, '')}: ${complaintOf(field)}`)
      .join('; ');
    if (program.opts().json) console.error(JSON.stringify(error.toProblem()));
    else complain(`${plain(detail ?? error.message)} (${error.code})`);
  } else {
    const isExpected = error instanceof SetupError || (error instanceof Error && 'code' in error);
    complain(
      `${isExpected ? error.message || String((error as NodeJS.ErrnoException).code) : (error as Error).stack}`,
    );
  }
  process.exit(1);
});
