import type { Gemini } from '../../agent/gemini/client';
import type { Db } from '../../db/basics/connect';
import type { Windows } from '../../db/purchases/create';
import type { PurchaseFeed } from '../../db/purchases/feed';
import type { Links } from '../../db/purchases/views';
import type { Log } from '../../domain/basics/service';
import type { RazorpaySettings } from '../../domain/basics/settings';
import type { StateReader } from '../../domain/preflight/order-state';
import type { Keyring } from '../../gateways/keyring';
import type { Outbound } from '../../gateways/outbound';
import type { RazorpayAccounts } from '../../gateways/razorpay/accounts';
import type { Sellers } from '../../gateways/sellers';
import type { CombinedCatalog } from '../../gateways/sellers/catalog';
import type { MerchantClient } from '../../gateways/sellers/merchant-service';
import type { Telegram } from '../../gateways/telegram';
import type { Workflows } from '../../gateways/temporal/workflows';
import type { TrustDesk } from '../../gateways/trust-folder';
import type { ApiSettings } from './settings';

/** What every route is given. */
export interface ApiContext {
  settings: ApiSettings;
  /** Where people reach this API, without a trailing slash. */
  publicUrl: string;
  db: Db;
  feed: PurchaseFeed;
  keyring: Keyring;
  trust: TrustDesk;
  /** For running the merchant service's shops. Buying goes through `sellers`, and finding through `catalog`. */
  merchant: MerchantClient;
  sellers: Sellers;
  catalog: CombinedCatalog;
  workflows: Workflows;
  razorpay: RazorpaySettings;
  accounts: RazorpayAccounts;
  orderStates: StateReader;
  /** Null without a key. */
  gemini: Gemini | null;
  /** Null unless a bot is set up. */
  telegram: Telegram | null;
  outbound: Outbound;
  links: Links;
  windows: Windows;
  log: Log;
}
