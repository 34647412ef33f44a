import { isIPv6, type Socket } from 'node:net';
import { z } from 'zod';
import { lastLabRuns } from '../../../db/operations/lab/runs';
import { pageOf } from '../../../domain/basics/fields';
import { EXPERIMENT_IDS, experimentSchema, labRunSchema } from '../../../domain/operations/lab/run';
import { route } from '../../basics/route';
import { EXPERIMENTS } from './experiments';
import { requireSimulator, runExperiment, runnableExperiments } from './run';

/** From the socket and never from a header, so that a caller cannot choose where the lab's token is sent. */
function ownUrl({ localAddress = '', localPort }: Socket): string {
  return `http://${isIPv6(localAddress) ? `[${localAddress}]` : localAddress}:${localPort}`;
}

export const labRoutes = [
  route({
    method: 'get',
    path: '/v1/lab/experiments',
    summary: "List the safety lab's experiments, each with its last run",
    permission: 'manage',
    reply: pageOf(experimentSchema),
    async handle(context) {
      requireSimulator(context);
      const runs = await lastLabRuns(context.db);
      const items = runnableExperiments(context).map((id) => {
        const { title, description } = EXPERIMENTS[id];
        return { id, title, description, lastRun: runs.find((run) => run.experiment === id) ?? null };
      });
      return { items, nextCursor: null };
    },
  }),
  route({
    method: 'post',
    path: '/v1/lab/runs',
    summary: 'Run an experiment on throwaway data; only on the simulator',
    permission: 'manage',
    body: z.strictObject({ experiment: z.enum(EXPERIMENT_IDS) }),
    reply: labRunSchema,
    handle: (context, { caller, body, request }) =>
      runExperiment(context, caller, body.experiment, ownUrl(request.socket)),
  }),
];
