import { z } from 'zod';
import { type Tool, toolMaker } from '../../../agent/tools/tool';
import type { Session } from '../mcp/tools/session';
import type { Firewall } from '../mcp/firewall';

export interface Shopper extends Session {
  firewall: Firewall;
}

/** What the shop can do, in the words of its profile. */
export const CAPABILITIES = ['catalog.search', 'catalog.lookup', 'cart', 'checkout', 'fulfillment', 'order'];

export interface Operation extends Tool<Shopper> {
  capabilities: string[];
}

const tool = toolMaker<Shopper>();

/** Gives `operation(definition)` for some capabilities. Each operation asks the firewall about the tools whose work it does. */
export function operationsOf(...capabilities: string[]) {
  return <Input extends z.ZodObject>(
    definition: Pick<Tool<Shopper, Input>, 'name' | 'description' | 'effect' | 'input'> & {
      run: (shopper: Shopper, input: z.output<Input>) => Promise<object>;
    },
  ): Operation => ({
    ...tool({
      ...definition,
      title: definition.name.replace('_', ' '),
      output: z.looseObject({}),
      run: async (shopper, input) => ({ ...(await definition.run(shopper, input)) }),
    }),
    capabilities,
  });
}
