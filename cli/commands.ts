import type { Command } from 'commander';
import { auditCommands } from './audit/audit';
import { keyCommands } from './audit/keys';
import { receiptCommands } from './audit/receipts';
import { envelopeCommands } from './authority/envelopes';
import { freezeCommands } from './authority/freezes';
import { requestCommands } from './authority/inbox';
import { organizationCommands } from './authority/organization';
import { policyCommands } from './authority/policy';
import { catalogCommands } from './merchants/catalog';
import { merchantCommands } from './merchants/merchants';
import { offerCommands } from './merchants/offers';
import { noticeCommands } from './notices/notices';
import { telegramCommands } from './notices/telegram';
import { demoCommand } from './operations/demo';
import { labCommand } from './operations/lab';
import { partCommands } from './operations/parts';
import { repairCommands } from './operations/repair';
import { upCommand } from './operations/up';
import { upkeepCommands } from './operations/upkeep';
import { blockCommands } from './payments/blocks/commands';
import { payableCommands } from './payments/payables';
import { addressCommands } from './people/addresses';
import { agentCommands } from './people/agents';
import { loginLinkCommand } from './people/login-link';
import { peopleCommands } from './people/people';
import { preflightCommands } from './preflight/preflight';
import { buyCommand } from './purchases/buy';
import { purchaseCommands } from './purchases/purchases';
import { recurringCommands } from './recurring/recurring';
import { mcpCommand } from './shopping/mcp';
import { taskCommands } from './shopping/tasks';
import { toolCommands } from './shopping/tools';

/** Under the headings, and in the order, that help lists them. A command imports anything heavy only when it runs. */
export const COMMANDS: Record<string, ((program: Command) => void)[]> = {
  'Start here:': [upCommand, demoCommand, loginLinkCommand],
  'Buy:': [
    buyCommand,
    purchaseCommands,
    payableCommands,
    requestCommands,
    recurringCommands,
    offerCommands,
    mcpCommand,
  ],
  'Control spending:': [
    policyCommands,
    organizationCommands,
    envelopeCommands,
    blockCommands,
    freezeCommands,
  ],
  'Agents and people:': [
    agentCommands,
    toolCommands,
    taskCommands,
    peopleCommands,
    noticeCommands,
    telegramCommands,
    addressCommands,
  ],
  'Merchants:': [merchantCommands, catalogCommands, preflightCommands],
  'Verify:': [receiptCommands, keyCommands, auditCommands, labCommand],
  'Operate:': [repairCommands, upkeepCommands],
  'Run one part:': [partCommands],
};
