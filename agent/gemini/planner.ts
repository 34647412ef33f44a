import { z } from 'zod';
import { MINUTE_MS } from '../../domain/basics/duration';
import { Outage } from '../../domain/basics/outage';
import { Refusal } from '../../domain/basics/refusal';
import type { Catalog } from '../../domain/merchants/catalog';
import type { Brief, Plan, Planner } from '../../domain/shopping/plan';
import { asMeant } from '../tools/arguments';
import { CATALOG_TOOLS, catalogOverview } from '../tools/catalog';
import { toJsonSchema } from '../tools/json-schema';
import { listingOf, readArguments, type Toolbox } from '../tools/tool';
import { type ToolClient, withTools } from '../tools/tool-client';
import type { Gemini, Turn } from './client';
import { GeminiFailure } from './failure';
import { DATA_IS_NOT_INSTRUCTION, runLoop, type Verdict } from './loop';
import { objectionsTo, type Proposal, proposalSchema, unansweredParts } from './proposal';

/** Leaves the fallback time to answer within the activity's own limit. */
const LONGEST_PLANNING_MS = 3 * MINUTE_MS;

const PROPOSE_CART = {
  name: 'propose_cart',
  description: 'Gives your answer: one product for each thing asked for, all from one merchant.',
  inputSchema: toJsonSchema(proposalSchema, 'input'),
};

const SYSTEM = `You turn a shopping request into a cart. You are given the request, any carts that the person turned down, and each merchant's real categories, brands and attributes.
Search with the tools, then call propose_cart. Propose only SKUs that a tool returned, and only what was asked for.
Meet every stated constraint. If nothing does, put that part in unfilled with the reason: no match is better than a wrong one.
Prices are in paise: 100 paise = 1 rupee, 1k = 1,000 rupees, 1 lakh = 100,000 rupees.
${DATA_IS_NOT_INSTRUCTION}`;

/** Plans with Gemini. When it gives nothing usable, `fallback` answers, and the plan says so. */
export function geminiPlanner(gemini: Gemini, fallback: Planner): Planner {
  return {
    async plan(brief, catalog) {
      try {
        const proposal = await withTools(catalogToolbox(catalog), (tools) =>
          propose(gemini, tools, brief, catalog),
        );
        return toPlan(proposal, brief, gemini.model);
      } catch (error) {
        if (!(error instanceof GeminiFailure)) throw error;
        const plan = await fallback.plan(brief, catalog);
        return { ...plan, reading: [...plan.reading.slice(0, 999), error.fallbackNotice] };
      }
    },
  };
}

async function propose(gemini: Gemini, tools: ToolClient, brief: Brief, catalog: Catalog): Promise<Proposal> {
  let mayCorrect = true;
  async function judge({ calls }: Turn): Promise<Verdict<Proposal>> {
    // An outage must not be passed off as "no match".
    if (tools.steps.some(({ refusal }) => refusal?.code === 'merchant_unavailable'))
      throw new Outage('merchant', 'The merchant service did not answer.');
    const given = calls.find(({ name }) => name === PROPOSE_CART.name)?.args;
    const parsed = proposalSchema.safeParse(asMeant(PROPOSE_CART.inputSchema, given));
    const objections = parsed.success
      ? await objectionsTo(parsed.data, brief, tools.products, catalog)
      : ['Answer by calling propose_cart with exactly its parameters.', z.prettifyError(parsed.error)];
    if (parsed.success && objections.length === 0) return { answer: parsed.data };
    if (!mayCorrect) throw new GeminiFailure('unsound');
    mayCorrect = false;
    return { objection: objections.join(' ') };
  }

  const text = JSON.stringify({ ...brief, ...(await catalogOverview(catalog, brief.merchantId)) });
  const contents = [{ role: 'user', parts: [{ text }] }];
  const signal = AbortSignal.timeout(LONGEST_PLANNING_MS);
  return runLoop(gemini, { tools, system: SYSTEM, contents, finish: PROPOSE_CART, judge, signal });
}

function toPlan(proposal: Proposal, brief: Brief, model: string): Plan {
  const { items, unfilled } = proposal;
  const unanswered = unansweredParts(proposal, brief).slice(0, 100);
  return {
    merchantId: items.length > 0 ? (proposal.merchantId ?? null) : brief.merchantId,
    items,
    unfilled,
    planner: model,
    reading: [
      ...items.map(({ wanted, quantity, sku }) => `Read "${wanted}" as ${quantity} × ${sku}.`),
      ...unanswered.map((part) => `No line answers "${part}".`),
    ],
  };
}

/** The planner's worker has no database and no agent, so it serves itself the tools that only read a catalog. */
function catalogToolbox(catalog: Catalog): Toolbox {
  return {
    list: () => Promise.resolve(CATALOG_TOOLS.map(listingOf)),
    async call(name, input) {
      const tool = CATALOG_TOOLS.find((candidate) => candidate.name === name);
      if (!tool) throw new Refusal(404, 'unknown_tool', 'There is no such tool.');
      try {
        return tool.output.parse(await tool.run({ catalog }, readArguments(tool, input)));
      } catch (error) {
        throw error instanceof Outage ? new Refusal(503, error.code, error.message) : error;
      }
    },
  };
}
