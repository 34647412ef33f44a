import { parse } from 'csv-parse/sync';
import { readFileSync } from 'node:fs';
import { atRazorpay, eventTypes, newPerson, NO_LIMITS, until } from '../support/buyer';
import { eventually } from '../support/eventually';
import { connectMcp } from '../support/mcp';
import { exportBooks, GSTIN, linesOf, newGstBuyer, readTally, reamInvoice, TODAY } from '../support/orders';
import { billBody, BY_PAYOUT, decide, payableOf, payoutsFor, untilPayable } from '../support/payables';
import { receiptOf, verified } from '../support/receipts';
import { reaches, sayApproval } from '../support/requisitions';
import { useStack } from '../support/stack';
import { sweepNow } from '../support/temporal';

const stack = useStack();
const ON_MATCH = { payment: BY_PAYOUT, payOn: 'match' };

const send = ({ id }, what, body, who = stack.owner) => who.send('POST', `/v1/purchases/${id}/${what}`, body);
const receive = (purchase, quantities, final?) =>
  stack.owner.post(`/v1/purchases/${purchase.id}/deliveries`, { lines: linesOf(quantities), final });
const orderOf = ({ id }) => stack.owner.get(`/v1/purchases/${id}/order`);
const spent = async (buyer) => (await buyer.envelope()).spentPaise;

test('of 10 reams 8 come: the invoice for 10 is disputed, and ₹2,360 is paid for the corrected one', async () => {
  const buyer = await newGstBuyer(stack, ON_MATCH);
  const purchase = await buyer.reach('confirmed', { REAM: 10 });
  expect(purchase.order).toEqual({ number: expect.stringMatching(/^PO-\d{5}$/), status: 'placed' });
  const eight = { lines: linesOf({ REAM: 8 }), final: true };
  expect((await send(purchase, 'deliveries', eight, buyer.agent)).status).toBe(403);
  expect((await send(purchase, 'deliveries', eight, await newPerson(stack, 'requester'))).status).toBe(404);
  for (const wrong of [{ REAM: 11 }, { PEN: 1 }])
    expect((await send(purchase, 'deliveries', { lines: linesOf(wrong) })).status).toBe(400);
  await receive(purchase, { REAM: 8 }, true);

  const { body: ten } = await send(purchase, 'invoices', reamInvoice('A-1', 10), buyer.agent);
  expect(ten).toMatchObject({
    status: 'disputed',
    match: { ok: false, differences: [{ sku: 'REAM' }, { kind: 'total' }] },
  });
  expect((await decide(stack.owner, await payableOf(stack, purchase), 'release')).body.code).toBe('not_due');
  const month = await stack.owner.get('/v1/books');
  expect(month.open.notMatched.items).toContainEqual(expect.objectContaining({ purchaseId: purchase.id }));

  const twice = await Promise.all([1, 2].map(() => send(purchase, 'invoices', reamInvoice('A-2', 8))));
  expect(twice[0].body).toMatchObject({ id: twice[1].body.id, match: { ok: true, differences: [] } });
  expect((await orderOf(purchase)).invoices.map(({ status }) => status)).toEqual(['replaced', 'matched']);
  const payable = await payableOf(stack, purchase);
  expect([payable.state, payable.amountPaise, await spent(buyer)]).toEqual(['due', 236_000, 236_000]);
  await decide(stack.owner, payable, 'release');
  const { reference } = await untilPayable(stack, payable, { state: 'paid' });
  expect(await payoutsFor(stack, payable)).toMatchObject([{ amount: 236_000 }]);

  expect(parse(await exportBooks(stack, buyer, 'csv'), { bom: true, columns: true })).toMatchObject([
    {
      Date: TODAY,
      GSTIN,
      'Invoice number': 'A-2',
      'Taxable value': '2000.00',
      CGST: '180.00',
      SGST: '180.00',
      Total: '2360.00',
      'Payment reference': reference,
    },
  ]);
  expect(parse(await exportBooks(stack, buyer, 'zoho'), { columns: true })).toMatchObject([
    { 'Bill Number': 'A-2', Quantity: '8', Rate: '250.00', 'Tax Name': 'GST18', 'Source of Supply': 'MH' },
  ]);
  expect(readTally(await exportBooks(stack, buyer, 'tally')).ledgers).toMatchObject({
    Purchases: 200_000,
    'Input CGST': 18_000,
    Bank: -236_000,
  });
  expect(readTally(await stack.owner.get('/v1/exports/books?format=tally&to=2020-01-31')).ids).toEqual([]);
  expect((await stack.owner.get('/v1/books')).inputCredit).toMatchObject([
    { gstin: GSTIN, taxablePaise: 200_000, sgstPaise: 18_000 },
  ]);
  expect(await verified(stack, await receiptOf(stack, purchase))).toMatchObject({ valid: true });

  const another = await buyer.reach('confirmed', { REAM: 8 });
  expect((await send(another, 'invoices', reamInvoice('a-2', 8))).body.code).toBe('duplicate_invoice');
  const asBill = {
    merchantId: buyer.merchantId,
    bill: { number: 'A-2', amountPaise: 236_000, description: 'Paper' },
  };
  expect((await buyer.agent.send('POST', '/v1/purchases', asBill)).body.code).toBe('duplicate_bill');
  const listed = async (query) =>
    (await stack.owner.get(`/v1/purchases?merchantId=${buyer.merchantId}&${query}`)).items.length;
  expect(
    await Promise.all(
      [`from=${TODAY}`, 'to=2020-01-01', `requestedBy=${buyer.agentId}`, 'requestedBy=x'].map(listed),
    ),
  ).toEqual([2, 0, 2, 0]);
});

