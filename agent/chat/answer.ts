import type { z } from 'zod';
import type { Catalog, Product } from '../../domain/merchants/catalog';
import type { ChatMessage } from '../../domain/shopping/chat';
import { brokenConstraints } from '../rule-planner';
import type { ToolClient } from '../tools/tool-client';

export const MOST_CARDS = 6;

export interface Question {
  text: string;
  /** The chat's earlier messages, oldest first. */
  history: ChatMessage[];
  tools: ToolClient;
  catalog: Catalog;
}

export interface Answer {
  text: string;
  /** Products that a tool returned. */
  cards?: Product[];
  suggestions?: string[];
}

/** The stated constraints that buying this many would break. */
export async function constraintsBrokenBy(
  product: Product,
  quantity: number,
  request: string,
  catalog: Catalog,
): Promise<string[]> {
  return (await brokenConstraints(request, [{ product, quantity }], catalog))[0] ?? [];
}

/** A card has no quantity, so a constraint on that is not held against it. */
export async function keepFitting(
  products: Product[],
  request: string,
  catalog: Catalog,
): Promise<Product[]> {
  const broken = await Promise.all(
    products.map((product) => constraintsBrokenBy(product, 1, request, catalog)),
  );
  return products.filter((_, index) =>
    broken[index]?.every((constraint) => constraint.startsWith('a quantity of')),
  );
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
