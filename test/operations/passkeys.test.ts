// The passkey line, against callers and against someone who writes to the database.
import { readKeys, verifyReceipt } from '../../domain/audit/receipt/verify';
import { approve, newBuyer, newPerson, pay, until, writesFor } from '../support/buyer';
import { enrol, pin } from '../support/passkeys';
import { BANK, decide, newBuyerOnAccount, payableOf, payoutsFor, untilPayable } from '../support/payables';
import { publishedKeys, receiptOf, saved, verified } from '../support/receipts';
import { newMarket, reaches, sayApproval } from '../support/requisitions';
import { useStack } from '../support/stack';

const stack = useStack({ environment: { COUNTERSIGN_PASSKEY_ABOVE: '500' } });
const DEAR = { NOTE: 8 };
let owner, buyer;

beforeAll(async () => {
  owner = await enrol(stack.owner);
  await pin(stack, owner.code.toLowerCase());
  buyer = await newBuyer(stack);
});

const newSigner = async (role = 'approver') => owner.vouchFor(await enrol(await newPerson(stack, role)));

async function expectNothingSent(purchase, code) {
  expect((await until(stack, purchase, 'failed')).reason.code).toBe(code);
  expect(await writesFor(stack, purchase)).toBe(0);
}

test('above the line an envelope is not enough, nor a bare yes, and the receipt carries the chain', async () => {
  const within = await buyer.reach('awaiting_payment', { NOTE: 1 });
  expect(
    (await verified(stack, await receiptOf(stack, within))).checks.map(({ name }) => name),
  ).not.toContain('passkeys');

  const [purchase, other] = [
    await buyer.reach('awaiting_approval', DEAR),
    await buyer.reach('awaiting_approval', DEAR),
  ];
  await expect(approve(stack.owner, purchase)).rejects.toThrow(/403 .*passkey_required.*localhost/);
  const approver = await enrol(await newPerson(stack, 'approver'));
  await expect(approver.approve(purchase)).rejects.toThrow('passkey_invalid');
  await expect(owner.vouchFor({ ...approver, code: owner.code })).rejects.toThrow();
  await owner.vouchFor(approver);

  const answer = { approve: true, cartHash: purchase.cart.hash };
  const passkey = await approver.proofFor(`/v1/purchases/${purchase.id}/approval`, answer);
  await expect(approve(approver.http, other, { passkey })).rejects.toThrow('passkey_invalid');
  await expect(approve(stack.owner, purchase, { passkey })).rejects.toThrow('passkey_invalid');
  await approve(approver.http, purchase, { passkey });
  await pay(stack, await until(stack, purchase, 'awaiting_payment'));
  await until(stack, purchase, 'confirmed');

  const [receipt, keys] = [await receiptOf(stack, purchase), await publishedKeys(stack)];
  const check = (text, codes) =>
    verifyReceipt(JSON.stringify(text), readKeys(JSON.stringify(keys)), codes).failed;
  expect(check(receipt, [approver.code])).toBe('passkeys');
  expect(check(await receiptOf(stack, within), [owner.code])).toBe('passkeys');
  const files = [saved(stack, 'receipt.json', receipt), '--keys', saved(stack, 'keys.json', keys)];
  expect((await stack.cli(['verify', ...files, '--passkey', owner.code])).stdout).toMatch(
    /ok +passkeys .*own key/,
  );
});

