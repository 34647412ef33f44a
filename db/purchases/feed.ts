import { EventEmitter } from 'node:events';
import { Client } from 'pg';
import type { PurchaseState } from '../../domain/purchases/states';

const RECONNECT_MS = 1_000;
const EVERY_PURCHASE = Symbol('every purchase');

/** Hears of purchases that any process changes. A notice is only a hint to read again. */
export class PurchaseFeed {
  private readonly notices = new EventEmitter().setMaxListeners(0);
  private client: Client | undefined;
  private reconnection: NodeJS.Timeout | undefined;
  private stopped = false;

  constructor(private readonly connectionString: string) {}

  /**
   * Calls the listener with the state after each change, and with none whenever changes may have been missed.
   * Returns how to stop.
   */
  watch(purchaseId: string, listener: (state?: PurchaseState) => void): () => void {
    this.notices.on(purchaseId, listener).on(EVERY_PURCHASE, listener);
    return () => this.notices.off(purchaseId, listener).off(EVERY_PURCHASE, listener);
  }

  get isStopped(): boolean {
    return this.stopped;
  }

  async start(): Promise<void> {
    const client = (this.client = new Client({ connectionString: this.connectionString, keepAlive: true }));
    client.on('notification', ({ payload = '' }) => {
      const [purchaseId = '', state] = payload.split(' ');
      this.notices.emit(purchaseId, state);
    });
    client.on('error', () => undefined);
    client.once('end', () => {
      if (!this.stopped) this.reconnection = setTimeout(() => void this.start(), RECONNECT_MS);
    });
    try {
      await client.connect();
      await client.query('listen purchase_changed');
      this.notices.emit(EVERY_PURCHASE);
    } catch {
      await client.end();
    }
  }

  async stop(): Promise<void> {
    this.stopped = true;
    clearTimeout(this.reconnection);
    this.notices.emit(EVERY_PURCHASE);
    await this.client?.end();
  }
}
