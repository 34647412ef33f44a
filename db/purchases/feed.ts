import { EventEmitter } from 'node:events';
import type { PurchaseState } from '../../domain/purchases/states';
import { Listener } from '../basics/listener';

const EVERY_PURCHASE = Symbol('every purchase');

/** Hears of purchases and requisitions that any process changes. A notice is only a hint to read again. */
export class PurchaseFeed {
  private readonly notices = new EventEmitter().setMaxListeners(0);
  private readonly listener: Listener;

  constructor(connectionString: string) {
    this.listener = new Listener(connectionString, 'purchase_changed', (payload) => {
      const [purchaseId = EVERY_PURCHASE, state] = payload?.split(' ') ?? [];
      this.notices.emit(purchaseId, state);
    });
  }

  /**
   * Calls the listener with the state after each change, and with none whenever changes may have been missed.
   * Returns how to stop.
   */
  watch<State = PurchaseState>(purchaseId: string, listener: (state?: State) => void): () => void {
    this.notices.on(purchaseId, listener).on(EVERY_PURCHASE, listener);
    return () => this.notices.off(purchaseId, listener).off(EVERY_PURCHASE, listener);
  }

  get isStopped(): boolean {
    return this.listener.isStopped;
  }

  start(): Promise<void> {
    return this.listener.start();
  }

  async stop(): Promise<void> {
    const stopped = this.listener.stop();
    this.notices.emit(EVERY_PURCHASE);
    await stopped;
  }
}
