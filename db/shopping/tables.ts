import type { Generated } from 'kysely';
import type { ChatMessage, MessageContent } from '../../domain/chat';
import type { DraftLine } from '../../domain/draft-cart';
import type { ToolGrants } from '../../domain/firewall';
import type { Json, OptionalJson } from '../schema';

export interface AgentTables {
  inboxRequests: {
    id: string;
    version: Generated<1>;
    kind: string;
    agentId: string | null;
    requestedBy: string;
    idempotencyKey: string;
    bodyHash: string;
    summary: string;
    reason: string | null;
    terms: Json<Record<string, unknown>>;
    /** A `pending` request past `expiresAt` is shown as expired, and cannot be decided. */
    status: Generated<'pending' | 'approved' | 'rejected'>;
    decidedBy: string | null;
    decidedAt: Date | null;
    comment: string | null;
    result: OptionalJson<Record<string, unknown> | null>;
    expiresAt: Date;
    createdAt: Generated<Date>;
  };
  toolGrants: { agentId: string; version: Generated<1>; grants: Json<ToolGrants> };
  disabledTools: { name: string };
  tasks: {
    id: string;
    agentId: string;
    description: string;
    tools: string[] | null;
    createdBy: string;
    createdAt: Generated<Date>;
    expiresAt: Date;
    revokedAt: Date | null;
  };
  draftCarts: { id: string; version: Generated<1>; lines: Json<DraftLine[]>; addressId: string | null };
  toolKeys: { scope: string; key: string; bodyHash: string; createdAt: Generated<Date> };
  chats: { id: string; personId: string; agentId: string; title: string | null; createdAt: Generated<Date> };
  chatMessages: {
    id: string;
    version: Generated<1>;
    chatId: string;
    role: ChatMessage['role'];
    content: Json<MessageContent>;
    createdAt: Generated<Date>;
  };
}
