import { join } from 'node:path';
import { type Environment, readRazorpaySettings, SIMULATOR_KEY_ID } from '../../../domain/basics/settings';
import { LOOPBACK } from './ports';
import type { Launch, Servers } from './servers';

export interface Wiring {
  url: string;
  merchantUrl: string;
  simulatorUrl: string | null;
  /** Everything that the parts are configured with. */
  environment: Environment;
}

export async function wireParts(launch: Launch, servers: Servers, apiPort: number): Promise<Wiring> {
  const { dataDir, environment: given, state } = launch;
  const simulatorPort = readRazorpaySettings(given).simulated ? await launch.port('simulator', 4020) : null;
  const merchantPort = await launch.port('merchant', 4010);
  const [url, merchantUrl] = [`http://${LOOPBACK}:${apiPort}`, `http://${LOOPBACK}:${merchantPort}`];
  const simulatorUrl = simulatorPort ? `http://${LOOPBACK}:${simulatorPort}` : null;
  const environment = {
    ...given,
    ...servers,
    COUNTERSIGN_DATA_DIR: dataDir,
    COUNTERSIGN_HOST: LOOPBACK,
    COUNTERSIGN_PORT: String(apiPort),
    COUNTERSIGN_PUBLIC_URL: given.COUNTERSIGN_PUBLIC_URL || url,
    MERCHANT_PORT: String(merchantPort),
    MERCHANT_URL: merchantUrl,
    MERCHANT_CATALOG_KEY: state.secret('merchantCatalogKey'),
    MERCHANT_ORDER_KEY: state.secret('merchantOrderKey'),
    MERCHANT_ADMIN_KEY: state.secret('merchantAdminKey'),
    ...(simulatorUrl && {
      SIMULATOR_PORT: String(simulatorPort),
      // The demo's outside shop is there.
      COUNTERSIGN_TRUSTED_HOSTS: `${given.COUNTERSIGN_TRUSTED_HOSTS ?? ''},${LOOPBACK}:${simulatorPort}`,
      SIMULATOR_WEBHOOK_URL: `${url}/webhooks/razorpay`,
      RAZORPAY_BASE_URL: simulatorUrl,
      RAZORPAY_KEY_ID: SIMULATOR_KEY_ID,
      RAZORPAY_KEY_SECRET: given.RAZORPAY_KEY_SECRET || state.secret('simulatorKey'),
      RAZORPAY_WEBHOOK_SECRET: given.RAZORPAY_WEBHOOK_SECRET || state.secret('simulatorWebhook'),
    }),
  };
  return { url, merchantUrl, simulatorUrl, environment };
}

/** The variables that each part has no business knowing. */
const WITHHELD: Record<string, RegExp> = {
  simulator: /DATABASE_URL|^MERCHANT_|^GEMINI_|^TELEGRAM_|^SMTP_|^TEMPORAL_/,
  merchant: /^DATABASE_URL|^RAZORPAYX?_|^GEMINI_|^TELEGRAM_|^SMTP_|^TEMPORAL_/,
  api: /^MERCHANT_(DATABASE_URL|ORDER_KEY)/,
  worker: /^MERCHANT_(DATABASE_URL|ADMIN_KEY)/,
};

export async function startParts(
  { supervisor }: Launch,
  { environment, simulatorUrl }: Wiring,
): Promise<void> {
  const parts = Object.entries(WITHHELD).filter(([name]) => name !== 'simulator' || simulatorUrl);
  await Promise.all(
    parts.map(([name, withheld]) =>
      supervisor.start({
        name,
        command: process.execPath,
        args: [join(__dirname, '..', '..', 'main.js'), name],
        options: {
          env: Object.fromEntries(
            Object.entries(environment).filter(([variable]) => !withheld.test(variable)),
          ),
        },
        descriptor: 'ipc',
      }),
    ),
  );
}
