import { Argument, type Command, Option } from 'commander';
import { withQuery } from '../../client/api-client';
import { withLocalTimes } from '../../domain/basics/field-words';
import type { Page } from '../../domain/basics/fields';
import type { Reminder, ReminderWebhook } from '../../domain/notices/reminders';
import type { PreflightCheck, PreflightSettings } from '../../domain/preflight/api';
import { ACTIONS } from '../../domain/preflight/contracts';
import { describeState } from '../../domain/preflight/order-state';
import { wholeNumber } from '../basics/arguments';
import { clientOf } from '../basics/client';
import { show, showList, table } from '../basics/output';

/** 1 is taken: it means that there is no verdict. */
const EXIT_CODES = { allow: 0, block: 2, unverifiable: 3, escalate: 4 };

const actionOption = (): Option =>
  new Option('--action <action>', 'what you are about to do')
    .choices(ACTIONS)
    .default('send_recovery_message');

export function preflightCommands(notices: Command): void {
  const preflight = notices
    .command('preflight')
    .description('check a message against what Razorpay says now');

  preflight
    .command('check <order-id> [message]', { isDefault: true })
    .description('print a verdict; exits 0 on allow, 2 on block, 3 on unverifiable and 4 on escalate')
    .addOption(actionOption())
    .option('--operation-id <id>', 'your name for this one send or retry, which is then allowed at most once')
    .action(async (orderId: string, message: string | undefined, options: object, command: Command) => {
      report(command, await clientOf(command).post('/v1/preflight', { ...options, orderId, message }));
    });

  preflight
    .command('try')
    .description('try a message against a new simulated order of ₹1,499')
    .addArgument(new Argument('<order>').choices(['paid', 'unpaid']))
    .argument('<message>')
    .addOption(actionOption())
    .action(async (order: string, message: string, options: object, command: Command) => {
      report(command, await clientOf(command).post('/v1/preflight/trials', { ...options, order, message }));
    });

  preflight
    .command('list')
    .description('list recent verdicts')
    .option('--verdict <verdict>', 'only these')
    .option('--cursor <cursor>', 'continue an earlier list')
    .action(async (options: Record<string, string>, command: Command) => {
      const page = await clientOf(command).get<Page<PreflightCheck>>(
        withQuery('/v1/preflight/checks', options),
      );
      const columns = {
        WHEN: ({ createdAt }: PreflightCheck) => createdAt,
        VERDICT: ({ verdict }: PreflightCheck) => verdict,
        CODE: ({ code }: PreflightCheck) => code,
        ACTION: ({ evidence }: PreflightCheck) => evidence.action,
        ORDER: ({ evidence }: PreflightCheck) => evidence.orderId,
      };
      showList(command, page.items, columns, page.nextCursor);
    });

  preflight
    .command('settings')
    .description('show or change the model switch and its quotas')
    .addOption(new Option('--model <switch>', 'whether Gemini may be used').choices(['on', 'off']))
    .option('--per-caller <calls>', 'model calls a day for each caller', wholeNumber)
    .option('--per-day <calls>', 'model calls a day in all', wholeNumber)
    .action(async (options: { model?: string; perCaller?: number; perDay?: number }, command: Command) => {
      const change = {
        modelEnabled: options.model && options.model === 'on',
        modelCallsPerCallerPerDay: options.perCaller,
        modelCallsPerDay: options.perDay,
      };
      const [client, path] = [clientOf(command), '/v1/preflight/settings'];
      const settings: PreflightSettings = await (Object.keys(options).length > 0
        ? client.patch<PreflightSettings>(path, change)
        : client.get<PreflightSettings>(path));
      show(command, settings, ({ inUse }) => [
        `Analyzer in use: ${inUse.model ?? inUse.analyzer}. The model switch is ${settings.modelEnabled ? 'on' : 'off'}.`,
        `Model calls today: ${settings.modelCallsToday} of ${settings.modelCallsPerDay}, and at most ${settings.modelCallsPerCallerPerDay} for each caller.`,
      ]);
    });

  reminderCommands(notices.command('reminders').description('payment reminders, and where they go'));
}

function reminderCommands(reminders: Command): void {
  reminders
    .command('list', { isDefault: true })
    .description('list the payment reminders in your inbox')
    .option('--cursor <cursor>', 'continue an earlier list')
    .action(async (options: Record<string, string>, command: Command) => {
      const page = await clientOf(command).get<Page<Reminder>>(withQuery('/v1/reminders', options));
      const columns = {
        SENT: ({ sentAt }: Reminder) => sentAt,
        PURCHASE: ({ purchaseId }: Reminder) => purchaseId,
        MESSAGE: ({ payUrl, message }: Reminder) => (payUrl ? message : 'No longer awaits payment.'),
      };
      showList(command, page.items, columns, page.nextCursor);
    });

  reminders
    .command('webhook [url]')
    .description('show the webhook, or set it and print its new signing secret')
    .option('--remove', 'stop posting reminders')
    .action(async (url: string | undefined, { remove }: { remove?: boolean }, command: Command) => {
      if (url && remove) command.error('error: give a URL or --remove, not both');
      const webhook = await clientOf(command).call<ReminderWebhook & { secret?: string }>(
        url ? 'PUT' : remove ? 'DELETE' : 'GET',
        '/v1/reminders/webhook',
        url ? { url } : undefined,
      );
      show(command, webhook, () => [
        webhook.url ? `Reminders are posted to ${webhook.url}` : 'Reminders are not posted to a webhook.',
        ...(webhook.secret ? ['Its signing secret, shown only now:', webhook.secret] : []),
      ]);
    });
}

function report(command: Command, check: PreflightCheck): void {
  const { checks, state, stateReadAt, sources } = check.evidence;
  show(command, check, ({ verdict, code, reason, requestId }) => [
    `${verdict.toUpperCase()} (${code}): ${reason}`,
    ...table(checks.map(({ outcome, name, kind = '' }) => ['', outcome, name, kind])),
    ...(state
      ? [withLocalTimes(`Read from ${sources.state} at ${stateReadAt}: ${describeState(state)}`)]
      : []),
    `Analyzer: ${sources.analysis?.model ?? sources.analysis?.analyzer ?? 'none was asked'}`,
    ...(verdict === 'escalate' && requestId
      ? [`A person was asked (${requestId}). Check again once they have answered.`]
      : []),
  ]);
  process.exitCode = EXIT_CODES[check.verdict];
}
