// Only the payout rail's activities may import this file; a lint rule sees to it.
import { z } from 'zod';
import { CURRENCY } from '../../domain/basics/money';
import { modeOf, type PayoutOrder, type ProviderPayout } from '../../domain/payments/payables/payout';
import { attempt, type Connection, isRejection, type Rejection } from './connection';
import { providerId } from './entities';
import { payoutEntity, sourceAccount } from './payout-reader';

const created = z.object({ id: providerId });

export class PayoutWriter {
  constructor(private readonly connection: Connection) {}

  /** Safe to repeat: the same details give the same contact and fund account, and the same key the same payout. */
  async send(order: PayoutOrder): Promise<ProviderPayout | Rejection> {
    const { reference, amountPaise, merchantId, details } = order;
    const source = sourceAccount(this.connection);
    const { bankAccount, vpa } = details;
    const name = plain(bankAccount?.name ?? '', 50);
    const contact = await attempt('create a contact', created, () =>
      this.post('/v1/contacts', {
        name: name.length >= 3 ? name : plain(`Merchant ${merchantId}`, 50),
        type: 'vendor',
        reference_id: merchantId.slice(0, 40),
      }),
    );
    if (isRejection(contact)) return contact;

    const destination = bankAccount
      ? {
          account_type: 'bank_account',
          bank_account: {
            name: bankAccount.name,
            ifsc: bankAccount.ifsc,
            account_number: bankAccount.accountNumber,
          },
        }
      : { account_type: 'vpa', vpa: { address: vpa } };
    const fundAccount = await attempt('create a fund account', created, () =>
      this.post('/v1/fund_accounts', { contact_id: contact.id, ...destination }),
    );
    if (isRejection(fundAccount)) return fundAccount;

    const payout = {
      account_number: source,
      fund_account_id: fundAccount.id,
      amount: amountPaise,
      currency: CURRENCY,
      mode: modeOf(order),
      purpose: 'vendor bill',
      queue_if_low_balance: true,
      reference_id: reference,
      narration: plain(order.narration, 30) || undefined,
      notes: { countersign_attempt: String(order.attempt) },
    };
    return attempt('create a payout', payoutEntity, () =>
      this.post('/v1/payouts', payout, { 'X-Payout-Idempotency': `${reference}-${order.attempt}` }),
    );
  }

  /** Refused unless it is queued. */
  cancel(payoutId: string): Promise<ProviderPayout | Rejection> {
    return attempt('cancel a payout', payoutEntity, () =>
      this.post(`/v1/payouts/${providerId.parse(payoutId)}/cancel`, {}),
    );
  }

  private async post(path: string, body: object, headers: Record<string, string> = {}): Promise<unknown> {
    return (await this.connection.transport.post(path, body, { headers })).data;
  }
}

/** RazorpayX takes only letters, digits and spaces here. */
function plain(words: string, length: number): string {
  return words
    .replace(/[^A-Za-z0-9]+/g, ' ')
    .trim()
    .slice(0, length)
    .trim();
}
