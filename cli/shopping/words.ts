import type { Command } from 'commander';
import { path } from '../../client/api-client';
import { type ListedWord, WORD_SOURCE_NAMES } from '../../domain/shopping/words';
import { clientOf } from '../basics/client';
import { show, showList } from '../basics/output';

export function wordCommands(catalog: Command): void {
  const words = catalog.command('words').description('keep the list of what your people call things');
  const put = async (command: Command, phrase: string, means: string | null): Promise<void> =>
    show(command, await clientOf(command).put<ListedWord>(path`/v1/words/${phrase}`, { means }), () =>
      means === null
        ? `"${phrase}" is now looked for as it is written.`
        : `"${phrase}" now means "${means}".`,
    );

  words
    .command('list', { isDefault: true })
    .description('list phrases and their meanings')
    .action(async (_options: object, command: Command) => {
      showList(command, await clientOf(command).all<ListedWord>('/v1/words'), {
        PHRASE: ({ phrase }) => phrase,
        MEANS: ({ means }) => means ?? '(turned off)',
        FROM: ({ source }) => WORD_SOURCE_NAMES[source],
      });
    });

  words
    .command('set <phrase> <means>')
    .description('say what to look for instead, with commas between choices')
    .action((phrase: string, means: string, _options: object, command: Command) =>
      put(command, phrase, means),
    );

  words
    .command('off <phrase>')
    .description('turn an everyday word off')
    .action((phrase: string, _options: object, command: Command) => put(command, phrase, null));

  words
    .command('remove <phrase>')
    .description('remove your own entry, or what a person picked')
    .action(async (phrase: string, _options: object, command: Command) => {
      show(command, await clientOf(command).delete(path`/v1/words/${phrase}`), () => `Removed "${phrase}".`);
    });
}
