// Every tool call comes through here. The default is to deny, and each decision is audited before anything runs.
import { listingOf, parametersOf, readArguments, type Toolbox } from '../../../agent/tools/tool';
import { appendAudit } from '../../../db/audit/events';
import { readStanding } from '../../../db/shopping/firewall';
import { forbidden, Refusal } from '../../../domain/basics/refusal';
import {
  type Denial,
  type GuardedTool,
  judgeArguments,
  judgeCaller,
  judgeTool,
} from '../../../domain/shopping/firewall';
import type { ApiContext } from '../../basics/context';
import { toRefusal } from '../../basics/problems';
import { judgeOwnership } from './ownership';
import { TOOLS } from './tools';
import type { Session, SessionTool } from './tools/session';

export type Visitor = Pick<Session, 'door' | 'agent' | 'caller' | 'tokenId' | 'taskId' | 'cartId'>;

export function guarded(tool: SessionTool): GuardedTool {
  return { name: tool.name, optIn: tool.optIn ?? false, parameters: parametersOf(tool) };
}

export class Firewall implements Toolbox {
  readonly session: Session;

  constructor(
    context: ApiContext,
    visitor: Visitor,
    /** The tools that this door offers at all. */
    private readonly offered: SessionTool[] = TOOLS,
  ) {
    const alsoGuard = (name: string, input: object): Promise<void> => this.guard(name, input);
    this.session = { ...visitor, context, catalog: context.catalog, alsoGuard };
  }

  /** Only the tools that the caller may use. */
  list: Toolbox['list'] = () =>
    this.safely(async () => {
      const standing = await this.readStanding();
      if (judgeCaller(standing)) return [];
      return this.offered.filter((tool) => !judgeTool(standing, guarded(tool))).map(listingOf);
    });

  call: Toolbox['call'] = (name, given) =>
    this.safely(async () => {
      const standing = await this.readStanding();
      await this.enforce(name, judgeCaller(standing));
      const tool = this.offered.find((candidate) => candidate.name === name);
      if (!tool) return this.refuse(name, UNKNOWN_TOOL);
      await this.enforce(name, judgeTool(standing, guarded(tool)));
      const input = await this.parse(tool, given);
      await this.enforce(name, judgeArguments(standing.grants, guarded(tool), input));
      await this.enforce(name, await judgeOwnership(this.session, input));
      await this.record(name, null);
      return tool.output.parse(await tool.run(this.session, input));
    });

  /** Applies a tool's grants and limits to its work done by another route. Only a denial is recorded. */
  async guard(name: string, input: object): Promise<void> {
    const tool = TOOLS.find((candidate) => candidate.name === name);
    if (!tool) return this.refuse(name, UNKNOWN_TOOL);
    const standing = await this.readStanding();
    await this.enforce(
      name,
      judgeCaller(standing) ??
        judgeTool(standing, guarded(tool)) ??
        judgeArguments(standing.grants, guarded(tool), input),
    );
  }

  /** The same for another protocol's call, which may do a tool's work for several inputs. Either answer is recorded. */
  async permit(name: string, ...inputs: object[]): Promise<void> {
    for (const input of inputs.length > 0 ? inputs : [{}]) await this.guard(name, input);
    await this.record(name, null);
  }

  /** Why the caller may not use any tool, if that is so. The attempt is recorded, unless `throttle` throws. */
  async turnAway(attempted: string, throttle: () => Promise<void>): Promise<Denial | null> {
    const denial = judgeCaller(await this.readStanding());
    if (!denial) return null;
    await throttle();
    await this.record(attempted, denial);
    return denial;
  }

  private readStanding(): ReturnType<typeof readStanding> {
    const { context, agent, tokenId } = this.session;
    return readStanding(context.db, agent.id, tokenId);
  }

  private async parse(tool: SessionTool, given: unknown): Promise<Record<string, unknown>> {
    try {
      return readArguments(tool, given);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const isUndeclared = error.errors?.some(({ message }) => message === 'is not a known field');
      const code = isUndeclared ? 'undeclared_parameter' : 'invalid_parameter';
      await this.record(tool.name, { rule: 'declared_parameters', code, detail: error.message });
      throw new Refusal(400, code, error.message, error.errors);
    }
  }

  private async enforce(name: string, denial: Denial | null): Promise<void> {
    if (denial) await this.refuse(name, denial);
  }

  private async refuse(name: string, denial: Denial): Promise<never> {
    await this.record(name, denial);
    throw forbidden(denial.code, denial.detail);
  }

  /** Arguments are left out: one may hold an address, and the log can never forget. */
  private record(name: string, denial: Denial | null): Promise<void> {
    const { context, agent, caller, door, tokenId, taskId } = this.session;
    const tool = name.slice(0, 64).replace(/[^\w./-]/g, '?');
    const { rule, code } = denial ?? { rule: 'every_rule', code: 'granted' };
    return appendAudit(context.db, {
      type: denial ? 'tool.denied' : 'tool.allowed',
      actor: caller.id,
      agentId: agent.id,
      summary: denial ? `The firewall denied ${tool}: ${code}.` : `The firewall allowed ${tool}.`,
      data: { tool, rule, code, door, tokenId, taskId },
    });
  }

  /** A fault of ours is logged, and the agent learns no more of it than a REST caller would. */
  private async safely<T>(work: () => Promise<T>): Promise<T> {
    try {
      return await work();
    } catch (error) {
      throw toRefusal(error, this.session.context.log);
    }
  }
}

const UNKNOWN_TOOL: Denial = {
  rule: 'tool_known',
  code: 'unknown_tool',
  detail: 'There is no such tool. No tool approves, pays, refunds or changes a limit: only a person can.',
};
