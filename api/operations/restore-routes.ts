import { readRestore, resumePayments } from '../../db/operations/restores';
import { loggable } from '../../domain/basics/service';
import { restoreStatusSchema, resumptionSchema } from '../../domain/operations/restore';
import { route } from '../basics/route';

export const restoreRoutes = [
  route({
    method: 'get',
    path: '/v1/restore',
    summary: 'Read whether payments are paused because the database was restored',
    permission: 'readAsPerson',
    reply: restoreStatusSchema,
    handle: async ({ db }) => ({ restore: await readRestore(db) }),
  }),
  route({
    method: 'post',
    path: '/v1/restore/resume',
    summary: "Resume payments after a restore, accepting the last comparison's differences",
    permission: 'pay',
    body: resumptionSchema,
    reply: restoreStatusSchema,
    async handle({ db, workflows, log }, { caller, body }) {
      await resumePayments(db, caller.id, body);
      await workflows
        .startSweep()
        .catch((error: unknown) => log.warn(loggable(error), 'purchases wait for the next sweep'));
      return { restore: await readRestore(db) };
    },
  }),
];
