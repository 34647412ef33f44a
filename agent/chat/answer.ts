import type { z } from 'zod';
import type { Catalog, Product } from '../../domain/merchants/catalog';
import type { Bought } from '../../domain/requisitions/search';
import type { ChatMessage } from '../../domain/shopping/chat';
import type { Knowledge } from '../../domain/shopping/request';
import type { ToolClient } from '../tools/tool-client';

export const MOST_CARDS = 6;

export interface Question {
  text: string;
  /** The chat's earlier messages, oldest first. */
  history: ChatMessage[];
  tools: ToolClient;
  catalog: Catalog;
  knowledge: Knowledge;
  lastOrder: () => Promise<Bought[]>;
}

export interface Answer {
  text: string;
  /** Products that a tool returned. */
  cards?: Product[];
  suggestions?: string[];
}

/** A tool was refused, and the refusal is the answer. */
export class Refused extends Error {}

export async function use<T>(
  tools: ToolClient,
  tool: string,
  input: Record<string, unknown>,
  schema: z.ZodType<T>,
): Promise<T> {
  const { result, refusal } = await tools.call(tool, input);
  if (refusal) throw new Refused(refusal.detail);
  return schema.parse(result);
}
