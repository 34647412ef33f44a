import { z } from 'zod';
import {
  durationSetting,
  hostSetting,
  httpUrlSetting,
  merchantKeySetting,
  portSetting,
  postgresUrlSetting,
  trustedProxiesSetting,
} from '../../domain/basics/settings';

export const merchantSettings = z.object({
  MERCHANT_DATABASE_URL: postgresUrlSetting,
  COUNTERSIGN_TRUSTED_PROXIES: trustedProxiesSetting,
  MERCHANT_PORT: portSetting(4010),
  COUNTERSIGN_HOST: hostSetting,
  MERCHANT_CATALOG_KEY: merchantKeySetting,
  MERCHANT_ORDER_KEY: merchantKeySetting,
  MERCHANT_ADMIN_KEY: merchantKeySetting,
  MERCHANT_OFFER_LIFETIME: durationSetting('30m'),
  MERCHANT_PUBLIC_URL: httpUrlSetting.optional(),
  MERCHANT_PAGES_PER_MINUTE: z.coerce.number().int().min(1).default(1_200),
  COUNTERSIGN_PORT: portSetting(4000),
  COUNTERSIGN_PUBLIC_URL: httpUrlSetting.optional(),
});
export type MerchantSettings = z.infer<typeof merchantSettings>;

/** What the console and the storefront need to know. */
export interface Site {
  /** Where browsers reach this service, without a trailing slash. */
  publicUrl: string;
  mcpUrl: string;
  pagesPerMinute: number;
}

export function siteOf(settings: MerchantSettings): Site {
  const countersignUrl = settings.COUNTERSIGN_PUBLIC_URL ?? `http://127.0.0.1:${settings.COUNTERSIGN_PORT}`;
  return {
    publicUrl: settings.MERCHANT_PUBLIC_URL ?? `http://127.0.0.1:${settings.MERCHANT_PORT}`,
    mcpUrl: `${countersignUrl}/mcp`,
    pagesPerMinute: settings.MERCHANT_PAGES_PER_MINUTE,
  };
}