describe('someone who writes to the database', () => {
  const moveOn = async ({ id }, state = 'authorizing') => {
    await stack.sql('update purchases set state = $2 where id = $1', [id, state]);
    await stack.temporal.workflow
      .getHandle((await stack.owner.get(`/v1/purchases/${id}`)).workflowId)
      .signal('approval');
  };
  const needingTwo = () => newBuyer(stack, { policy: { secondApprovalAbovePaise: 0 } });

  test('cannot reuse a real signature, or drop the second approver that its signer expected', async () => {
    const strict = await needingTwo();
    const [first, second] = [
      await strict.reach('awaiting_approval', DEAR),
      await buyer.reach('awaiting_approval', DEAR),
    ];
    await owner.approve(first);
    await stack.sql(
      `insert into approvals (id, purchase_id, revision, person_id, approve, cart_hash, signature)
       select 'apr_copy', $2, 1, person_id, true, $3, signature from approvals where purchase_id = $1`,
      [first.id, second.id, second.cart.hash],
    );
    await moveOn(second);
    await expectNothingSent(second, 'passkey_mismatch');

    const path = `/v1/agents/${strict.agentId}/policy`;
    await stack.owner.put(path, { ...(await stack.owner.get(path)).policy, secondApprovalAbovePaise: null });
    await moveOn(first);
    await expectNothingSent(first, 'passkey_missing');
  });

  test("cannot revive a leaver's passkey, or make an approver's vouch", async () => {
    const leaver = await newSigner();
    await stack.sql(`update people set roles = '{owner}' where id = $1`, [leaver.http.id]);
    const friend = await enrol(await newPerson(stack, 'approver'));
    await expect(leaver.vouchFor(friend)).rejects.toThrow('passkey_invalid');

    const purchase = await (await needingTwo()).reach('awaiting_approval', DEAR);
    await leaver.approve(purchase);
    await stack.owner.patch(`/v1/people/${leaver.http.id}`, { enabled: false });
    await stack.sql(`update people set enabled = true where id = $1`, [leaver.http.id]);
    await stack.sql(`update people set approvals_lapsed_at = null where id = $1`, [leaver.http.id]);
    await owner.approve(purchase);
    await expectNothingSent(purchase, 'passkey_untrusted');
  });

  test('cannot have an order placed on account by skipping the mandate', async () => {
    const purchase = await (await newBuyerOnAccount(stack)).reach('awaiting_approval', DEAR);
    await stack.sql(
      `insert into holds (purchase_id, revision, agent_id, merchant_id, amount_paise, cart_hash, policy_version,
         authority, status, is_first, placed_at)
       select id, 1, agent_id, merchant_id, 80000, $2, 1, '{"approvals": [{}], "envelope": null}', 'held', true, now()
       from purchases where id = $1`,
      [purchase.id, purchase.cart.hash],
    );
    await moveOn(purchase, 'finalizing');
    await expectNothingSent(purchase, 'mandate_invalid');
  });

  test('cannot hide a trusted passkey by deleting its row', async () => {
    const hidden = await newSigner();
    await stack.sql('delete from passkeys where id = $1', [hidden.id]);
    const [found] = (await hidden.http.get('/v1/passkeys')).items;
    expect(found.status).toBe('trusted');
    expect((await hidden.http.delete(`/v1/passkeys/${found.id}`)).items).toMatchObject([
      { status: 'revoked' },
    ]);
  });

  test('is stopped in each of the lab’s intrusions', async () => {
    for (const experiment of [
      'inserted_approval',
      'inserted_passkey',
      'replayed_assertion',
      'edited_account',
    ]) {
      const run = await stack.owner.post('/v1/lab/runs', { experiment });
      expect(run.steps.filter(({ asExpected }) => !asExpected)).toEqual([]);
      expect(run).toMatchObject({ experiment, outcome: 'held', writes: 0 });
    }
  });
});

test('a sum of small carts is above the line, and one signature covers its purchases', async () => {
  const lists = { north: ['PEN,Gel Pen,office,20,1000'], south: ['MOUSE,Wired Mouse,it,400,1000'] };
  const asked = await (
    await newMarket(stack, lists)
  ).ask('awaiting_approval', '10 pens and a wired mouse', { confirmFit: false });
  await expect(sayApproval(stack.owner, asked)).rejects.toThrow('passkey_required');
  await owner.post(`/v1/requisitions/${asked.id}/approval`, { approve: true, hash: asked.hash });
  const { purchaseIds } = await reaches(stack, asked, 'buying');
  expect(purchaseIds).toHaveLength(2);
  for (const id of purchaseIds) {
    const { checks } = await verified(
      stack,
      await receiptOf(stack, await until(stack, { id }, 'awaiting_payment')),
    );
    expect(checks.at(-1)).toMatchObject({ name: 'passkeys', outcome: 'passed' });
  }
});

test('a payout of any size goes only to the details that were signed last', async () => {
  const onAccount = await newBuyerOnAccount(stack);
  const { merchantId } = onAccount;
  const small = await onAccount.start();
  const payable = await payableOf(stack, await until(stack, small, 'confirmed'));
  const expectHeldBack = async () => {
    await decide(stack.owner, await payableOf(stack, small), 'release');
    await untilPayable(stack, payable, { state: 'due', failure: expect.stringContaining('passkey') });
    expect(await payoutsFor(stack, payable)).toEqual([]);
  };
  await expectHeldBack();

  const finance = await newSigner('finance');
  const path = `/v1/merchants/${merchantId}`;
  await finance.post(`${path}/signature`);
  const [{ account_id: firstId }] = await stack.sql('select account_id from merchants where id = $1', [
    merchantId,
  ]);
  const payment = { rail: 'payout', bankAccount: { ...BANK, accountNumber: '99990000' } };
  const decision = `/v1/requests/${(await stack.owner.patch(path, { payment })).pendingPayment.requestId}/decision`;
  await finance.post(decision, { approve: true });

  await stack.sql('update merchants set account_id = $2 where id = $1', [merchantId, firstId]);
  await expectHeldBack();
  await finance.post(`${path}/signature`);
  await decide(stack.owner, await payableOf(stack, small), 'release');
  await untilPayable(stack, payable, { state: 'paid' });
});
