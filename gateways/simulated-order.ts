// Uses the simulator's control routes and no credentials, so it can never write to Razorpay.
import { z } from 'zod';
import { Outage } from '../domain/basics/outage';
import { providerId } from './razorpay/entities';

const TIMEOUT_MS = 5_000;

/** Makes an order that belongs to no purchase, plays the payer's attempts at it, and returns its id. */
export async function simulatedOrder(
  simulatorUrl: string,
  amountPaise: number,
  attempts: ('success' | 'failure')[],
): Promise<string> {
  async function post(path: string, body: object): Promise<unknown> {
    const response = await fetch(`${simulatorUrl}/_sim${path}`, {
      method: 'POST',
      body: JSON.stringify(body),
      headers: { 'content-type': 'application/json' },
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    if (!response.ok) throw new Error(`The simulator answered ${response.status}.`);
    return response.json();
  }
  try {
    const { id } = z
      .object({ id: providerId })
      .parse(await post('/orders', { amount: amountPaise, currency: 'INR' }));
    for (const outcome of attempts) await post(`/orders/${id}/pay`, { outcome });
    return id;
  } catch {
    throw new Outage('razorpay', 'The simulator did not make the order.');
  }
}
