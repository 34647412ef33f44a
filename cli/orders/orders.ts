import { type Command, InvalidArgumentError } from 'commander';
import { randomUUID } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { path, withQuery } from '../../client/api-client';
import { formatRupees } from '../../domain/basics/money';
import { invalidField } from '../../domain/basics/refusal';
import type { Item } from '../../domain/merchants/cart';
import { type Invoice, INVOICE_STATUS_TEXT } from '../../domain/orders/invoice';
import { type Order, ORDER_STATUS_TEXT } from '../../domain/orders/order';
import { rupees, wholeNumber } from '../basics/arguments';
import { clientOf } from '../basics/client';
import { show, table } from '../basics/output';
import { readUpTo } from '../basics/read-file';
import { upload } from '../basics/upload';

const MAXIMUM_JSON_BYTES = 256 * 1024;

interface InvoiceFlags {
  number?: string;
  date?: string;
  total?: number;
  line?: InvoiceLine[];
  eInvoice?: string;
  document?: string;
}
type InvoiceLine = Item & { unitPricePaise: number };

function item(text: string, earlier: Item[] = []): Item[] {
  const [, sku, count] = /^(.+)=(\d+)$/.exec(text) ?? [];
  if (!sku || !count) throw new InvalidArgumentError('Give SKU=QUANTITY, such as A4-500=8.');
  return [...earlier, { sku, quantity: wholeNumber(count) }];
}

function invoiceLine(text: string, earlier: InvoiceLine[] = []): InvoiceLine[] {
  const [, goods, price] = /^(.+)@([^@]+)$/.exec(text) ?? [];
  if (!goods || !price) throw new InvalidArgumentError('Give SKU=QUANTITY@PRICE, such as A4-500=8@250.');
  return [...earlier, ...item(goods).map((line) => ({ ...line, unitPricePaise: rupees(price) }))];
}

/** Under `purchases`. */
export function orderCommands(purchases: Command): void {
  const read = (command: Command, id: string): Promise<Order> =>
    clientOf(command).get<Order>(path`/v1/purchases/${id}/order`);
  const send = async (command: Command, to: string, body: object): Promise<void> =>
    show(command, await clientOf(command).post<Order>(to, body, randomUUID()), orderText);

  purchases
    .command('order <id>')
    .description('show what has shipped, come, gone back and been invoiced')
    .option('--pdf <file>', 'also write the purchase order to a file')
    .option('--check', 'have the merchant asked now where it is')
    .action(async (id: string, { pdf, check }: { pdf?: string; check?: boolean }, command: Command) => {
      if (pdf)
        await writeFile(pdf, (await clientOf(command).send(path`/v1/purchases/${id}/order.pdf`)).body ?? []);
      if (check) return send(command, path`/v1/purchases/${id}/order/check`, {});
      show(command, await read(command, id), orderText);
    });

  purchases
    .command('receive <id>')
    .description('record goods that have come')
    .argument('[goods...]', 'SKU=QUANTITY, in good order', item)
    .option('--all', 'all that was still to come')
    .option('--damaged <goods...>', 'SKU=QUANTITY, beside those', item)
    .option('--final', 'no more will come')
    .option('--note <text>', 'for the record')
    .action(
      async (
        id: string,
        goods: Item[],
        flags: { all?: boolean; damaged?: Item[]; final?: boolean; note?: string },
        command: Command,
      ) => {
        const { all, damaged = [], ...rest } = flags;
        if (all && goods.length > 0) throw invalidField('--all', 'takes the place of the goods');
        const came = all
          ? (await read(command, id)).lines.map(({ sku, ordered, received }) => ({
              sku,
              quantity: ordered - received,
            }))
          : goods;
        const onlyDamaged = damaged
          .filter(({ sku }) => !came.some((line) => line.sku === sku))
          .map(({ sku }) => ({ sku, quantity: 0 }));
        const lines = [...came, ...onlyDamaged].map((line) => ({
          ...line,
          damaged: damaged.find(({ sku }) => sku === line.sku)?.quantity,
        }));
        await send(command, path`/v1/purchases/${id}/deliveries`, { lines, ...rest });
      },
    );

  purchases
    .command('return <id>')
    .description('return goods, for a refund or a credit')
    .argument('<goods...>', 'SKU=QUANTITY', item)
    .requiredOption('--reason <text>', 'the merchant sees this')
    .action((id: string, lines: Item[], { reason }: { reason: string }, command: Command) =>
      send(command, path`/v1/purchases/${id}/returns`, { lines, reason }),
    );

  purchases
    .command('collect <id>')
    .description('refund what is owed back, or record that the merchant has sent it')
    .requiredOption('--amount <rupees>', 'how much', rupees)
    .option('--reference <text>', "the bank's, unless it is refunded at Razorpay")
    .action((id: string, { amount, reference }: { amount: number; reference?: string }, command: Command) =>
      send(command, path`/v1/purchases/${id}/order/collect`, { amountPaise: amount, reference }),
    );

  purchases
    .command('invoice <id>')
    .description("record the merchant's invoice, and match it")
    .option('--number <number>', "the merchant's")
    .option('--date <date>', 'such as 2026-04-01')
    .option('--total <rupees>', 'with all tax and shipping', rupees)
    .option('--line <lines...>', 'SKU=QUANTITY@PRICE', invoiceLine)
    .option('--e-invoice <file>', 'its GST JSON, in place of those four')
    .option('--document <file>', 'its PDF or image')
    .action(async (id: string, flags: InvoiceFlags, command: Command) =>
      show(command, await sendInvoice(command, id, flags), invoiceText),
    );

  for (const verb of ['accept', 'reject'])
    purchases
      .command(`${verb}-invoice <invoice>`)
      .description(`${verb} an invoice that does not match`)
      .action(async (id: string, _: object, command: Command) => {
        const decision = { accept: verb === 'accept' };
        show(
          command,
          await clientOf(command).post<Invoice>(path`/v1/invoices/${id}/decision`, decision),
          invoiceText,
        );
      });
}

