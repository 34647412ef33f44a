// A name that was once released works for good, and help does not show it.
import { type Command, Help, type HelpConfiguration } from 'commander';
import { commandAt } from './commands';

/** Each released name, and where its command is now. */
const ALIASES: Record<string, string> = {
  fit: 'purchases fit',
  cancel: 'purchases cancel',
  receipt: 'purchases receipt',
  refund: 'purchases refund',
  addresses: 'organization addresses',
  'payment-links': 'organization payment-links',
  tokens: 'people tokens',
  shops: 'merchants',
  offers: 'merchants offers',
  envelopes: 'budgets',
  blocks: 'budgets blocks',
  freezes: 'policy freezes',
  unfreeze: 'policy unfreeze',
  telegram: 'notices telegram',
  preflight: 'notices preflight',
  reminders: 'notices reminders',
  requests: 'agents requests',
  tools: 'agents tools',
  tasks: 'agents tasks',
  export: 'audit export',
  keys: 'audit keys',
  lab: 'audit lab',
  stuck: 'ops stuck',
  retry: 'ops retry',
  reconcile: 'ops reconcile',
  backup: 'ops backup',
  restore: 'ops restore',
  reset: 'ops reset',
  api: 'ops api',
  worker: 'ops worker',
  merchant: 'ops merchant',
  simulator: 'ops simulator',
  migrate: 'ops migrate',
  'owner-token': 'ops owner-token',
};

/** An alias is the command itself, reached from the top as well, so their flags cannot drift apart. */
export function addAliases(program: Command): void {
  for (const [name, place] of Object.entries(ALIASES)) {
    const command = commandAt(program, place);
    const home = command.parent;
    if (command.name() !== name) command.alias(name);
    if (home !== program) program.addCommand(command);
    command.parent = home;
  }
}

const usual = new Help();
const withoutAlias = (command: Command, text: string): string => text.replace(`|${command.alias()}`, '');

export const WITHOUT_ALIASES: HelpConfiguration = {
  visibleCommands: (command) => usual.visibleCommands(command).filter(({ parent }) => parent === command),
  subcommandTerm: (command) => withoutAlias(command, usual.subcommandTerm(command)).replace(' [options]', ''),
  commandUsage: (command) => withoutAlias(command, usual.commandUsage(command)),
};
