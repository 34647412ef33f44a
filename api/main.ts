import { once } from 'node:events';
import { connectGemini } from '../agent/gemini/client';
import { recordedKeyIds } from '../db/audit/signing-keys';
import { connectLedger, directUrl } from '../db/basics/connect';
import { readBuyer, readOutside } from '../db/merchants/outside';
import { claimMode } from '../db/payments/mode';
import { PurchaseFeed } from '../db/purchases/feed';
import { passkeyOrigin } from '../domain/authority/passkeys/trust';
import type { Log, Service } from '../domain/basics/service';
import { type Environment, readRazorpaySettings, readSettings } from '../domain/basics/settings';
import { Keyring, keysFolder } from '../gateways/keyring';
import { outboundFrom } from '../gateways/outbound';
import { RazorpayAccounts } from '../gateways/razorpay/accounts';
import { connectRazorpay } from '../gateways/razorpay/connection';
import { orderStateReader } from '../gateways/razorpay/order-state';
import { Sellers } from '../gateways/sellers';
import { CombinedCatalog } from '../gateways/sellers/catalog';
import { MerchantClient } from '../gateways/sellers/merchant-service';
import { outsideShopsFrom } from '../gateways/sellers/ucp';
import { connectTelegram } from '../gateways/telegram';
import { connectTemporal } from '../gateways/temporal/connect';
import { Workflows } from '../gateways/temporal/workflows';
import { startTracing } from '../gateways/tracing';
import { TrustDesk } from '../gateways/trust-folder';
import { Vault } from '../gateways/vault';
import { createApp } from './app';
import type { ApiContext } from './basics/context';
import { apiSettings } from './basics/settings';
import { startBot } from './notices/telegram/bot';

const DRAIN_MS = 5_000;

export async function startApi(environment: Environment, log: Log): Promise<Service> {
  const tracing = await startTracing('countersign-api', environment);
  const context = await createContext(environment, log);
  const { settings, db, feed, workflows } = context;
  await claimMode(db, context.razorpay.live);
  await feed.start();
  const server = createApp(context).listen(settings.COUNTERSIGN_PORT, settings.COUNTERSIGN_HOST);
  // Longer than clients keep idle connections, so that none is closed just as it is reused.
  server.keepAliveTimeout = 65_000;
  await once(server, 'listening');
  const bot = startBot(context);

  return {
    async stop() {
      const closed = once(server.close(), 'close');
      await feed.stop();
      const sweeping = setInterval(() => server.closeIdleConnections(), 50);
      const deadline = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
      await Promise.all([closed, bot.stop()]);
      clearInterval(sweeping);
      clearTimeout(deadline);
      await Promise.all([db.destroy(), workflows.client.connection.close(), tracing.stop()]);
    },
  };
}

async function createContext(environment: Environment, log: Log): Promise<ApiContext> {
  const razorpay = readRazorpaySettings(environment);
  const settings = readSettings(apiSettings, environment);
  const { TEMPORAL_UI_URL: temporalUi, TEMPORAL_NAMESPACE: namespace } = settings;
  const publicUrl = settings.COUNTERSIGN_PUBLIC_URL ?? `http://127.0.0.1:${settings.COUNTERSIGN_PORT}`;
  const db = connectLedger(settings);
  const merchant = new MerchantClient(settings.MERCHANT_URL, settings.MERCHANT_ADMIN_KEY);
  const shops = outsideShopsFrom(environment);
  return {
    settings,
    publicUrl,
    db,
    razorpay,
    accounts: new RazorpayAccounts(razorpay, new Vault(keysFolder(settings.COUNTERSIGN_DATA_DIR))),
    log,
    gemini: connectGemini(environment),
    orderStates: orderStateReader(connectRazorpay(razorpay), razorpay.simulated),
    feed: new PurchaseFeed(directUrl(settings)),
    keyring: new Keyring(keysFolder(settings.COUNTERSIGN_DATA_DIR), await recordedKeyIds(db)),
    trust: new TrustDesk(environment, passkeyOrigin(publicUrl)),
    merchant,
    sellers: new Sellers(merchant, shops, () => readBuyer(db)),
    catalog: new CombinedCatalog(merchant, shops, () => readOutside(db)),
    workflows: new Workflows(connectTemporal(settings), settings.COUNTERSIGN_TASK_QUEUE),
    telegram: await connectTelegram(settings),
    outbound: outboundFrom(environment),
    windows: {
      approvalWindowMs: settings.COUNTERSIGN_APPROVAL_WINDOW,
      paymentWindowMs: settings.COUNTERSIGN_PAYMENT_WINDOW,
    },
    links: {
      simulatorUrl: razorpay.simulated ? (settings.SIMULATOR_PUBLIC_URL ?? razorpay.baseUrl) : null,
      payUrl: (payToken) => `${publicUrl}/pay/${payToken}`,
      workflowUrl: (workflowId) =>
        temporalUi ? `${temporalUi}/namespaces/${namespace}/workflows/${workflowId}` : null,
    },
  };
}
