import { type Command, Option } from 'commander';
import { path } from '../../client/api-client';
import { invalidField } from '../../domain/basics/refusal';
import { PAY_ON } from '../../domain/merchants/payment-details';
import type { MerchantWithTerms } from '../../domain/merchants/register';
import { paymentFacts } from '../../domain/merchants/register-text';
import { wholeNumber } from '../basics/arguments';
import { clientOf } from '../basics/client';
import { show, table } from '../basics/output';

interface Flags {
  account?: string;
  ifsc?: string;
  holder?: string;
  upi?: string;
  outside?: boolean;
  checkout?: true | string;
  payOn?: string;
  creditDays?: number;
}

export function paymentCommand(merchants: Command): void {
  merchants
    .command('payment <merchant>')
    .description('show or set how it is paid; a change waits for a second person')
    .option('--account <number>', 'by payout to this bank account, with --ifsc and --holder')
    .option('--ifsc <code>', "the account's branch")
    .option('--holder <name>', "the account's holder")
    .option('--upi <id>', 'by payout to this UPI id')
    .option('--outside', 'outside Countersign')
    .option(
      '--checkout [key-id]',
      'by Razorpay checkout; secrets are read from MERCHANT_KEY_SECRET and MERCHANT_WEBHOOK_SECRET',
    )
    .addOption(
      new Option('--pay-on <when>', 'the order, or the match of delivery and invoice').choices(PAY_ON),
    )
    .option('--credit-days <days>', 'how long after the order it falls due', wholeNumber)
    .action(async (id: string, flags: Flags, command: Command) => {
      const [client, url] = [clientOf(command), path`/v1/merchants/${id}`];
      const change = { payment: paymentOf(flags), payOn: flags.payOn, creditDays: flags.creditDays };
      const merchant = await (Object.keys(flags).length > 0
        ? client.patch<MerchantWithTerms>(url, change)
        : client.get<MerchantWithTerms>(url));
      const facts = Object.entries(paymentFacts(merchant)).filter(
        (fact): fact is [string, string] => fact[1] !== null,
      );
      show(command, merchant, () => table(facts));
    });
}

function paymentOf({
  account: accountNumber,
  ifsc,
  holder: name,
  upi,
  outside,
  checkout,
}: Flags): object | undefined {
  const { MERCHANT_KEY_SECRET: keySecret, MERCHANT_WEBHOOK_SECRET: webhookSecret } = process.env;
  const [payment, other] = [
    (accountNumber ?? ifsc ?? name) && { rail: 'payout', bankAccount: { name, ifsc, accountNumber } },
    upi && { rail: 'payout', vpa: upi },
    outside && { rail: 'manual' },
    checkout && { rail: 'checkout', ...(checkout !== true && { keyId: checkout, keySecret, webhookSecret }) },
  ].filter((given) => typeof given === 'object');
  if (other) throw invalidField('options', 'give one of --account, --upi, --outside or --checkout');
  return payment;
}
