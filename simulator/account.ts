import { Behaviour } from './behaviour';
import { Faults } from './faults';
import { Journal, type Table } from './journal';
import { Orders } from './orders';
import { Payments } from './payments';
import { Refunds } from './refunds';
import { Webhooks } from './webhooks';

export interface AccountSettings {
  file: string;
  keyId: string;
  keySecret: string;
  webhookSecret: string;
  webhookUrl: string | undefined;
}

/** One simulated Razorpay account. */
export class Account {
  readonly behaviour = new Behaviour();
  readonly faults = new Faults(this.behaviour);
  readonly journal: Journal;
  readonly webhooks: Webhooks;
  readonly orders: Orders;
  readonly payments: Payments;
  readonly refunds: Refunds;
  /** How many calls to the API asked it to change something, whatever came of them: in all, and by receipt. */
  readonly writes: Table<number>;

  constructor(readonly settings: AccountSettings) {
    this.journal = new Journal(settings.file);
    this.webhooks = new Webhooks(this.journal, this.behaviour, {
      url: settings.webhookUrl,
      secret: settings.webhookSecret,
    });
    this.orders = new Orders(this.journal, this.behaviour);
    this.payments = new Payments(this.journal, this.behaviour, this.orders, this.webhooks);
    this.refunds = new Refunds(this.journal, this.behaviour, this.payments, this.webhooks);
    this.writes = this.journal.table('writes');
  }

  countWrite(receipt: string | null): void {
    for (const key of ['all', ...(receipt ? [`receipt:${receipt}`] : [])])
      this.writes.put(key, (this.writes.get(key) ?? 0) + 1);
    this.journal.commit();
  }

  /** Runs a change and makes it durable, even if it ends in an error. */
  transact<T>(change: () => T): T {
    try {
      return change();
    } finally {
      this.journal.commit();
    }
  }

  close(): void {
    this.webhooks.stop();
    this.journal.close();
  }
}
