// A tool is declared apart from any transport, so that another MCP library could serve the same ones.
import { z } from 'zod';
import { parseInput } from '../../domain/basics/refusal';
import { asMeant } from './arguments';
import { type JsonSchema, type ObjectSchema, outline, toJsonSchema } from './json-schema';

/**
 * `reads` changes nothing. `adds` makes something new, and `changes` alters or ends what is there.
 * The MCP annotations are derived from this, so they cannot drift from it.
 */
export type Effect = 'reads' | 'adds' | 'changes';

export interface Tool<
  Session,
  Input extends z.ZodObject = z.ZodObject,
  Output extends z.ZodObject = z.ZodObject,
> {
  name: string;
  title: string;
  description: string;
  effect: Effect;
  /** Whether `*` leaves it out, so that an owner must grant it by name. */
  optIn?: boolean;
  /** A `z.strictObject`. Unless the tool only reads, it has an `idempotencyKey`. */
  input: Input;
  output: Output;
  run(session: Session, input: z.output<Input>): Promise<z.input<Output>>;
}

/** Gives `tool(definition)` for one kind of session, with the input and output types inferred. */
export function toolMaker<Session>(): <Input extends z.ZodObject, Output extends z.ZodObject>(
  definition: Tool<Session, Input, Output>,
) => Tool<Session> {
  return (definition) => definition;
}

/** A tool as `tools/list` shows it. */
export interface ToolListing {
  name: string;
  title: string;
  description: string;
  inputSchema: ObjectSchema;
  outputSchema: ObjectSchema;
  annotations: Record<'readOnlyHint' | 'destructiveHint' | 'idempotentHint' | 'openWorldHint', boolean>;
}

/** What an MCP server serves. `call` throws a Refusal to turn a call down. */
export interface Toolbox {
  /** What a model is told about all the tools, if they are not Countersign's own. */
  instructions?: string;
  list(): Promise<(Omit<ToolListing, 'outputSchema'> & Partial<ToolListing>)[]>;
  call(name: string, input: unknown): Promise<Record<string, unknown>>;
}

const listings = new WeakMap<object, ToolListing>();

export function listingOf<Session>(tool: Tool<Session>): ToolListing {
  const { name, title, description, effect, input, output } = tool;
  const listing = listings.get(tool) ?? {
    name,
    title,
    description,
    inputSchema: toJsonSchema(z.strictObject(input.shape), 'input'),
    outputSchema: outline(toJsonSchema(z.object(output.shape), 'output')),
    annotations: {
      readOnlyHint: effect === 'reads',
      destructiveHint: effect === 'changes',
      idempotentHint: true,
      // Merchants write the titles and descriptions that most results carry.
      openWorldHint: true,
    },
  };
  listings.set(tool, listing);
  return listing;
}

/** Every parameter that a rule can name. `items.quantity` is the quantity of each item. */
export function parametersOf<Session>(tool: Tool<Session>): string[] {
  const pathsIn = (node: JsonSchema): string[] =>
    Object.entries((node.items ?? node).properties ?? {}).flatMap(([name, child]) => [
      name,
      ...pathsIn(child).map((path) => `${name}.${path}`),
    ]);
  return pathsIn(listingOf(tool).inputSchema);
}

/** Checks a call's arguments, or refuses it by naming each one that is wrong. */
export function readArguments<Session>(tool: Tool<Session>, given: unknown): Record<string, unknown> {
  return parseInput(tool.input, asMeant(listingOf(tool).inputSchema, given));
}
