import { sql } from 'kysely';
import { answers } from '../../domain/operations/readiness';
import { route } from '../basics/route';

export const statusRoutes = [
  route({
    method: 'get',
    path: '/healthz',
    summary: 'Whether the process is up',
    permission: 'anyone',
    handle: (_context, { response }) => void response.json({ ok: true }),
  }),
  route({
    method: 'get',
    path: '/readyz',
    summary: 'Whether the database, Temporal and the merchant service answer',
    permission: 'anyone',
    async handle({ db, workflows, merchant }, { response }) {
      const [database, temporal, merchantService] = await Promise.all([
        answers(sql`select 1`.execute(db)),
        answers(workflows.ask(() => workflows.client.workflowService.getSystemInfo({}))),
        answers(merchant.listMerchants()),
      ]);
      const ok = database && temporal && merchantService;
      response.status(ok ? 200 : 503).json({ ok, database, temporal, merchant: merchantService });
    },
  }),
];
