// Stand-ins for Razorpay and for outside shops. It shares no code with the rest of Countersign, so it cannot share a mistake.
import express, { type ErrorRequestHandler, type Express, type Router } from 'express';
import { once } from 'node:events';
import { join } from 'node:path';
import { z } from 'zod';
import { Account } from './razorpay/account';
import { apiRoutes } from './razorpay/api-routes';
import { controlRoutes } from './razorpay/control-routes';
import { ApiError, parse } from './razorpay/errors';
import { Journal } from './razorpay/journal';
import { otherAccounts } from './razorpay/other-accounts';
import { shopRoutes } from './shop/routes';

const settingsSchema = z.object({
  SIMULATOR_PORT: z.coerce.number().int().min(0).max(65_535).default(4020),
  SIMULATOR_WEBHOOK_URL: z.url().optional(),
  COUNTERSIGN_HOST: z.string().default('127.0.0.1'),
  COUNTERSIGN_DATA_DIR: z.string().default('.countersign'),
  RAZORPAY_KEY_ID: z
    .string()
    .startsWith('rzp_test_', 'the simulator takes no live key')
    .default('rzp_test_simulator'),
  RAZORPAY_KEY_SECRET: z.string().default('simulated_razorpay_key_secret'),
  RAZORPAY_WEBHOOK_SECRET: z.string().default('simulated_razorpay_webhook_secret'),
});

export async function startSimulator(
  environment: Record<string, string | undefined>,
): Promise<{ stop(): Promise<void> }> {
  const settings = parse(
    settingsSchema,
    Object.fromEntries(Object.entries(environment).filter(([, value]) => value)),
  );
  const account = new Account({
    file: join(settings.COUNTERSIGN_DATA_DIR, 'simulator.jsonl'),
    keyId: settings.RAZORPAY_KEY_ID,
    keySecret: settings.RAZORPAY_KEY_SECRET,
    webhookSecret: settings.RAZORPAY_WEBHOOK_SECRET,
    webhookUrl: settings.SIMULATOR_WEBHOOK_URL,
  });
  const shops = new Journal(join(settings.COUNTERSIGN_DATA_DIR, 'simulated-shops.jsonl'));
  const others = otherAccounts(account);
  const server = createApp(account, others.router, shops).listen(
    settings.SIMULATOR_PORT,
    settings.COUNTERSIGN_HOST,
  );
  await once(server, 'listening');
  return {
    async stop() {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
      others.close();
      account.close();
      shops.close();
    },
  };
}

function createApp(account: Account, others: Router, shops: Journal): Express {
  const app = express();
  app.use(express.json());
  app.get(['/healthz', '/readyz'], (_request, response) => void response.json({ ok: true }));
  app.use(shopRoutes(shops));
  app.use(others);
  app.use('/v1', apiRoutes(account));
  app.use('/_sim', controlRoutes(account));
  app.use(express.static(join(__dirname, 'razorpay', 'public'), { extensions: ['html'] }));
  app.use(() => {
    throw new ApiError('The requested URL was not found on the server.', 404);
  });
  app.use(((error: Error & { status?: number }, _request, response, _next) => {
    const reported = error instanceof ApiError ? error : new ApiError(error.message, error.status ?? 500);
    response.status(reported.status).json(reported.toBody());
  }) satisfies ErrorRequestHandler);
  return app;
}
