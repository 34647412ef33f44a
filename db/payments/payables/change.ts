// A payable has no lock or log of its own: it changes under its purchase's lock, and its events are the purchase's.
import type { AuditEntry } from '../../../domain/audit/event';
import { formatRupees } from '../../../domain/basics/money';
import { notFound } from '../../../domain/basics/refusal';
import type { Permission } from '../../../domain/people/access';
import type { Db } from '../../basics/connect';
import type { Row } from '../../basics/schema';
import { merchantOf } from '../../merchants/register';
import { tell } from '../../basics/tell';
import { changePurchase, type PurchaseChange } from '../../purchases/change';

export type PayableRow = Row<'payables'>;

export class PayableChange {
  constructor(
    readonly change: PurchaseChange,
    /** Always reflects what has been set so far. */
    readonly payable: PayableRow,
  ) {}

  get transaction(): Db {
    return this.change.transaction;
  }

  get now(): Date {
    return this.change.purchase.now;
  }

  get amount(): string {
    return formatRupees(this.payable.amountPaise);
  }

  /** Nobody has released or paid it, and it still stands. */
  get isIdle(): boolean {
    return this.payable.state === 'waiting' || this.payable.state === 'due';
  }

  async set(patch: Partial<PayableRow>): Promise<void> {
    const { account, proposedAccount, ...plain } = patch;
    await this.transaction
      .updateTable('payables')
      .set({
        ...plain,
        account: account && JSON.stringify(account),
        proposedAccount: proposedAccount && JSON.stringify(proposedAccount),
      })
      .where('id', '=', this.payable.id)
      .execute();
    Object.assign(this.payable, patch);
  }

  async tell(whoMay: Permission, title: string, lines: string[], key?: string): Promise<void> {
    const { purchaseId, merchantId } = this.payable;
    const { name } = await merchantOf(this.transaction, merchantId);
    const notice = {
      title: `${title} · ${this.amount} to ${name}`,
      lines,
      key,
      path: `/purchases/${purchaseId}`,
      purchaseId,
    };
    await tell(this.transaction, { topic: 'payments', whoMay }, notice);
  }

  record(type: string, summary: string, data: AuditEntry['data'] = {}): void {
    const { id: payableId, amountPaise, account } = this.payable;
    this.change.record(type, summary, { payableId, amountPaise, account, ...data });
  }
}

export function findPayableOf(db: Db, purchaseId: string): Promise<PayableRow | undefined> {
  return db.selectFrom('payables').selectAll().where('purchaseId', '=', purchaseId).executeTakeFirst();
}

/** The payable of a purchase that is already locked. */
export async function openPayable(change: PurchaseChange): Promise<PayableChange> {
  const payable = await findPayableOf(change.transaction, change.purchase.id);
  if (!payable) throw notFound('payable');
  return new PayableChange(change, payable);
}

export function changePayable<T>(
  db: Db,
  purchaseId: string,
  actor: string,
  decide: (owed: PayableChange) => Promise<T>,
): Promise<T> {
  return changePurchase(db, purchaseId, actor, async (change) => decide(await openPayable(change)));
}
