import { type Command, InvalidArgumentError, Option } from 'commander';
import { withQuery } from '../../client/api-client';
import { formatRupees } from '../../domain/basics/money';
import { parsePercent } from '../../domain/merchants/merchant-admin';
import { type Month, OPEN_KINDS, OPEN_TEXT } from '../../domain/orders/books/month';
import { type BooksSettings, LEDGER_LABELS } from '../../domain/orders/books/settings';
import { rupees } from '../basics/arguments';
import { clientOf } from '../basics/client';
import { exportCommand, exportRows } from '../basics/export';
import { show, table } from '../basics/output';

function percent(text: string): number {
  const basisPoints = parsePercent(text);
  if (basisPoints === null) throw new InvalidArgumentError('Give a percentage, such as 2 or 0.5.');
  return basisPoints;
}

export function booksCommands(program: Command): void {
  const books = program.command('books').description('close a month, and export it for Tally or Zoho Books');

  books
    .command('month [month]', { isDefault: true })
    .description('list what is open in a month such as 2026-03, and its input credit')
    .action(async (month: string | undefined, _: object, command: Command) =>
      show(command, await clientOf(command).get<Month>(withQuery('/v1/books', { month })), monthText),
    );

  exportCommand(books, new Option('--format <format>').choices(['csv', 'tally', 'zoho']).default('csv'))
    .description('export the vouchers')
    .action((options: object, command: Command) => exportRows('books', options, command));

  const settings = books
    .command('settings')
    .description("show or set the match's tolerance and the ledgers' names")
    .option('--tolerance <rupees>', 'by how much an invoice may differ', rupees)
    .option('--tolerance-percent <percent>', 'the same as a share; the larger counts', percent);
  for (const [name, label] of Object.entries(LEDGER_LABELS))
    settings.option(`--${name.replace('Ledger', '-ledger')} <name>`, label.replace('L', 'l'));
  settings.action(async (flags: { tolerance?: number; tolerancePercent?: number }, command: Command) => {
    const { tolerance: tolerancePaise, tolerancePercent: toleranceBasisPoints, ...ledgers } = flags;
    const client = clientOf(command);
    const current = await (Object.keys(flags).length > 0
      ? client.patch<BooksSettings>('/v1/books/settings', {
          tolerancePaise,
          toleranceBasisPoints,
          ...ledgers,
        })
      : client.get<BooksSettings>('/v1/books/settings'));
    show(command, current, () =>
      table([
        ['Tolerance', `${formatRupees(current.tolerancePaise)} or ${current.toleranceBasisPoints / 100}%`],
        ...Object.entries(LEDGER_LABELS).map(([name, label]) => [
          label,
          current[name as keyof typeof LEDGER_LABELS],
        ]),
      ]),
    );
  });
}

function monthText({ month, boughtPaise, open, inputCredit }: Month): string[] {
  const credit = inputCredit.map(({ gstin, merchantName, taxablePaise, cgstPaise, sgstPaise, igstPaise }) => [
    gstin,
    merchantName,
    ...[taxablePaise, cgstPaise, sgstPaise, igstPaise].map(formatRupees),
  ]);
  return [
    `${formatRupees(boughtPaise)} is booked in ${month}.`,
    ...OPEN_KINDS.flatMap((kind) => [
      `${OPEN_TEXT[kind]}: ${open[kind].count}, for ${formatRupees(open[kind].totalPaise)}`,
      ...table(
        open[kind].items.map(({ number, merchantName, amountPaise, purchaseId }) => [
          '',
          number,
          merchantName,
          formatRupees(amountPaise),
          purchaseId,
        ]),
      ),
    ]),
    ...(credit.length > 0
      ? ['', ...table([['GSTIN', 'MERCHANT', 'TAXABLE', 'CGST', 'SGST', 'IGST'], ...credit])]
      : []),
  ];
}