test('an early invoice waits for its goods, and finance may accept a dearer one but never beyond the mandate', async () => {
  const buyer = await newGstBuyer(stack, ON_MATCH);
  const purchase = await buyer.reach('confirmed', { REAM: 10 });
  const mcp = await connectMcp(buyer.agent);
  const early = await mcp.call('submit_invoice', { purchaseId: purchase.id, ...reamInvoice('B-1', 6) });
  expect([early.status, (await mcp.call('track_order', { purchaseId: purchase.id })).status]).toEqual([
    'waiting',
    'placed',
  ]);
  await mcp.close();
  expect((await receive(purchase, { REAM: 6 })).invoices[0].status).toBe('matched');
  expect(await payableOf(stack, purchase)).toMatchObject({ waitsFor: 'match', amountPaise: 295_000 });
  await receive(purchase, { REAM: 4 });
  const { body: dear } = await send(purchase, 'invoices', reamInvoice('B-2', 4, { totalPaise: 150_000 }));
  const accept = (who) => who.send('POST', `/v1/invoices/${dear.id}/decision`, { accept: true });
  expect((await accept(buyer.agent)).status).toBe(403);
  expect((await accept(stack.owner)).body).toMatchObject({ status: 'matched', bookedPaise: 118_000 });
  expect(await payableOf(stack, purchase)).toMatchObject({ state: 'due', amountPaise: 295_000 });
});

test('a return of paid goods is refunded with its tax, and makes a debit note', async () => {
  const buyer = await newGstBuyer(stack);
  const purchase = await buyer.confirmed({ REAM: 10, TEA: 1 });
  await receive(purchase, { REAM: 10, TEA: 1 });
  await send(purchase, 'invoices', { number: 'C-1', date: TODAY, totalPaise: 308_300 });
  expect((await send(purchase, 'returns', { lines: linesOf({ REAM: 11 }), reason: 'Damp' })).status).toBe(
    400,
  );
  const { body } = await send(purchase, 'returns', { lines: linesOf({ REAM: 2 }), reason: 'Damp' });
  expect(body).toMatchObject({ returns: [{ amountPaise: 59_000 }], owedBackPaise: 0 });
  await eventually(async () => expect(await spent(buyer)).toBe(249_333));
  expect((await atRazorpay(stack, purchase)).refunds).toMatchObject([{ amount: 59_000 }]);
  expect(parse(await exportBooks(stack, buyer, 'csv'), { bom: true, columns: true })).toMatchObject([
    { Total: '3083.33' },
    { Type: 'Debit note', 'Taxable value': '-500.00', CGST: '-45.00', Total: '-590.00' },
  ]);
  expect(await exportBooks(stack, buyer, 'zoho')).toContain(",'=Green Tea,");
});

test('an e-invoice from another registration is disputed', async () => {
  const buyer = await newGstBuyer(stack, { ...ON_MATCH, gstin: '18AABCU9603R1ZM' });
  const purchase = await buyer.reach('confirmed', { REAM: 8 });
  const { body } = await send(
    purchase,
    'e-invoices',
    `\ufeff${readFileSync('test/fixtures/e-invoice.json')}`,
    buyer.agent,
  );
  expect(body).toMatchObject({ status: 'disputed', lines: [{ sku: 'REAM', quantity: 8 }] });
  expect(body.match.differences.at(-1).kind).toBe('gstin');
});

