import { connectDb } from '../../db/basics/connect';
import { rememberPick } from '../../db/shopping/words';
import { newBuyer } from '../support/buyer';
import { useStack } from '../support/stack';

const stack = useStack();

const CATALOG = `sku,title,category,price,stock
NOTE,Ruled Notebook,office,100,1000
PEN,Gel Pen,office,20,1000
PENCIL,"HB Pencil, box of 10",office,55,1000
SHARP,Pencil Sharpener,office,8,1000
DRIVE,"Pen Drive, 64 GB",it,499,1000
HIGH,Yellow Highlighter,office,25,1000
COFFEE,Instant Coffee,pantry,240,1000
SUGAR,Sugar 1 kg,pantry,48,1000
`;

let buyer;
beforeAll(async () => {
  buyer = await newBuyer(stack, { catalog: CATALOG });
});
const proposed = async (request) =>
  (await buyer.reach('awaiting_fit', request)).cart.lines.map(({ quantity, sku }) => `${quantity} ${sku}`);

test("an owner's word is used by the next request, and an everyday word can be turned off and on", async () => {
  await stack.cli(['catalog', 'words', 'set', 'Brain juice', 'instant coffee']);
  expect((await proposed('2 brain juices, 3 kg cheeni')).sort()).toEqual(['2 COFFEE', '3 SUGAR']);
  await stack.owner.put('/v1/words/big%20pen', { means: 'highlighter' });
  expect((await proposed('2 big pens and a pen')).sort()).toEqual(['1 PEN', '2 HIGH']);
  await stack.cli(['catalog', 'words', 'off', 'cheeni']);
  await buyer.reach('no_match', '3 kg cheeni');
  await stack.cli(['catalog', 'words', 'remove', 'cheeni']);
  expect((await stack.cli(['catalog', 'words'])).stdout).toMatch(
    /Brain juice +instant coffee[^]*cheeni +sugar/,
  );
  expect((await buyer.agent.send('PUT', '/v1/words/pen', { means: 'gift card' })).status).toBe(403);
  expect((await stack.owner.send('PUT', '/v1/words/%3F', { means: 'pen' })).status).toBe(400);
});

test("a pick is remembered, but never over an owner's word", async () => {
  const db = connectDb(stack.environment.DATABASE_URL);
  const product = { merchantId: buyer.merchantId, sku: 'PENCIL', title: 'HB Pencil, box of 10' };
  await stack.owner.put('/v1/words/scribbler', { means: 'gel pen' });
  for (const phrase of ['drawing stick', 'scribbler']) await rememberPick(db, 'system', phrase, product);
  await db.destroy();
  expect((await proposed('20 drawing sticks and a scribbler')).sort()).toEqual(['1 PEN', '2 PENCIL']);
});

describe('chat without a model', () => {
  const FULL = 'add 3 notebooks, 2 pens, 10 pencils, a sharpener and a pen drive';
  const REST = { PEN: 2, PENCIL: 1, SHARP: 1, DRIVE: 1 };

  test.each([
    [[FULL, 'remove the pens'], { NOTE: 3, PENCIL: 1, SHARP: 1, DRIVE: 1 }],
    [[FULL, 'take out the pen drive and the pencils, please'], { NOTE: 3, PEN: 2, SHARP: 1 }],
    [[FULL, 'remove 1 notebook'], { NOTE: 2, ...REST }],
    [[FULL, 'make it 5 notebooks'], { NOTE: 5, ...REST }],
    [[FULL, 'change the notebooks to 7', 'reduce notebooks by 1'], { NOTE: 6, ...REST }],
    [[FULL, 'make it 5'], { NOTE: 3, ...REST }, /Say which/],
    [['add a notebook', 'make it five', '2 more notebooks'], { NOTE: 7 }],
    [['add a notebook', 'Is there coffee in my cart?'], { NOTE: 1 }, /has no coffee/],
    [['add 2 notebooks', 'how many notebooks do I have in the cart?'], { NOTE: 2 }, /has 2 × Ruled/],
    [['add 2 notebooks', "I don't want the notebooks in my cart"], {}],
    [["don't add coffee to my cart"], {}],
    [['10 highlighters', 'Add the first one'], { HIGH: 10 }],
    [['20 pencils', 'add them'], { PENCIL: 2 }],
    [['10 highlighters', 'add 4 of the first one'], { HIGH: 4 }],
  ])('%j', async (messages, cart, reply = /cart/) => {
    const path = `/v1/chats/${(await stack.owner.post('/v1/chats', { agentId: buyer.agentId })).id}`;
    let last;
    for (const text of messages) last = await stack.owner.post(`${path}/messages`, { text });
    const lines = (await stack.owner.get(`${path}/cart`)).merchants.flatMap((merchant) => merchant.lines);
    expect(Object.fromEntries(lines.map(({ sku, quantity }) => [sku, quantity]))).toEqual(cart);
    expect(last.text).toMatch(reply);
  });
});
