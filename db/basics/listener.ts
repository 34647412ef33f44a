import { Client } from 'pg';

const RECONNECT_MS = 1_000;

/** Hears what any process announces on one Postgres channel. An announcement is only a hint to read again. */
export class Listener {
  private client: Client | undefined;
  private reconnection: NodeJS.Timeout | undefined;
  isStopped = false;

  /** `hear` gets no payload whenever announcements may have been missed. */
  constructor(
    private readonly connectionString: string,
    private readonly channel: string,
    private readonly hear: (payload?: string) => void,
  ) {}

  async start(): Promise<void> {
    const client = (this.client = new Client({
      connectionString: this.connectionString,
      keepAlive: true,
      connectionTimeoutMillis: 10_000,
    }));
    client.on('notification', ({ payload = '' }) => this.hear(payload));
    client.on('error', () => undefined);
    client.once('end', () => {
      if (!this.isStopped) this.reconnection = setTimeout(() => void this.start(), RECONNECT_MS);
    });
    try {
      await client.connect();
      await client.query(`listen ${client.escapeIdentifier(this.channel)}`);
      this.hear();
    } catch {
      await client.end();
    }
  }

  async stop(): Promise<void> {
    this.isStopped = true;
    clearTimeout(this.reconnection);
    await this.client?.end();
  }
}