test('what is owed back comes off a payout that the bank reverses', async () => {
  const buyer = await newGstBuyer(stack, { payment: BY_PAYOUT });
  const purchase = await buyer.reach('confirmed', { REAM: 10 });
  const payable = await payableOf(stack, purchase);
  await decide(stack.owner, payable, 'release');
  await untilPayable(stack, payable, { state: 'paid' });
  expect((await receive(purchase, { REAM: 8 }, true)).owedBackPaise).toBe(59_000);
  await stack.simulator.post(`/payouts/${(await payoutsFor(stack, payable))[0].id}/move`, {
    status: 'reversed',
  });
  await untilPayable(stack, payable, { state: 'due', amountPaise: 236_000 });
  expect((await orderOf(purchase)).owedBackPaise).toBe(0);
  expect(readTally(await exportBooks(stack, buyer, 'tally')).ledgers).toMatchObject({
    Purchases: 200_000,
    Bank: 0,
  });
});

async function linkOf(purchase) {
  await sweepNow(stack);
  return eventually(async () => {
    const [{ content }] = await stack.sql('select content from notices where key = $1', [
      `${purchase.id}:purchase-order`,
    ]);
    return stack.url + content.path;
  });
}

function answer(link, fields) {
  const body = new FormData();
  for (const [name, value] of Object.entries(fields)) body.append(name, value);
  return fetch(link, { method: 'POST', body });
}

test('through its link a merchant accepts, ships and invoices one order, and declines another', async () => {
  const buyer = await newGstBuyer(stack, { email: 'sales@example.com' });
  const [kept, declined] = await Promise.all([
    buyer.confirmed({ REAM: 1, PEN: 1 }),
    buyer.confirmed({ REAM: 2 }),
  ]);
  const link = await linkOf(kept);
  expect(await (await fetch(link)).text()).toContain('Gel Pen &lt;fine&gt; &amp; co');
  expect((await fetch(`${link}x`)).status).toBe(404);
  await answer(link, { action: 'accept' });
  await answer(link, { action: 'ship', carrier: 'Road', trackingNumber: '42' });
  expect((await answer(link, { action: 'decline', reason: 'No' })).status).toBe(409);
  expect((await send(kept, 'cancel')).body.code).toBe('order_shipped');
  const invoice = { action: 'invoice', number: 'D-1', date: TODAY, total: '318.59' };
  expect(await (await answer(link, { ...invoice, total: 'lots' })).text()).toContain('value="D-1"');
  await answer(link, { ...invoice, document: new Blob(['%PDF-1.4']) });
  const order = await orderOf(kept);
  expect(order).toMatchObject({
    status: 'shipped',
    shipments: [{ trackingNumber: '42' }],
    invoices: [{ status: 'waiting' }],
  });
  expect(await stack.owner.get(`/v1/invoices/${order.invoices[0].id}/document`)).toBe('%PDF-1.4');

  await answer(await linkOf(declined), { action: 'decline', reason: 'Out of paper' });
  expect((await until(stack, declined, 'refunded')).reason.detail).toContain('Out of paper');
  expect(await spent(buyer)).toBe(31_859);
});

test('a merchant that was mailed an order is told of its cancellation', async () => {
  const buyer = await newGstBuyer(stack, { ...ON_MATCH, email: 'sales@example.com' });
  const purchase = await buyer.reach('confirmed', { REAM: 1 });
  await linkOf(purchase);
  await send(purchase, 'cancel');
  await sweepNow(stack);
  await eventually(async () =>
    expect(await stack.sql('select from notices where key = $1', [`${purchase.id}:cancelled`])).toHaveLength(
      1,
    ),
  );
});

test('a late order nudges and asks once, and a shipment is heard of', async () => {
  const buyer = await newGstBuyer(stack, ON_MATCH);
  const purchase = await buyer.reach('confirmed', { REAM: 1 });
  await stack.sql('update orders set expected_at = now() where purchase_id = $1', [purchase.id]);
  await send(purchase, 'order/check');
  await eventually(async () => expect(await eventTypes(stack, purchase)).toContain('order.asked'));
  await stack.merchantSql("update orders set status = 'shipped' where purchase_id = $1", [purchase.id]);
  await send(purchase, 'order/check');
  await eventually(async () => expect((await orderOf(purchase)).status).toBe('shipped'));
  expect((await eventTypes(stack, purchase)).slice(-3)).toEqual([
    'order.late',
    'order.asked',
    'order.shipped',
  ]);
});

