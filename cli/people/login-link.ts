import type { Command } from 'commander';
import type { SingleUseLink } from '../../domain/people/sign-in';
import { clientOf } from '../basics/client';
import { show } from '../basics/output';

export function loginLinkCommand(program: Command): void {
  program
    .command('login-link')
    .description('print a single-use link to the dashboard')
    .action(async (_options: object, command: Command) => {
      show(command, await clientOf(command).post<SingleUseLink>('/v1/sign-in-links'), ({ url }) => url);
    });
}
