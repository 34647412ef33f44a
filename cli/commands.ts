import type { Command } from 'commander';
import { auditCommands } from './audit/audit';
import { keyCommands } from './audit/keys';
import { verifyCommand } from './audit/receipts';
import { envelopeCommands } from './authority/envelopes';
import { freezeCommand, standingFreezeCommands } from './authority/freezes';
import { requestCommands } from './authority/inbox';
import { organizationCommands } from './authority/organization';
import { passkeyCommands } from './authority/passkeys';
import { policyCommands } from './authority/policy';
import { catalogCommands } from './merchants/catalog';
import { merchantCommands } from './merchants/merchants';
import { offerCommands } from './merchants/offers';
import { inboxCommand } from './notices/inbox';
import { noticeCommands } from './notices/notices';
import { telegramCommands } from './notices/telegram';
import { demoCommand } from './operations/demo';
import { labCommand } from './operations/lab';
import { partCommands } from './operations/parts';
import { repairCommands } from './operations/repair';
import { upCommand } from './operations/up';
import { doctorCommand, upkeepCommands } from './operations/upkeep';
import { booksCommands } from './orders/books';
import { blockCommands, paymentLinksCommand } from './payments/blocks/commands';
import { payableCommands } from './payments/payables';
import { addressCommands } from './people/addresses';
import { agentCommands } from './people/agents';
import { loginLinkCommand } from './people/login-link';
import { peopleCommands } from './people/people';
import { preflightCommands } from './preflight/preflight';
import { buyCommand } from './purchases/buy';
import { approvalCommands, purchaseCommands } from './purchases/purchases';
import { recurringCommands } from './recurring/recurring';
import { mcpCommand } from './shopping/mcp';
import { taskCommands } from './shopping/tasks';
import { toolCommands } from './shopping/tools';

type Register = (parent: Command) => void;

/** Under the headings, and in the order, that help lists them. A command imports anything heavy only when it runs. */
const COMMANDS: Record<string, Register[]> = {
  'Start here:': [upCommand, demoCommand, loginLinkCommand],
  'Buy and approve:': [buyCommand, purchaseCommands, approvalCommands, recurringCommands],
  'Pay, and close the books:': [payableCommands, booksCommands],
  'Set up the company:': [
    organizationCommands,
    peopleCommands,
    merchantCommands,
    catalogCommands,
    envelopeCommands,
    policyCommands,
    noticeCommands,
  ],
  'Connect an agent:': [agentCommands, mcpCommand],
  'Check what happened:': [auditCommands, verifyCommand],
  'Operate:': [freezeCommand, doctorCommand, opsCommands],
};

/** What other features add to those commands. */
const SUBCOMMANDS: Record<string, Register[]> = {
  purchases: [inboxCommand],
  organization: [addressCommands, paymentLinksCommand],
  people: [passkeyCommands],
  merchants: [offerCommands],
  budgets: [blockCommands],
  policy: [standingFreezeCommands],
  notices: [telegramCommands, preflightCommands],
  agents: [requestCommands, toolCommands, taskCommands],
  audit: [keyCommands, labCommand],
};

function opsCommands(program: Command): void {
  addUnderHeadings(program.command('ops').description('repair, back up, restore, or run one part'), {
    'Repair:': [repairCommands],
    'Keep the data:': [upkeepCommands],
    'Run on several machines:': [partCommands],
  });
}

function addUnderHeadings(parent: Command, headings: Record<string, Register[]>): void {
  for (const [heading, commands] of Object.entries(headings)) {
    parent.commandsGroup(heading);
    for (const register of commands) register(parent);
  }
}

export function addCommands(program: Command): void {
  addUnderHeadings(program, COMMANDS);
  for (const [name, commands] of Object.entries(SUBCOMMANDS))
    for (const register of commands) register(commandAt(program, name));
}

/** `place` is what one types, such as "purchases refund". */
export function commandAt(program: Command, place: string): Command {
  return place.split(' ').reduce((parent, name) => {
    const found = parent.commands.find((command) => command.name() === name);
    if (!found) throw new Error(`There is no command "${place}".`);
    return found;
  }, program);
}
