import { z } from 'zod';
import { listChecks, readCheck } from '../../db/preflight/checks';
import { changeLimits, modelCallsToday, readLimits } from '../../db/preflight/model-quota';
import { pageOf, pageQuery } from '../../domain/basics/fields';
import type { Caller } from '../../domain/people/access';
import {
  preflightCheckSchema,
  preflightLimitsSchema,
  preflightRequestSchema,
  type PreflightSettings,
  preflightSettingsSchema,
  trialSchema,
} from '../../domain/preflight/api';
import { VERDICTS } from '../../domain/preflight/evidence';
import type { ApiContext } from '../basics/context';
import { route } from '../basics/route';
import { analyzerFor, checkAction, tryMessage } from './check';

async function viewSettings(context: ApiContext, caller: Caller): Promise<PreflightSettings> {
  return {
    ...(await readLimits(context.db)),
    modelCallsToday: await modelCallsToday(context.db),
    inUse: (await analyzerFor(context, caller)).source,
  };
}

export const preflightRoutes = [
  route({
    method: 'post',
    path: '/v1/preflight',
    summary: 'Check a message or a retry against what Razorpay says now. Act only on "allow"',
    permission: 'preflight',
    body: preflightRequestSchema,
    reply: preflightCheckSchema,
    handle: (context, { caller, body }) => checkAction(context, caller, body),
  }),
  route({
    method: 'post',
    path: '/v1/preflight/trials',
    summary: 'Try a message against a new simulated order, paid or unpaid',
    permission: 'approve',
    body: trialSchema,
    reply: preflightCheckSchema,
    handle: (context, { caller, body }) => tryMessage(context, caller, body),
  }),
  route({
    method: 'get',
    path: '/v1/preflight/checks',
    summary: 'List preflight verdicts, newest first',
    permission: 'readOwn',
    query: pageQuery.extend({ verdict: z.enum(VERDICTS).optional() }),
    reply: pageOf(preflightCheckSchema),
    handle: ({ db }, { caller, query }) => listChecks(db, caller, query),
  }),
  route({
    method: 'get',
    path: '/v1/preflight/checks/:id',
    summary: 'Read a preflight verdict and its evidence',
    permission: 'readOwn',
    reply: preflightCheckSchema,
    handle: ({ db }, { caller, id }) => readCheck(db, caller, id),
  }),
  route({
    method: 'get',
    path: '/v1/preflight/settings',
    summary: "Read preflight's analyzer, model switch and quotas",
    permission: 'readAll',
    reply: preflightSettingsSchema,
    handle: (context, { caller }) => viewSettings(context, caller),
  }),
  route({
    method: 'patch',
    path: '/v1/preflight/settings',
    summary: "Switch preflight's model on or off, or change its quotas",
    permission: 'manage',
    body: preflightLimitsSchema.partial(),
    reply: preflightSettingsSchema,
    async handle(context, { caller, body }) {
      await changeLimits(context.db, caller.id, body);
      return viewSettings(context, caller);
    },
  }),
];
