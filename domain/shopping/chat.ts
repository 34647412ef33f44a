import { z } from 'zod';
import type { Problem } from '../basics/refusal';
import { productSchema } from '../merchants/catalog';

export const traceStepSchema = z.object({
  tool: z.string(),
  input: z.string().describe('As JSON, cut short if it is long.'),
  refusal: z.object({ code: z.string(), detail: z.string() }).nullable(),
});
export type TraceStep = z.infer<typeof traceStepSchema>;

/** A person's message has only `text`. */
export const messageContentSchema = z.object({
  text: z.string(),
  answeredBy: z.string().nullable().describe('The model, or `rule-based`.'),
  notices: z.array(z.string()).describe('What Countersign itself says about the reply.'),
  cards: z.array(productSchema).describe('Copied from tool results, as they stood then.'),
  suggestions: z.array(z.string()),
  trace: z.array(traceStepSchema),
});
export type MessageContent = z.infer<typeof messageContentSchema>;

export const chatMessageSchema = messageContentSchema
  .extend({ id: z.string(), role: z.enum(['person', 'agent']), createdAt: z.string() })
  .meta({ id: 'ChatMessage' });
export type ChatMessage = z.infer<typeof chatMessageSchema>;

export const chatSchema = z
  .object({ id: z.string(), agentId: z.string(), title: z.string().nullable(), createdAt: z.string() })
  .meta({ id: 'Chat' });
export type Chat = z.infer<typeof chatSchema>;

export const chatViewSchema = chatSchema.extend({ messages: z.array(chatMessageSchema) });
export type ChatView = z.infer<typeof chatViewSchema>;

/** One line of a streamed reply. `text` is the whole reply so far; the last line is `message` or `problem`. */
export type ChatEvent =
  { text: string } | { step: TraceStep } | { message: ChatMessage } | { problem: Problem };
