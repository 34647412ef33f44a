import { Router } from 'express';
import { sql } from 'kysely';
import { z } from 'zod';
import { publicKeySchema } from '../domain/jws';
import type { ApiContext } from './context';
import type { OpenRoute } from './http/openapi';

export const STATUS_ROUTES: OpenRoute[] = [
  { method: 'get', path: '/healthz', summary: 'Whether the process is up' },
  {
    method: 'get',
    path: '/readyz',
    summary: 'Whether the database, Temporal and the merchant service answer',
  },
  {
    method: 'get',
    path: '/.well-known/jwks.json',
    summary: 'The public signing keys',
    reply: z.object({ keys: z.array(publicKeySchema) }),
  },
];

export function statusRoutes({ db, workflows, merchant, keyring }: ApiContext): Router {
  const router = Router();
  router.get('/healthz', (_request, response) => void response.json({ ok: true }));

  router.get('/readyz', async (_request, response) => {
    const answers = (probe: Promise<unknown>): Promise<boolean> =>
      probe.then(
        () => true,
        () => false,
      );
    const [database, temporal, merchantService] = await Promise.all([
      answers(sql`select 1`.execute(db)),
      answers(workflows.ask(() => workflows.client.workflowService.getSystemInfo({}))),
      answers(merchant.listMerchants()),
    ]);
    const ok = database && temporal && merchantService;
    response.status(ok ? 200 : 503).json({ ok, database, temporal, merchant: merchantService });
  });

  router.get('/.well-known/jwks.json', (_request, response) => {
    response.json({ keys: keyring.publicKeys.map((key) => ({ ...key, alg: 'EdDSA', use: 'sig' })) });
  });
  return router;
}
