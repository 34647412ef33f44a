// Bills to two bank accounts and to a merchant's own Razorpay account, and what must hold of them.
import { newBuyer } from '../support/buyer';
import { pauseAfter } from './pace';

export const OWN_KEYS = {
  keyId: 'rzp_test_own',
  keySecret: 'own-key-secret',
  webhookSecret: 'own-webhook-secret',
};
const OWN_PAYEE = 'own-account';
const BANK_ACCOUNTS = { landlord: '100000000001', courier: '200000000002' };
const UNDONE = ['reversed', 'failed', 'cancelled', 'rejected'];

export async function billPayers(stack) {
  await stack.simulator.post('/accounts', OWN_KEYS);
  const payments = Object.entries(BANK_ACCOUNTS).map(([id, accountNumber]) => [
    id,
    { rail: 'payout', bankAccount: { name: `The ${id}`, ifsc: 'HDFC0000053', accountNumber } },
  ]);
  const buyers = [];
  for (const [id, payment] of [...payments, [OWN_PAYEE, { rail: 'checkout', ...OWN_KEYS }]]) {
    await stack.owner.post('/v1/merchants', { id, name: id, kind: 'payee', payment });
    const buyer = await newBuyer(stack, { merchantId: id, envelope: { bills: true } });
    buyers.push(Object.assign(buyer, { paysBills: true }));
  }
  return buyers;
}

/** Finance clicks twice, sends again whatever fails, and sometimes cancels. The bank sometimes reverses. */
export async function payWhatIsOwed(send, { owner, simulator }, random, purchaseId) {
  let [willReverse, willVoid] = [random.next() < 0.4, random.next() < 0.15];
  let reversed;
  for (let looks = 0; ; looks++, await pauseAfter(looks)) {
    const [{ id, state, hash, reference }] = (
      await send(owner, 'GET', `/v1/payables?purchaseId=${purchaseId}`)
    ).body.items;
    const decide = (verb) => send(owner, 'POST', `/v1/payables/${id}/${verb}`, { hash });
    if (state === 'void') return;
    if (state === 'due') await Promise.all([decide('release'), decide(willVoid ? 'void' : 'release')]);
    if (state !== 'paid' || reference === reversed) continue;
    if (!willReverse) return;
    const payout = (await simulator.get('/state')).payouts.find(({ utr }) => utr === reference);
    await simulator.post(`/payouts/${payout.id}/move`, { status: 'reversed' });
    [willReverse, willVoid, reversed] = [false, false, reference];
  }
}

export function* wrongPayouts({ ledger, razorpay, ownAccount }) {
  const standing = razorpay.payouts.filter(({ status }) => !UNDONE.includes(status));
  for (const { id, reference_id: reference } of standing)
    if (!ledger.payables.some(({ purchase_id }) => purchase_id === reference))
      yield `double payout: ${id} is owed to nobody`;

  for (const { purchase_id: id, merchant_id: payee, state, reference } of ledger.payables) {
    const sent = standing.filter(({ reference_id }) => reference_id === id);
    const hold = ledger.holds.find(({ purchase_id, status }) => purchase_id === id && status === 'captured');
    if (!['paid', 'void'].includes(state)) yield `not ended: the payable of ${id} is ${state}`;
    else if (sent.length > (state === 'paid' ? 1 : 0)) yield `double payout: ${id}`;
    else if (state === 'paid' && (sent[0]?.amount !== hold?.amount_paise || sent[0]?.utr !== reference))
      yield `lost payout: ${id}`;
    for (const payout of sent) {
      const { bank_account: to } = razorpay.fundAccounts.find(
        (account) => account.id === payout.fund_account_id,
      );
      if (to.account_number !== BANK_ACCOUNTS[payee]) yield `wrong account: ${payout.id}`;
    }
  }

  for (const { id, merchant_id: payee, order_id: orderId } of ledger.purchases)
    if (orderId && ownAccount.orders.some((order) => order.id === orderId) !== (payee === OWN_PAYEE))
      yield `wrong account: the order of ${id}`;
}
