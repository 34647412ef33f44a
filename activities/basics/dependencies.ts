import type { Db } from '../../db/basics/connect';
import type { Windows } from '../../db/purchases/create';
import type { Trust } from '../../domain/authority/passkeys/trust';
import type { Log } from '../../domain/basics/service';
import type { Keyring } from '../../gateways/keyring';
import type { RazorpayAccounts } from '../../gateways/razorpay/accounts';
import type { Connection } from '../../gateways/razorpay/connection';
import type { Sellers } from '../../gateways/sellers';
import type { Workflows } from '../../gateways/temporal/workflows';
import type { NoticeSetup } from './notice-setup';
import type { RecoverySetup } from './reminder-setup';

export interface Dependencies {
  db: Db;
  keyring: Keyring;
  trust: Trust;
  sellers: Sellers;
  razorpay: Connection;
  accounts: RazorpayAccounts;
  workflows: Workflows;
  notices: NoticeSetup;
  recovery: RecoverySetup;
  /** For the purchases that a schedule starts. */
  windows: Windows;
  retryPauseMs: number;
  log: Log;
}