test('a decline after a payout tells finance, and ends the purchase once the bank reverses it', async () => {
  const buyer = await newGstBuyer(stack, { payment: BY_PAYOUT, email: 'sales@example.com' });
  const purchase = await buyer.reach('confirmed', { REAM: 2 });
  const [link, payable] = [await linkOf(purchase), await payableOf(stack, purchase)];
  await decide(stack.owner, payable, 'release');
  await untilPayable(stack, payable, { state: 'paid' });

  const clicks = await Promise.all([1, 2].map(() => answer(link, { action: 'decline', reason: 'Flooded' })));
  for (const click of clicks) expect(await click.text()).toContain('Please send back');
  expect((await answer(link, { action: 'ship' })).status).toBe(409);
  await untilPayable(stack, payable, { state: 'paid', failure: expect.stringContaining('Flooded') });
  expect(await spent(buyer)).toBe(59_000);

  const [payout] = await payoutsFor(stack, payable);
  await stack.simulator.post(`/payouts/${payout.id}/move`, { status: 'reversed' });
  await eventually(async () => {
    await sweepNow(stack);
    expect((await payableOf(stack, purchase)).state).toBe('void');
  }, 10_000);
  expect([(await until(stack, purchase, 'cancelled')).reason.code, await spent(buyer)]).toEqual([
    'merchant_declined',
    0,
  ]);
  expect(Object.values(readTally(await exportBooks(stack, buyer, 'tally')).ledgers).filter(Boolean)).toEqual(
    [],
  );
});

test('a parcel counts once, through a double click, a lost reply or a second person', async () => {
  const buyer = await newGstBuyer(stack);
  const finance = await newPerson(stack, 'finance');
  const purchase = await buyer.confirmed({ REAM: 10 });
  const post = async (what, body, headers, who = stack.owner) =>
    (await who.send('POST', `/v1/purchases/${purchase.id}/${what}`, body, headers)).status;
  const three = { lines: linesOf({ REAM: 3 }) };
  const click = { 'idempotency-key': 'click', 'if-match': '"0"' };
  expect(await Promise.all([1, 2].map(() => post('deliveries', three, click)))).toEqual([201, 201]);
  expect(await post('deliveries', three, click)).toBe(201);

  const both = async (what, body, headers?) =>
    (await Promise.all([stack.owner, finance].map((who) => post(what, body, headers, who)))).sort();
  expect(await both('deliveries', three, { 'if-match': '"1"' })).toEqual([201, 409]);
  expect(await both('deliveries', { lines: linesOf({ REAM: 4 }) })).toEqual([201, 409]);
  const one = { lines: linesOf({ REAM: 1 }), reason: 'Damp' };
  for (const key of ['first', 'first', 'second'])
    expect(await post('returns', one, { 'idempotency-key': key })).toBe(201);
  expect(await post('returns', one, { 'if-match': '"4"' })).toBe(409);
  expect(await orderOf(purchase)).toMatchObject({ version: 5, lines: [{ received: 10, returned: 2 }] });
  await eventually(async () => expect(await spent(buyer)).toBe(236_000));
});

const rowsOf = async ({ merchantId }, period = '') =>
  parse(await stack.owner.get(`/v1/exports/books?merchantId=${merchantId}&${period}`), {
    bom: true,
    columns: true,
  });

