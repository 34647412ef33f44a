import type { Command } from 'commander';
import { writeFile } from 'node:fs/promises';
import { path } from '../../client/api-client';
import type { Check, Verification } from '../../domain/audit/receipt/verify';
import { clientOf } from '../basics/client';
import { show } from '../basics/output';
import { readUpTo } from '../basics/read-file';

const MARKS: Record<Check['outcome'], string> = { passed: 'ok  ', failed: 'FAIL', skipped: '-   ' };

export function receiptCommand(purchases: Command): void {
  purchases
    .command('receipt <id>')
    .description("print a purchase's receipt, as JSON that verifies offline")
    .option('--html', 'as a page to print instead')
    .option('--ap2', 'as closed AP2 mandates instead')
    .option('--out <file>', 'write it to a file')
    .action(
      async (
        id: string,
        { html, ap2, out }: { html?: boolean; ap2?: boolean; out?: string },
        command: Command,
      ) => {
        const response = await clientOf(command).send(
          path`/v1/purchases/${id}/` + (html ? 'receipt.html' : ap2 ? 'ap2' : 'receipt'),
        );
        const text = html ? await response.text() : JSON.stringify(await response.json(), null, 2);
        if (!out) return console.log(text);
        await writeFile(out, `${text}\n`);
        show(command, { file: out }, () => `Wrote ${out}.`);
      },
    );
}

export function verifyCommand(program: Command): void {
  program
    .command('verify <receipt>')
    .description('verify a receipt offline ("-" for standard input)')
    .requiredOption('--keys <jwks>', 'a file of trusted public keys, from "countersign audit keys export"')
    .option('--passkey <code...>', 'demand approvals signed under one of these pinned passkeys')
    .action(
      async (file: string, { keys, passkey }: { keys: string; passkey?: string[] }, command: Command) => {
        const { MAXIMUM_RECEIPT_BYTES, readKeys, verifyReceipt } =
          await import('../../domain/audit/receipt/verify.js');
        const trusted = readKeys(await readUpTo(keys, MAXIMUM_RECEIPT_BYTES));
        const verification = verifyReceipt(await readUpTo(file, MAXIMUM_RECEIPT_BYTES), trusted, passkey);
        show(command, verification, verificationText);
        if (!verification.valid) process.exitCode = 1;
      },
    );
}

function verificationText({ checks, failed, purchaseId }: Verification): string[] {
  return [
    ...checks.map(({ name, outcome, detail }) => `${MARKS[outcome]}  ${name.padEnd(12)}  ${detail}`),
    '',
    failed ? `NOT VERIFIED: the ${failed} check failed.` : `Verified: the receipt for ${purchaseId} holds.`,
  ];
}
