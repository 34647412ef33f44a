import { z } from 'zod';
import {
  hostSetting,
  httpUrlSetting,
  merchantKeySetting,
  merchantUrlSettings,
  portSetting,
  storageSettings,
  temporalSettings,
  timingSettings,
  trustedProxiesSetting,
} from '../../domain/basics/settings';
import { noticeSettings } from '../../domain/notices/notice';
import { telegramSettings } from '../../domain/notices/telegram';

export const apiSettings = z.object({
  ...storageSettings.shape,
  ...temporalSettings.shape,
  ...timingSettings.shape,
  ...merchantUrlSettings.shape,
  ...noticeSettings.shape,
  ...telegramSettings.shape,
  MERCHANT_ADMIN_KEY: merchantKeySetting,
  COUNTERSIGN_HOST: hostSetting,
  COUNTERSIGN_PORT: portSetting(4000),
  COUNTERSIGN_PUBLIC_URL: httpUrlSetting.optional(),
  COUNTERSIGN_TRUSTED_PROXIES: trustedProxiesSetting,
  COUNTERSIGN_REQUESTS_PER_MINUTE: z.coerce.number().int().min(1).default(60_000),
  /** Where browsers reach the simulator, if not at RAZORPAY_BASE_URL. */
  SIMULATOR_PUBLIC_URL: httpUrlSetting.optional(),
  TEMPORAL_UI_URL: httpUrlSetting.optional(),
});
export type ApiSettings = z.infer<typeof apiSettings>;
