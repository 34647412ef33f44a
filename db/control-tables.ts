import type { Generated } from 'kysely';
import type { OrganizationPolicy } from '../domain/policy/schema';
import type { CardKind } from '../domain/telegram';
import type { Json } from './schema';

export interface ControlTables {
  organizationPolicies: {
    version: number;
    policy: Json<OrganizationPolicy>;
    createdBy: string;
    createdAt: Generated<Date>;
  };
  freezes: {
    id: string;
    /** Null stands for every agent, and likewise for the merchant. */
    agentId: string | null;
    merchantId: string | null;
    reason: string;
    createdBy: string;
    createdAt: Generated<Date>;
    liftedBy: string | null;
    liftedAt: Date | null;
  };
  telegramCodes: { personId: string; hash: string; expiresAt: Date };
  telegramLinks: {
    personId: string;
    chatId: number;
    username: string | null;
    /** The agent that the person's messages buy through, if they chose one. */
    agentId: string | null;
    linkedAt: Generated<Date>;
  };
  telegramCards: {
    id: string;
    personId: string;
    purchaseId: string;
    revision: number;
    kind: CardKind;
    cartHash: string | null;
    /** Null unless Telegram said that it was sent. */
    messageId: number | null;
    /** When one of its buttons was pressed. */
    usedAt: Date | null;
    /** Set once there is nothing more to do about it. */
    closedAt: Date | null;
  };
}
