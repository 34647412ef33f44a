// A checker that cannot fail proves nothing. After a clean run, each of these is planted in the real systems.
import { Http } from '../support/http';
import { asAccountOwner } from '../support/razorpay';
import { query } from './checker';
import { OUTSIDE_SHOP } from './outside';

/** [what the checker must then report, how to plant it, how to undo one that would mislead the restore]. */
export function defects({ databaseUrl, merchantDatabaseUrl, simulator, simulatorUrl, keys }) {
  const inLedger = (statement) => () => query(databaseUrl, statement);
  const atMerchant = (statement) => () => query(merchantDatabaseUrl, statement);
  const withoutTriggers = (statement) => inLedger(`alter table holds disable trigger user; ${statement}`);
  const oneHold =
    "(select min(purchase_id) from holds where status = 'captured' and envelope_id is not null)";
  return [
    ['wrong balance', inLedger('update envelopes set spent_paise = spent_paise - 1 where spent_paise > 0')],
    [
      'lost notice',
      inLedger(`alter table audit_events disable trigger queue_webhooks;
        insert into audit_events (type, actor, summary, data) values ('never.sent', 'system', '', '{}')`),
    ],
    ['wrong stock', atMerchant('update variants set on_hand = on_hand + 1')],
    [
      'double or unpaid order',
      atMerchant('update orders set total_paise = total_paise + 1'),
      atMerchant('update orders set total_paise = total_paise - 1'),
    ],
    [
      'shop order differs',
      async () => {
        const shop = new Http(`${simulatorUrl}/shops/${OUTSIDE_SHOP}`);
        const { id } = await shop.post('/rest/checkout-sessions', { line_items: [] });
        await shop.post(`/pay/${id}`);
      },
    ],
    [
      'double payout',
      async () => {
        const [sent] = (await simulator.get('/state')).payouts.filter(({ status }) => status === 'processed');
        const {
          debit_account_number: account_number,
          fund_account_id,
          amount,
          currency,
          mode,
          purpose,
          reference_id,
        } = sent;
        const again = { account_number, fund_account_id, amount, currency, mode, purpose, reference_id };
        await asAccountOwner({ environment: keys }, '/payouts', again, { 'x-payout-idempotency': 'planted' });
      },
    ],
    [
      'unaccounted capture',
      async () => {
        const order = { amount: 10_000, currency: 'INR', receipt: 'planted' };
        const { id } = await asAccountOwner({ environment: keys }, '/orders', order);
        await simulator.put('/behaviour', { autoCapture: 'always' });
        await simulator.post(`/orders/${id}/pay`, { outcome: 'success' });
        await simulator.put('/behaviour', {});
      },
    ],
    [
      'cap exceeded',
      withoutTriggers(`update holds set amount_paise = 900000000 where purchase_id = ${oneHold}`),
    ],
    [
      'stranded hold',
      withoutTriggers(
        `update holds set status = 'held', settled_at = null where status = 'captured' and purchase_id = ${oneHold}`,
      ),
    ],
  ];
}
