import { once } from 'node:events';
import { z } from 'zod';
import type { Log, Service } from '../domain/service';
import {
  type Environment,
  hostSetting,
  merchantKeySetting,
  portSetting,
  postgresUrlSetting,
  readSettings,
} from '../domain/settings';
import { createMerchantApp } from './http/app';
import { installServiceKey } from './store/api-keys';
import { connectStore } from './store/connect';
import { migrateStore } from './store/migrate';

const merchantSettings = z.object({
  MERCHANT_DATABASE_URL: postgresUrlSetting,
  MERCHANT_PORT: portSetting(4010),
  COUNTERSIGN_HOST: hostSetting,
  MERCHANT_CATALOG_KEY: merchantKeySetting,
  MERCHANT_ORDER_KEY: merchantKeySetting,
  MERCHANT_ADMIN_KEY: merchantKeySetting,
});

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
    'orders:read',
  ]);

  const server = createMerchantApp(store, log).listen(settings.MERCHANT_PORT, settings.COUNTERSIGN_HOST);
  await once(server, 'listening');
  return {
    async stop() {
      await once(server.close(), 'close');
      await store.destroy();
    },
  };
}
