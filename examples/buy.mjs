// An agent that buys. It proposes a cart, tells a person what only they can do, and checks the receipt.
//
//   COUNTERSIGN_TOKEN=AGENT_TOKEN node examples/buy.mjs notebook 2
import { randomUUID } from 'node:crypto';
import { Countersign, readKeys, verifyReceipt } from 'countersign';

const { COUNTERSIGN_URL: url = 'http://127.0.0.1:4000', COUNTERSIGN_TOKEN: token } = process.env;
const [words = 'notebook', quantity = '1'] = process.argv.slice(2);
const countersign = new Countersign({ url, token });

const [product] = (await countersign.products({ q: words, limit: 1 })).items;
if (!product) throw new Error(`Nobody sells ${words}.`);

// A program that retries must keep this key, so that a repeat finds the same purchase.
const key = randomUUID();
const items = [{ sku: product.sku, quantity: Number(quantity) }];
const { id } = await countersign.startPurchase({ merchantId: product.merchantId, items }, key);

let purchase = await countersign.waitFor(id, 'awaiting_approval', 'awaiting_payment');
if (purchase.state === 'awaiting_approval') {
  console.log(`A person must approve it at ${url}/purchases/${id}`);
  purchase = await countersign.waitFor(id, 'awaiting_payment');
}
if (purchase.state === 'awaiting_payment') console.log(`A person must pay at ${purchase.payment.url}`);

purchase = await countersign.waitFor(id);
if (purchase.state !== 'confirmed') throw new Error(`It is ${purchase.state}. ${purchase.reason?.detail}`);

// An auditor would bring keys that were saved beforehand, and not take the server's word for them.
const keys = readKeys(await (await fetch(`${url}/.well-known/jwks.json`)).text());
const { valid } = verifyReceipt(JSON.stringify(await countersign.receipt(id)), keys);
console.log(`Bought ${quantity} × ${product.title}. The receipt is ${valid ? 'valid' : 'NOT valid'}.`);
