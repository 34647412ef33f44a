import { once } from 'node:events';
import type { Log, Service } from '../domain/basics/service';
import { type Environment, readSettings } from '../domain/basics/settings';
import { createMerchantApp } from './http/app';
import { installServiceKey } from './store/api-keys';
import { connectStore } from './store/connect';
import { migrateStore } from './store/migrate';
import { merchantSettings } from './web/settings';

const DRAIN_MS = 3_000;

export async function startMerchant(environment: Environment, log: Log): Promise<Service> {
  const settings = readSettings(merchantSettings, environment);
  const store = connectStore(settings.MERCHANT_DATABASE_URL);
  await migrateStore(store);
  await installServiceKey(store, 'catalog', settings.MERCHANT_CATALOG_KEY, ['catalog:read']);
  await installServiceKey(store, 'orders', settings.MERCHANT_ORDER_KEY, [
    'catalog:read',
    'offers:write',
    'orders:read',
    'orders:write',
  ]);
  await installServiceKey(store, 'admin', settings.MERCHANT_ADMIN_KEY, [
    'catalog:read',
    'catalog:write',
    'offers:write',
    'orders:read',
    'orders:ship',
    'console:sign-in',
  ]);

  const server = createMerchantApp(store, settings, log).listen(
    settings.MERCHANT_PORT,
    settings.COUNTERSIGN_HOST,
  );
  await once(server, 'listening');
  return {
    async stop() {
      const closed = once(server.close(), 'close');
      // Browsers open connections that they never use, and those would keep the server up.
      const deadline = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
      await closed;
      clearTimeout(deadline);
      await store.destroy();
    },
  };
}
