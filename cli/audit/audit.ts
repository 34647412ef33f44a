import { Argument, type Command, Option } from 'commander';
import { writeFile } from 'node:fs/promises';
import { EXPORT_FORMATS } from '../../domain/audit/exports';
import type { AuditReport } from '../../domain/audit/inspection/audit';
import type { CheckpointView } from '../../domain/audit/log/checkpoint';
import { MAXIMUM_RECEIPT_BYTES } from '../../domain/audit/receipt/format';
import { clientOf } from '../basics/client';
import { exportCommand, exportRows } from '../basics/export';
import { show } from '../basics/output';
import { readUpTo } from '../basics/read-file';

const PROGRESS_EVERY = 50_000;

type VerifyOptions = Partial<Record<'since' | 'keys' | 'save', string>>;

export function auditCommands(program: Command): void {
  const audit = program.command('audit').description('verify and export the audit log, and manage its keys');

  audit
    .command('ap2 <file>')
    .description(
      'verify a pair of closed AP2 mandates offline, under the keys and the time that the file states',
    )
    .action(async (file: string, _options: object, command: Command) => {
      const { verifyAp2Text } = await import('../../domain/authority/ap2/verify.js');
      const result = verifyAp2Text(await readUpTo(file, 2 ** 21));
      show(command, result, ({ verdict, detail }) => `${verdict}: ${detail}`);
      if (result.verdict !== 'accepted') process.exitCode = 1;
    });

  audit
    .command('checkpoint')
    .description('print a signed checkpoint, to keep somewhere else')
    .action(async (_options: object, command: Command) => {
      const latest = await clientOf(command).get<CheckpointView>('/v1/log/checkpoint');
      show(command, latest, ({ checkpoint }) => checkpoint.trimEnd().split('\n'));
    });

  audit
    .command('verify')
    .description('rebuild the whole log, and compare holds, approvals and envelopes with it')
    .option('--since <checkpoint>', 'a file with a checkpoint or receipt saved earlier')
    .option('--keys <jwks>', 'a file of trusted public keys (default: those the server publishes)')
    .option('--save <file>', 'if everything holds, write the verified checkpoint here')
    .action(verifyLog);

  const format = new Option('--format <format>', '(default: csv, or jsonl with --json)');
  exportCommand(audit, format.choices(EXPORT_FORMATS))
    .description('export payments and refunds, or audit events')
    .addArgument(new Argument('[what]').choices(['ledger', 'events']).default('ledger'))
    .action(exportRows);
}

async function verifyLog(options: VerifyOptions, command: Command): Promise<void> {
  const { nativeKeys, readDump, savedCheckpoint } = await import('./log-dump.js');
  const { auditLog } = await import('../../domain/audit/inspection/audit.js');
  const { readKeys } = await import('../../domain/audit/receipt/read.js');
  const client = clientOf(command);
  const jwks = options.keys
    ? await readUpTo(options.keys, MAXIMUM_RECEIPT_BYTES)
    : await (await client.send('/.well-known/jwks.json')).text();
  const keys = nativeKeys(readKeys(jwks));
  const saved = options.since && (await readUpTo(options.since, MAXIMUM_RECEIPT_BYTES));
  const since = saved === undefined ? null : savedCheckpoint(saved, keys);

  const report = await auditLog(readDump(client), keys, since, (done, total) => {
    if (done % PROGRESS_EVERY === 0 || done === total) console.error(`Read ${done} of ${total} events.`);
  });
  if (report.valid && report.checkpoint && options.save) await writeFile(options.save, report.checkpoint);
  show(command, report, () => reportText(report, options));
  if (!report.valid) process.exitCode = 1;
}

function reportText(report: AuditReport, { since, keys }: VerifyOptions): string[] {
  const { valid, findings, events, queued, purchases, holds, envelopes } = report;
  if (!valid) return [...findings.map(({ kind, detail }) => `FAIL  ${kind}: ${detail}`), '', 'NOT VERIFIED.'];
  return [
    `ok    ${events} events give the root of every signed checkpoint.`,
    `ok    The tables agree with the log (purchases: ${purchases}, holds: ${holds}, envelopes: ${envelopes}).`,
    since
      ? 'ok    The log extends the saved checkpoint.'
      : '-     Without --since, a log that was cut short or signed afresh would pass.',
    ...(keys ? [] : ["-     Without --keys, the server's own public keys were trusted."]),
    ...(queued > 0 ? [`-     ${queued} newer events await the next checkpoint.`] : []),
    '',
    'Verified.',
  ];
}