test("a month that has been exported stays as it was, by India's midnight", async () => {
  const buyer = await newGstBuyer(stack);
  const [last, next] = await Promise.all([
    buyer.confirmed({ REAM: 10, TEA: 3 }),
    buyer.confirmed({ REAM: 1 }),
  ]);
  await stack.sql(`alter table holds disable trigger user;
    update holds set settled_at = '2025-03-31T18:29:59Z' where purchase_id = '${last.id}';
    update holds set settled_at = '2025-03-31T18:30:00Z' where purchase_id = '${next.id}';
    alter table holds enable trigger user`);
  const MARCH = 'from=2025-03-01&to=2025-03-31';
  const march = () =>
    Promise.all([
      rowsOf(buyer, MARCH),
      stack.owner.get(`/v1/exports/books?format=tally&merchantId=${buyer.merchantId}&${MARCH}`),
    ]);
  const closed = await march();
  expect(closed[0]).toMatchObject([{ Date: '2025-03-31', Purchase: last.id, Total: '3349.99' }]);
  expect(await rowsOf(buyer, 'from=2025-04-01&to=2025-04-30')).toMatchObject([
    { Date: '2025-04-01', Purchase: next.id },
  ]);
  expect((await stack.owner.get('/v1/books?month=2025-03')).open.notReceived.items).toMatchObject([
    { purchaseId: last.id },
  ]);

  await receive(last, { REAM: 10, TEA: 3 });
  await send(last, 'returns', { lines: linesOf({ REAM: 2 }), reason: 'Damp' });
  const note = { Type: 'Debit note', CGST: '-45.00', Total: '-590.00', Items: 'A4 Paper Ream × 2' };
  expect([await march(), await rowsOf(buyer, `from=${TODAY}`)]).toMatchObject([closed, [note]]);

  await send(last, 'invoices', { number: 'E-1', date: TODAY, totalPaise: 275_999 });
  await receive(next, { REAM: 1 });
  await send(next, 'invoices', reamInvoice('E-2', 1, { date: '2025-04-30' }));
  expect([await march(), await rowsOf(buyer, `from=${TODAY}`)]).toMatchObject([
    closed,
    [note, { Type: 'Debit note', Total: '-2759.99' }, { 'Invoice number': 'E-1', Total: '2759.99' }],
  ]);
  expect(await rowsOf(buyer, 'from=2025-04-01&to=2025-04-30')).toMatchObject([
    { Voucher: next.id, 'Invoice number': 'E-2' },
  ]);
  await eventually(async () => expect(await spent(buyer)).toBe(305_499));
  const { ledgers } = readTally(
    await stack.owner.get(`/v1/exports/books?format=tally&merchantId=${buyer.merchantId}`),
  );
  const { Bank, Purchases, 'Input CGST': cgst, 'Input SGST': sgst, ...party } = ledgers;
  expect([Bank, Purchases + cgst + sgst, Object.values(party)]).toEqual([-305_499, 305_499, [0]]);
});

test("the books name a requisition's approver, each return's invoice and the GSTIN of the day, and keep names as text", async () => {
  const buyer = await newGstBuyer(stack, ON_MATCH);
  const name = '=1+1,"</LEDGERNAME>]]>&amp;';
  await stack.owner.patch(`/v1/merchants/${buyer.merchantId}`, { name });
  const policy = { ...NO_LIMITS, approvalAbovePaise: 100, allowedMerchants: [buyer.merchantId] };
  await stack.owner.put(`/v1/agents/${buyer.agentId}/policy`, policy);
  const started = await buyer.agent.post('/v1/requisitions', {
    request: '2 reams of A4 paper and 1 green tea',
    confirmFit: false,
  });
  await sayApproval(await newPerson(stack, 'approver'), await reaches(stack, started, 'awaiting_approval'));
  const purchase = { id: (await reaches(stack, started, 'confirmed')).purchaseIds[0] };
  await receive(purchase, { REAM: 2, TEA: 1 });
  await send(purchase, 'invoices', reamInvoice('F-1', 2));
  await send(purchase, 'invoices', { number: '@F-2', date: TODAY, totalPaise: 13_333 });
  await send(purchase, 'returns', { lines: linesOf({ TEA: 1 }), reason: 'Stale' });
  await stack.owner.patch(`/v1/merchants/${buyer.merchantId}`, { gstin: '18AABCU9603R1ZM' });

  const row = { Merchant: `'${name}`, GSTIN, Approvers: 'The approver' };
  expect(await rowsOf(buyer)).toMatchObject(
    ['F-1', "'@F-2", "'@F-2"].map((number) => ({ ...row, 'Invoice number': number })),
  );
  const [bill] = parse(await exportBooks(stack, buyer, 'zoho'), { columns: true });
  expect(bill['Vendor Name']).toBe(`'${name}`);
  expect(readTally(await exportBooks(stack, buyer, 'tally')).ledgers[name]).toBe(-59_000);
});

test('an invoice is refused while a bill with its number waits for approval', async () => {
  const buyer = await newGstBuyer(stack, ON_MATCH);
  const purchase = await buyer.reach('confirmed', { REAM: 1 });
  const bill = await buyer.agent.post(
    '/v1/purchases',
    billBody(buyer, { number: 'g 1', amountPaise: 29_500 }),
  );
  await until(stack, bill, 'awaiting_approval');
  expect((await send(purchase, 'invoices', reamInvoice('G1', 1))).body.code).toBe('duplicate_invoice');
  await stack.owner.post(`/v1/purchases/${bill.id}/cancel`);
  expect((await send(purchase, 'invoices', reamInvoice('G1', 1))).body.status).toBe('waiting');
});
