// Tools' schemas as clients get them: in words that every JSON Schema dialect reads alike, and no longer than they must be.
import { z } from 'zod';

export interface JsonSchema {
  type?: string | string[];
  description?: string;
  enum?: unknown[];
  properties?: Record<string, JsonSchema>;
  required?: string[];
  items?: JsonSchema;
  minItems?: number;
  anyOf?: JsonSchema[];
  oneOf?: JsonSchema[];
}

export type ObjectSchema = JsonSchema & { type: 'object' };

/** Names no dialect, which a client might not have, and holds no reference, which it might not follow. */
export function toJsonSchema(schema: z.ZodObject, io: 'input' | 'output'): ObjectSchema {
  const { $schema, $defs = {}, ...root } = z.toJSONSchema(schema, { io });
  const plain = (_key: string, value: unknown): unknown => {
    // Zod gives every integer these bounds, and they tell a model nothing.
    if (typeof value === 'number' && Math.abs(value) === Number.MAX_SAFE_INTEGER) return undefined;
    if (!value || typeof value !== 'object' || !('$ref' in value)) return value;
    const { $ref, ...own } = value;
    return { ...$defs[String($ref).replace('#/$defs/', '')], ...own };
  };
  return JSON.parse(JSON.stringify(root, plain)) as ObjectSchema;
}

/** A result's own fields and their types. What is inside them, a model reads from the result itself. */
export function outline({ properties = {}, required }: ObjectSchema): ObjectSchema {
  const fields = Object.entries(properties).map(([name, field]) => [name, summary(field)] as const);
  return { type: 'object', properties: Object.fromEntries(fields), required };
}

function summary(schema: JsonSchema): JsonSchema {
  const [first, ...others] = typesOf(schema);
  const items = choicesOf(schema).find((choice) => choice.items)?.items;
  return {
    ...(first && { type: others.length > 0 ? [first, ...others] : first }),
    ...(schema.enum && { enum: schema.enum }),
    ...(items && { items: summary(items) }),
    ...(schema.description && { description: schema.description }),
  };
}

export function choicesOf(schema: JsonSchema): JsonSchema[] {
  return (schema.anyOf ?? schema.oneOf)?.flatMap(choicesOf) ?? [schema];
}

/** Empty if any type will do. */
export function typesOf(schema: JsonSchema): string[] {
  const types = choicesOf(schema).flatMap(({ type }) => type);
  return types.every((type) => type !== undefined) ? [...new Set(types)] : [];
}
