import { Behaviour } from './behaviour';
import { Blocks } from './blocks';
import type { Payment } from './entities';
import { Faults } from './faults';
import { Journal, type Table } from './journal';
import { Links } from './links';
import { Orders } from './orders';
import { Payments } from './payments';
import { Payouts } from './payouts';
import { Refunds } from './refunds';
import { hmac, Webhooks } from './webhooks';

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
  readonly blocks: Blocks;
  readonly links: Links;
  readonly payouts: Payouts;
  /** How many calls to the API asked it to change something, whatever came of them: in all, and by receipt. */
  readonly writes: Table<number>;

  constructor(readonly settings: AccountSettings) {
    this.journal = new Journal(settings.file);
    this.webhooks = new Webhooks(this.journal, this.behaviour, {
      url: settings.webhookUrl,
      secret: settings.webhookSecret,
    });
    this.orders = new Orders(this.journal, this.behaviour);
    this.links = new Links(this.journal, this.behaviour, this.orders, this.webhooks);
    this.payments = new Payments(this.journal, this.behaviour, this.orders, this.webhooks, this.links);
    this.blocks = new Blocks(this.journal, this.behaviour, this.orders, this.payments, this.webhooks);
    this.refunds = new Refunds(this.journal, this.behaviour, this.payments, this.webhooks);
    this.payouts = new Payouts(this.journal, this.behaviour, this.webhooks);
    this.writes = this.journal.table('writes');
  }

  countWrite(receipt: string | null): void {
    for (const key of ['all', ...(receipt ? [`receipt:${receipt}`] : [])])
      this.writes.put(key, (this.writes.get(key) ?? 0) + 1);
    this.journal.commit();
  }

  /** The three signed fields that Checkout hands to the page, and that a debit returns. */
  signedResult({ id, order_id: orderId }: Payment): object {
    const signature = hmac(this.settings.keySecret, `${orderId}|${id}`);
    return { razorpay_payment_id: id, razorpay_order_id: orderId, razorpay_signature: signature };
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
