// Plain-text mail over SMTP. A server's own words can quote an address or a login, so only its codes leave here.
import { SECOND_MS } from '../../domain/basics/duration';
import type { Channel, Delivery } from '../../domain/notices/channel';

const TIMEOUT_MS = 10 * SECOND_MS;

interface SmtpError extends NodeJS.ErrnoException {
  responseCode?: number;
  command?: string;
}

export async function emailChannel(url: string, from: string): Promise<Channel> {
  const { createTransport } = await import('nodemailer');
  const transport = createTransport({
    url,
    dnsTimeout: TIMEOUT_MS,
    connectionTimeout: TIMEOUT_MS,
    greetingTimeout: TIMEOUT_MS,
    socketTimeout: 2 * TIMEOUT_MS,
  });
  const domain = /@([\w.-]+)>?\s*$/.exec(from)?.[1] ?? 'countersign.invalid';
  return {
    deliver: ({ address }, { id, title, lines, attachment, replyTo }) =>
      transport
        .sendMail({
          from,
          to: { name: '', address },
          replyTo,
          subject: title,
          text: lines.join('\n'),
          messageId: `<${id}@${domain}>`,
          headers: { 'Auto-Submitted': 'auto-generated' },
          attachments: attachment && [
            {
              filename: attachment.filename,
              contentType: attachment.contentType,
              content: Buffer.from(attachment.bytes),
            },
          ],
        })
        .then((): Delivery => ({ outcome: 'done' }), failureOf),
  };
}

function failureOf({
  code = 'no answer',
  responseCode,
  command = '',
  syscall,
  message,
}: SmtpError): Delivery {
  if (responseCode) {
    // A bad login or sender is the operator's to mend, and the mail should then still go out.
    const isFinal = responseCode >= 500 && ['RCPT TO', 'DATA'].includes(command);
    return { outcome: 'refused', detail: `The mail server answered ${responseCode} (${code}).`, isFinal };
  }
  const neverLeft =
    syscall === 'connect' ||
    ['EDNS', 'ETLS', 'EAUTH', 'EENVELOPE'].includes(code) ||
    /^(Connection timeout|Greeting never received)|certificate|ssl routines/i.test(message);
  return neverLeft
    ? { outcome: 'refused', detail: `No session with the mail server could be opened (${code}).` }
    : { outcome: 'unknown', detail: `The mail server broke off (${code}).` };
}
