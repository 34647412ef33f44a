import type { Checkout, Shop } from './shop';

const escaped = (text: string): string =>
  text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
const rupees = new Intl.NumberFormat('en-IN', { style: 'currency', currency: 'INR' });

const ENDINGS: Partial<Record<Checkout['stage'], string>> = {
  completed: '<p role="status">Paid. Your order is placed, and you can close this page.</p>',
  canceled: '<p role="status">This checkout was cancelled.</p>',
};

/** Where a person pays. */
export function payPage(shop: Shop, checkout: Checkout): string {
  const row = (label: string, paise: number): string =>
    `<tr><td>${escaped(label)}<td align="right">${rupees.format(paise / 100)}`;
  return `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>Checkout</title>
<style>body{font:16px/1.6 system-ui;max-width:26rem;margin:3rem auto;padding:0 1rem}table{width:100%;margin-bottom:1rem}
tr:last-child{font-weight:700}button{font:inherit;padding:.5rem 2rem}</style>
<main><h1>Checkout</h1><p>This stands for an outside shop's own page. No money moves.</p><table>
${shop
  .linesOf(checkout)
  .map(({ title, price, quantity }) => row(`${quantity} × ${title}`, price * quantity))
  .join('')}
${shop
  .totalsOf(checkout)
  .slice(1)
  .map(({ display_text: label, amount }) => row(label, amount))
  .join('')}
</table>${ENDINGS[checkout.stage] ?? '<form method="post"><button>Pay</button></form>'}</main>`;
}
