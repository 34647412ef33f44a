import { type Tool, toolMaker } from '../../../../agent/tools/tool';
import { text } from '../../../../domain/basics/fields';
import type { Catalog } from '../../../../domain/merchants/catalog';
import type { Caller } from '../../../../domain/people/access';
import type { ApiContext } from '../../../basics/context';

/** Who is using the tools, and through which door. */
export interface Session {
  context: ApiContext;
  catalog: Catalog;
  door: 'mcp' | 'chat' | 'rest' | 'ucp';
  /** Whose grants, policy and budget apply. */
  agent: Caller;
  /** Whose purchases may be seen: the agent itself, or in chat the person who is typing. */
  caller: Caller;
  tokenId: string | null;
  taskId: string | null;
  cartId: string;
  /** For a tool that does another tool's work: that one's grants and limits must pass too. */
  alsoGuard(name: string, input: object): Promise<void>;
}

export type SessionTool = Tool<Session>;
export const tool = toolMaker<Session>();

export const idempotencyKey = text(255).describe(
  'Any unique text. Send the same one again to retry safely, and a new one for a new action.',
);
