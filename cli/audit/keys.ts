import type { Command } from 'commander';
import type { SigningKey } from '../../domain/audit/signing-key';
import type { Page } from '../../domain/basics/fields';
import { pinCommand } from '../authority/passkeys';
import { clientOf } from '../basics/client';
import { showList } from '../basics/output';

export function keyCommands(audit: Command): void {
  const keys = audit.command('keys').description('manage the signing keys, and pin a passkey');

  keys
    .command('list', { isDefault: true })
    .description('list the signing keys')
    .action(async (_options: object, command: Command) => {
      showKeys(command, await clientOf(command).get('/v1/keys'));
    });

  keys
    .command('export')
    .description('print the public keys as a JSON Web Key Set, for "countersign verify --keys"')
    .action(async (_options: object, command: Command) => {
      console.log(JSON.stringify(await clientOf(command).get('/.well-known/jwks.json'), null, 2));
    });

  keys
    .command('rotate')
    .description('sign with a new key from now on; what the old ones signed keeps verifying')
    .action(async (_options: object, command: Command) => {
      showKeys(command, await clientOf(command).post('/v1/keys/rotate'));
    });

  keys
    .command('revoke')
    .description('stop trusting a retired key that has leaked')
    .requiredOption('--key <kid>', 'the key')
    .requiredOption('--from <size>', 'the size of the last checkpoint from before the leak, or 0')
    .action(async ({ key: kid, from }: { key: string; from: string }, command: Command) => {
      const body = { kid, from: /^\d+$/.test(from) ? Number(from) : from };
      showKeys(command, await clientOf(command).post('/v1/keys/revoke', body));
    });

  pinCommand(keys);
}

function showKeys(command: Command, { items }: Page<SigningKey>): void {
  showList(command, items, {
    KEY: ({ kid }) => kid,
    STATUS: ({ status, revokedFrom }) => (revokedFrom === undefined ? status : `revoked from ${revokedFrom}`),
    MADE: ({ createdAt }) => createdAt,
  });
}
