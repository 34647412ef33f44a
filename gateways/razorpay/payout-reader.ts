// RazorpayX, for which the SDK has no methods.
import { z } from 'zod';
import { unixSeconds } from '../../domain/basics/jws';
import { Outage } from '../../domain/basics/outage';
import type { PaymentDetails } from '../../domain/merchants/payment-details';
import { isUndone, PAYOUT_STATUSES, type ProviderPayout } from '../../domain/payments/payables/payout';
import type { Connection } from './connection';
import { collectionOf, providerId, providerText } from './entities';
import { read } from './reader';

const PAGE_SIZE = 100;
const MOST_PAGES = 200;

export const payoutEntity: z.ZodType<ProviderPayout> = z
  .object({
    id: providerId,
    amount: z.int(),
    fund_account_id: providerId,
    status: z.enum(PAYOUT_STATUSES),
    reference_id: z.string().nullish(),
    utr: providerText.nullish(),
    notes: z
      .object({ countersign_attempt: z.coerce.number().int().min(1).max(99_999) })
      .nullable()
      .catch(null),
    status_details: z.object({ description: providerText }).nullable().catch(null),
  })
  .transform((payout) => ({
    id: payout.id,
    reference: payout.reference_id ?? null,
    attempt: payout.notes?.countersign_attempt ?? null,
    amountPaise: payout.amount,
    fundAccountId: payout.fund_account_id,
    status: payout.status,
    utr: payout.utr || null,
    failure: (isUndone(payout.status) && payout.status_details?.description) || null,
  }));

const fundAccountEntity = z.object({
  bank_account: z.object({ ifsc: z.string(), account_number: z.string() }).nullish(),
  vpa: z.object({ address: z.string() }).nullish(),
});

export function sourceAccount({ payoutAccount }: Connection): string {
  if (!payoutAccount)
    throw new Outage('razorpay', 'RAZORPAYX_ACCOUNT_NUMBER is not set, so there are no payouts.');
  return payoutAccount;
}

/** Reads from RazorpayX, and can do nothing else. */
export class PayoutReader {
  constructor(private readonly connection: Connection) {}

  payout(id: string): Promise<ProviderPayout> {
    return read('fetch a payout', payoutEntity, () => this.get(`/v1/payouts/${providerId.parse(id)}`));
  }

  /** Like any list there, it may lag behind creation. */
  async withReference(reference: string): Promise<ProviderPayout[]> {
    return (await this.list({ reference_id: reference })).filter((payout) => payout.reference === reference);
  }

  since(from: Date): Promise<ProviderPayout[]> {
    return this.list({ from: String(unixSeconds(from)) });
  }

  async goesTo({ fundAccountId }: ProviderPayout, { bankAccount, vpa }: PaymentDetails): Promise<boolean> {
    const found = await read('fetch a fund account', fundAccountEntity, () =>
      this.get(`/v1/fund_accounts/${fundAccountId}`),
    );
    return bankAccount
      ? found.bank_account?.ifsc === bankAccount.ifsc &&
          found.bank_account.account_number === bankAccount.accountNumber
      : vpa !== undefined && found.vpa?.address.toLowerCase() === vpa;
  }

  private async list(filter: Record<string, string>): Promise<ProviderPayout[]> {
    const query = { ...filter, account_number: sourceAccount(this.connection), count: String(PAGE_SIZE) };
    const payouts: ProviderPayout[] = [];
    while (payouts.length < MOST_PAGES * PAGE_SIZE) {
      const search = new URLSearchParams({ ...query, skip: String(payouts.length) }).toString();
      const page = await read('list payouts', collectionOf(payoutEntity), () =>
        this.get(`/v1/payouts?${search}`),
      );
      payouts.push(...page);
      if (page.length < PAGE_SIZE) return payouts;
    }
    throw new Outage(
      'razorpay',
      `RazorpayX lists more than ${payouts.length} payouts. Ask for a shorter period.`,
    );
  }

  private async get(path: string): Promise<unknown> {
    return (await this.connection.transport.get(path)).data;
  }
}
