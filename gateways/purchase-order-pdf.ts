import { buffer } from 'node:stream/consumers';
import { formatRupees } from '../domain/basics/money';
import { lineTotal, taxText } from '../domain/merchants/cart';
import { addressLines, paymentText, type PurchaseOrder } from '../domain/orders/purchase-order';

/** A PDF's built-in fonts have only Western letters. The order's page shows every script. */
const printable = (text: string): string =>
  text
    .replaceAll('₹', 'Rs ')
    .replace(/\s/g, ' ')
    .replace(/[^ -~¡-ÿ–—‘’“”•…™]/gu, '?');

export async function purchaseOrderPdf(order: PurchaseOrder): Promise<Buffer> {
  const { default: Pdf } = await import('pdfkit');
  const { number, date, buyer, merchant, delivery, lines, charges, tax, totalPaise } = order;
  const pdf = new Pdf({ size: 'A4', margin: 48, info: { Title: `Purchase order ${number}` } });
  const block = (...texts: (string | null)[]): string =>
    texts.flatMap((text) => (text ? printable(text) : [])).join('\n');
  const amount = (paise: number): PDFKit.Mixins.CellOptions => ({
    text: printable(formatRupees(paise)),
    align: { x: 'right' },
  });
  const sum = (label: string, paise: number): PDFKit.Mixins.CellOptions[] => [
    { text: printable(label), colSpan: 5 },
    amount(paise),
  ];

  pdf.font('Helvetica-Bold').fontSize(18).text(`Purchase order ${number}`);
  pdf.font('Helvetica').fontSize(10).text(date).moveDown();
  pdf.table({
    defaultStyle: { border: 0 },
    data: [
      [
        block('FROM', buyer.name, buyer.email),
        block('TO', merchant.name, merchant.email, merchant.gstin && `GSTIN ${merchant.gstin}`),
        block('DELIVER TO', ...addressLines(delivery)),
      ],
    ],
  });
  pdf.moveDown().table({
    columnStyles: ['*', 58, 36, 76, 62, 86],
    defaultStyle: { border: [0, 0, 0.5, 0], borderColor: '#bbbbbb', padding: 4 },
    data: [
      [
        'Item',
        'HSN',
        'Qty',
        { text: 'Price', align: { x: 'right' } },
        'GST',
        { text: 'Amount', align: { x: 'right' } },
      ],
      ...lines.map((line) => [
        block(line.title.slice(0, 500), line.sku),
        block(line.gst?.hsn ?? null),
        String(line.quantity),
        amount(line.unitPricePaise),
        line.gst ? `${line.gst.basisPoints / 100}%${line.gst.included ? ' incl.' : ''}` : '',
        amount(lineTotal(line)),
      ]),
      ...charges.map(({ label, amountPaise }) => sum(label, amountPaise)),
      sum('Total', totalPaise),
    ],
  });
  pdf.moveDown().text(block(taxText(tax), paymentText(order), `Quote ${number} on your invoice.`));
  pdf.end();
  return buffer(pdf);
}
