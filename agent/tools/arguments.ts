// Models and their clients send "2" for 2, a list as JSON text, and null or "" for an option that they leave unset.
import { choicesOf, type JsonSchema, typesOf } from './json-schema';

/** The arguments as they were meant. Whatever is undeclared or unclear is left as it came, to be refused by name. */
export function asMeant(schema: JsonSchema, given: unknown): unknown {
  const types = typesOf(schema);
  const isEncoded = typeof given === 'string' && types.length > 0 && !types.includes('string');
  const value = isEncoded ? decode(given) : given;
  const {
    items,
    properties,
    required = [],
  } = choicesOf(schema).find((choice) => choice.items ?? choice.properties) ?? {};

  if (Array.isArray(value)) return items ? value.map((item) => asMeant(items, item)) : value;
  if (items?.enum?.includes(value)) return [value];
  if (!properties || typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(
    Object.entries(value).flatMap(([name, field]: [string, unknown]) => {
      const declared = Object.hasOwn(properties, name) && properties[name];
      if (!declared) return [[name, field]];
      const meant = asMeant(declared, field);
      return !required.includes(name) && isUnset(declared, meant) ? [] : [[name, meant]];
    }),
  );
}

function decode(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

function isUnset(schema: JsonSchema, value: unknown): boolean {
  if (value === null) return !typesOf(schema).includes('null');
  if (Array.isArray(value)) return value.length === 0 && Boolean(schema.minItems);
  return typeof value === 'string' && value.trim() === '';
}
