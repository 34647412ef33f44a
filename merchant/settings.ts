import { z } from 'zod';
import {
  durationSetting,
  hostSetting,
  merchantKeySetting,
  portSetting,
  postgresUrlSetting,
} from '../domain/settings';

export const merchantSettings = z.object({
  MERCHANT_DATABASE_URL: postgresUrlSetting,
  MERCHANT_PORT: portSetting(4010),
  COUNTERSIGN_HOST: hostSetting,
  MERCHANT_CATALOG_KEY: merchantKeySetting,
  MERCHANT_ORDER_KEY: merchantKeySetting,
  MERCHANT_ADMIN_KEY: merchantKeySetting,
  MERCHANT_OFFER_LIFETIME: durationSetting('30m'),
});
export type MerchantSettings = z.infer<typeof merchantSettings>;
