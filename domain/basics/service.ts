/** A part of Countersign that has started. */
export interface Service {
  /** Finishes the work in hand, then lets go of every connection. */
  stop(): Promise<void>;
}

/** The part of pino that services use. */
export type Log = Record<'debug' | 'info' | 'warn' | 'error', (fields: object, message: string) => void>;

/** An error's name, message and stack, and nothing else: SDK errors carry credentials in their other fields. */
export function loggable(error: unknown): { error: string } {
  return {
    error:
      error instanceof Error ? (error.stack ?? error.message) : 'A value that is not an Error was thrown.',
  };
}
