// Just enough SMTP to refuse a mail, or to break off after taking it. test/operations uses a real server.
import { once } from 'node:events';
import { createServer } from 'node:net';
import { createInterface } from 'node:readline';

export class SmtpServer {
  url;
  readonly mails = [];
  /** For the next mail: a reply such as `'451 later'`, or `'reset'`. */
  fault;
  private server;

  async start() {
    this.server = createServer(async (socket) => {
      socket.on('error', () => undefined).write('220 ready\r\n');
      let mail = null;
      for await (const line of createInterface({ input: socket, crlfDelay: Infinity })) {
        if (mail === null) {
          if (line === 'DATA') mail = '';
          socket.write(line === 'DATA' ? '354 go on\r\n' : '250 ok\r\n');
        } else if (line !== '.') mail += `${line}\n`;
        else if (this.fault === 'reset') socket.destroy();
        else {
          if (!this.fault) this.mails.push(mail);
          socket.write(`${this.fault ?? '250 queued'}\r\n`);
          mail = null;
        }
      }
    });
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    this.url = `smtp://127.0.0.1:${this.server.address().port}`;
    return this;
  }

  stop() {
    this.server.close();
  }
}
