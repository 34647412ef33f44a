import type { Response } from 'express';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import type { Behaviour } from './behaviour';
import { ApiError } from './errors';

export const faultSchema = z.strictObject({
  /** An operation's name, such as `orders.create`, or `*` for all. */
  operation: z.string(),
  /** `status` is an error in Razorpay's format, `html` a proxy's error page, `delay` a late but true answer. */
  kind: z.enum(['status', 'html', 'reset', 'cut', 'garbled', 'hang', 'delay']),
  /** Whether the operation takes effect although its caller never hears so. */
  afterCommit: z.boolean().default(false),
  status: z.int().min(400).max(599).default(503),
  description: z.string().nullable().default('The server encountered an error.'),
  /** Sent as Retry-After. */
  retryAfterSeconds: z.int().min(0).optional(),
  delayMs: z.int().min(0).max(120_000).default(1_000),
  times: z.int().min(1).default(1),
  /** The chance that a matching call is hit. */
  rate: z.number().min(0).max(1).default(1),
});
export type Fault = z.infer<typeof faultSchema>;

/** Scripted faults. Each call suffers the first one that matches it. */
export class Faults {
  script: Fault[] = [];

  constructor(private readonly behaviour: Behaviour) {}

  async answer(
    operation: string,
    response: Response,
    perform: () => { status: number; body: object },
  ): Promise<void> {
    const fault = this.take(operation);
    if (!fault || fault.kind === 'delay') {
      const early = fault?.afterCommit ? perform() : undefined;
      if (fault) await sleep(fault.delayMs, undefined, { ref: false });
      const { status, body } = early ?? perform();
      response.status(status).json(body);
      return;
    }
    if (fault.afterCommit) perform();
    spoil(response, fault);
  }

  private take(operation: string): Fault | undefined {
    const fault = this.script.find(
      (candidate) =>
        [operation, '*'].includes(candidate.operation) && this.behaviour.random() < candidate.rate,
    );
    if (fault && --fault.times === 0) this.script = this.script.filter((other) => other !== fault);
    return fault;
  }
}

function spoil(response: Response, { kind, status, description, retryAfterSeconds }: Fault): void {
  if (retryAfterSeconds !== undefined) response.set('retry-after', String(retryAfterSeconds));
  if (kind === 'status') response.status(status).json(new ApiError(description, status).toBody());
  if (kind === 'html') response.status(status).type('html').send('<html><body>Gateway error</body></html>');
  if (kind === 'garbled') response.type('json').send('{"id":"');
  if (kind === 'reset') response.socket?.resetAndDestroy();
  if (kind === 'cut')
    response
      .type('json')
      .set('content-length', '500')
      .write('{"id":', () => response.destroy());
  // `hang` leaves the connection open until the caller gives up.
}
