// How our own agents use tools: through an MCP client, as any other agent would.
import type { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { type Product, productSchema } from '../../domain/merchants/catalog';
import type { Toolbox } from './tool';

const refusalSchema = z.object({ code: z.string(), detail: z.string() });
const textContentSchema = z.tuple([z.object({ text: z.string() })]);
const productsSchema = z.object({
  items: z.array(productSchema).optional(),
  product: productSchema.optional(),
});

/** One call and its outcome. Exactly one of `result` and `refusal` is set. */
export interface Step {
  tool: string;
  input: Record<string, unknown>;
  result?: Record<string, unknown>;
  refusal?: z.infer<typeof refusalSchema>;
}

export interface OfferedTool {
  name: string;
  description: string;
  inputSchema: object;
}

type Listing = Awaited<ReturnType<Client['listTools']>>['tools'];

export class ToolClient {
  readonly steps: Step[] = [];

  constructor(
    private readonly client: Client,
    private readonly listing: Listing,
    private readonly onStep?: (step: Step) => void,
  ) {}

  /** The tools as a model sees them. Idempotency keys are left out, because `call` supplies them. */
  get offered(): OfferedTool[] {
    return this.listing.map(({ name, description = '', inputSchema }) => {
      const { idempotencyKey, ...properties } = inputSchema.properties ?? {};
      const required = inputSchema.required?.filter((parameter) => parameter !== 'idempotencyKey');
      return { name, description, inputSchema: { ...inputSchema, properties, required } };
    });
  }

  /** Every product that a tool has returned, in order. Nothing else may be shown or proposed. */
  get products(): Product[] {
    const seen = this.steps.flatMap(productsOf);
    return [...new Map(seen.map((product) => [`${product.merchantId} ${product.sku}`, product])).values()];
  }

  async call(tool: string, input: Record<string, unknown> = {}): Promise<Step> {
    const needsKey = this.listing.find(({ name }) => name === tool)?.inputSchema.properties?.idempotencyKey;
    const reply = await this.client.callTool({
      name: tool,
      arguments: needsKey ? { ...input, idempotencyKey: randomUUID() } : input,
    });
    const step: Step = reply.isError
      ? {
          tool,
          input,
          refusal: refusalSchema.parse(JSON.parse(textContentSchema.parse(reply.content)[0].text)),
        }
      : { tool, input, result: reply.structuredContent as Step['result'] };
    this.steps.push(step);
    this.onStep?.(step);
    return step;
  }
}

export function productsOf({ result }: Step): Product[] {
  const { items = [], product } = productsSchema.safeParse(result).data ?? {};
  return product ? [product] : items;
}

export async function withTools<T>(
  toolbox: Toolbox,
  work: (tools: ToolClient) => Promise<T>,
  onStep?: (step: Step) => void,
): Promise<T> {
  const { connectTools } = await import('./mcp.js');
  const client = await connectTools(toolbox);
  try {
    return await work(new ToolClient(client, (await client.listTools()).tools, onStep));
  } finally {
    await client.close();
  }
}
