import type { Command } from 'commander';
import { addressCommands } from './addresses';
import { agentCommands } from './agents';
import { buyCommand } from './buy';
import { catalogCommands } from './catalog';
import { demoCommand } from './demo';
import { envelopeCommands } from './envelopes';
import { freezeCommands } from './freezes';
import { offerCommands } from './offers';
import { organizationCommands } from './organization';
import { handsFreeCommands } from './hands-free';
import { loginLinkCommand } from './login-link';
import { partCommands } from './parts';
import { peopleCommands } from './people';
import { policyCommands } from './policy';
import { preflightCommands } from './preflight';
import { purchaseCommands } from './purchases';
import { recurringCommands } from './recurring';
import { repairCommands } from './repair';
import { shopCommands } from './shops';
import { telegramCommands } from './telegram';
import { upCommand } from './up';
import { receiptCommands } from './receipts';
import { keyCommands } from './keys';
import { auditCommands } from './audit';
import { mcpCommand } from './mcp';
import { requestCommands } from './requests';
import { taskCommands } from './tasks';
import { toolCommands } from './tools';
import { labCommand } from './lab';
import { upkeepCommands } from './upkeep';

/** Under the headings, and in the order, that help lists them. A command imports anything heavy only when it runs. */
export const COMMANDS: Record<string, ((program: Command) => void)[]> = {
  'Start here:': [upCommand, demoCommand, loginLinkCommand],
  'Buy:': [buyCommand, purchaseCommands, requestCommands, recurringCommands, offerCommands, mcpCommand],
  'Control spending:': [
    policyCommands,
    organizationCommands,
    envelopeCommands,
    handsFreeCommands,
    freezeCommands,
  ],
  'Agents and people:': [
    agentCommands,
    toolCommands,
    taskCommands,
    peopleCommands,
    telegramCommands,
    addressCommands,
  ],
  'Sell:': [catalogCommands, shopCommands, preflightCommands],
  'Verify:': [receiptCommands, keyCommands, auditCommands, labCommand],
  'Operate:': [repairCommands, upkeepCommands],
  'Run one part:': [partCommands],
};
