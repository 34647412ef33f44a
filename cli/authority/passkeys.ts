import type { Command } from 'commander';
import { path } from '../../client/api-client';
import { type PasskeyList, POWER_TEXT } from '../../domain/authority/passkeys/enrolment';
import type { SingleUseLink } from '../../domain/people/sign-in';
import { clientOf } from '../basics/client';
import { dataDirOf, readLocal } from '../basics/data-folder';
import { show, showList } from '../basics/output';

export function passkeyCommands(people: Command): void {
  const passkeys = people.command('passkeys').description("manage people's passkeys");

  passkeys
    .command('list', { isDefault: true })
    .description("list your passkeys, or everyone's for an owner")
    .action(async (_options: object, command: Command) => {
      showPasskeys(command, await clientOf(command).get('/v1/passkeys'));
    });

  passkeys
    .command('add')
    .description('print a link that signs you in where passkeys can be added and vouched for')
    .action(async (_options: object, command: Command) => {
      const { origin } = await clientOf(command).get<PasskeyList>('/v1/passkeys');
      const link = await clientOf(command).post<SingleUseLink>('/v1/sign-in-links');
      const url = origin + new URL(link.url).pathname;
      show(command, { url }, () => [`Sign in at ${url}`, `Then open ${origin}/passkeys`]);
    });

  passkeys
    .command('revoke <id>')
    .description('revoke a passkey for good, and sign its holder out')
    .action(async (id: string, _options: object, command: Command) => {
      showPasskeys(command, await clientOf(command).delete(path`/v1/passkeys/${id}`));
    });
}

export function pinCommand(keys: Command): void {
  keys
    .command('pin <code>')
    .description("trust an owner's passkey without a vouch; run it where the signing keys are")
    .action(async (code: string, _options: object, command: Command) => {
      const { pin } = await import('../../api/installation.js');
      const dataDir = dataDirOf(command);
      const DATABASE_URL = readLocal(dataDir)?.databaseUrl ?? process.env.DATABASE_URL;
      const holder = await pin({ DATABASE_URL, COUNTERSIGN_DATA_DIR: dataDir }, code);
      show(command, { holder }, () => `Pinned ${holder}'s passkey. It may ${POWER_TEXT.vouch}.`);
    });
}

function showPasskeys(command: Command, { items }: PasskeyList): void {
  showList(command, items, {
    ID: ({ id }) => id,
    PERSON: ({ personName }) => personName,
    NAME: ({ label }) => label,
    STATUS: ({ status }) => status,
    MAY: ({ status, power }) => (status === 'trusted' ? POWER_TEXT[power] : ''),
    'VOUCHED BY': ({ status, vouchedBy }) => vouchedBy ?? (status === 'trusted' ? 'pinned' : ''),
  });
}
