import { randomBytes } from 'node:crypto';
import { approve, newBuyer, until } from './buyer';
import { eventually } from './eventually';
import type { Stack } from './stack';

export const BANK = { name: 'Lakeview Estates', ifsc: 'HDFC0000053', accountNumber: '50100212344821' };
export const BY_PAYOUT = { rail: 'payout', bankAccount: BANK };

/** A buyer whose shop is paid after the order: by payout, unless the terms say otherwise. */
export async function newBuyerOnAccount(stack: Stack, terms = {}, options = {}) {
  const buyer = await newBuyer(stack, options);
  await stack.owner.patch(`/v1/merchants/${buyer.merchantId}`, { payment: BY_PAYOUT, ...terms });
  return buyer;
}

/** A buyer whose merchant only sends bills. */
export async function newPayee(stack: Stack, terms = {}, options = {}) {
  const id = `payee-${randomBytes(4).toString('hex')}`;
  await stack.owner.post('/v1/merchants', {
    id,
    name: BANK.name,
    kind: 'payee',
    payment: BY_PAYOUT,
    ...terms,
  });
  return newBuyer(stack, { merchantId: id, envelope: null, ...options });
}

export function billBody({ merchantId }, bill = {}, extra = {}) {
  return {
    merchantId,
    bill: { number: 'LE/26/118', amountPaise: 4_820_000, description: 'Rent', ...bill },
    ...extra,
  };
}

/** Resolves to the payable of a bill that the owner has approved. */
export async function approvedBill(stack: Stack, buyer, bill = {}) {
  const asked = await buyer.agent.post('/v1/purchases', billBody(buyer, bill));
  await approve(stack.owner, await until(stack, asked, 'awaiting_approval'));
  return payableOf(stack, await until(stack, asked, 'confirmed'));
}

export async function payableOf(stack: Stack, { id }) {
  return (await stack.owner.get(`/v1/payables?purchaseId=${id}`)).items[0];
}

export function decide(person, { id, hash }, verb, more = {}) {
  return person.send('POST', `/v1/payables/${id}/${verb}`, { hash, ...more });
}

export function untilPayable(stack: Stack, { id }, expected) {
  return eventually(async () => {
    const payable = await stack.owner.get(`/v1/payables/${id}`);
    expect(payable).toMatchObject(expected);
    return payable;
  }, 10_000);
}

/** What RazorpayX has for a payable, oldest first, each with the account that it went to. */
export async function payoutsFor(stack: Stack, { purchaseId }) {
  const { payouts, fundAccounts } = await stack.simulator.get('/state');
  return payouts
    .filter((payout) => payout.reference_id === purchaseId)
    .map((payout) => {
      const { bank_account: bank, vpa } = fundAccounts.find(({ id }) => id === payout.fund_account_id);
      return { ...payout, to: bank?.account_number ?? vpa.address };
    });
}