async function sendInvoice(
  command: Command,
  id: string,
  { eInvoice, document, ...typed }: InvoiceFlags,
): Promise<Invoice> {
  const client = clientOf(command);
  if (eInvoice && Object.keys(typed).length > 0)
    throw invalidField('--e-invoice', 'states its own number, date, total and lines');
  const documentId = document && (await upload(command, document)).id;
  if (!eInvoice) {
    const { number, date, total: totalPaise, line: lines } = typed;
    return client.post<Invoice>(path`/v1/purchases/${id}/invoices`, {
      number,
      date,
      totalPaise,
      lines,
      documentId,
    });
  }
  const body = await readUpTo(eInvoice, MAXIMUM_JSON_BYTES);
  const response = await client.send(withQuery(path`/v1/purchases/${id}/e-invoices`, { documentId }), {
    method: 'POST',
    body,
  });
  return (await response.json()) as Invoice;
}

function orderText({ number, status, lines, shipments, invoices, owedBackPaise }: Order): string[] {
  return [
    `${number}: ${ORDER_STATUS_TEXT[status]}`,
    ...table([
      ['SKU', 'ITEM', 'ORDERED', 'RECEIVED', 'RETURNED', 'INVOICED'],
      ...lines.map(({ sku, title, ordered, received, returned, invoiced }) =>
        [sku, title, ordered, received, returned, invoiced].map(String),
      ),
    ]),
    ...shipments.map(({ isDelivered, carrier, trackingNumber }) =>
      [isDelivered ? 'Delivered' : 'Shipped', carrier, trackingNumber].filter(Boolean).join(' '),
    ),
    ...invoices.flatMap(invoiceText),
    ...(owedBackPaise > 0 ? [`The merchant owes ${formatRupees(owedBackPaise)} back.`] : []),
  ];
}

function invoiceText({ id, number, totalPaise, status, match }: Invoice): string[] {
  return [
    `Invoice ${number} for ${formatRupees(totalPaise)}: ${INVOICE_STATUS_TEXT[status]} (${id})`,
    ...match.differences.map(({ detail }) => `  ${detail}`),
  ];
}
