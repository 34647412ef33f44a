import { once } from 'node:events';
import type { Log, Service } from '../domain/service';
import { type Environment, readSettings } from '../domain/settings';
import { createMerchantApp } from './http/app';
import { merchantSettings } from './settings';
import { installServiceKey } from './store/api-keys';
import { connectStore } from './store/connect';
import { migrateStore } from './store/migrate';

export async function startMerchant(environment: Environment, log: Log): Promise<Service> {
  const settings = readSettings(merchantSettings, environment);
  const store = connectStore(settings.MERCHANT_DATABASE_URL);
  await migrateStore(store);
  await installServiceKey(store, 'catalog', settings.MERCHANT_CATALOG_KEY, ['catalog:read']);
  await installServiceKey(store, 'orders', settings.MERCHANT_ORDER_KEY, [
    'catalog:read',
    'orders:read',
    'orders:write',
  ]);
  await installServiceKey(store, 'admin', settings.MERCHANT_ADMIN_KEY, [
    'catalog:read',
    'catalog:write',
    'offers:write',
    'orders:read',
  ]);

  const server = createMerchantApp(store, settings, log).listen(
    settings.MERCHANT_PORT,
    settings.COUNTERSIGN_HOST,
  );
  await once(server, 'listening');
  return {
    async stop() {
      await once(server.close(), 'close');
      await store.destroy();
    },
  };
}
