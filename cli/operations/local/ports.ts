import { randomInt } from 'node:crypto';
import { createServer } from 'node:net';

export const LOOPBACK = '127.0.0.1';

/** Handed out by this process, though perhaps not bound yet. */
const promised = new Set<number>();

export function isFree(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const server = createServer().once('error', () => resolve(false));
    server.listen(port, LOOPBACK, () => server.close(() => resolve(true)));
  });
}

/** The preferred port if it is free. Otherwise one below the range that the system gives to outgoing connections. */
export async function freePort(preferred?: number): Promise<number> {
  let port = preferred || randomInt(10_000, 32_000);
  while (promised.has(port) || !(await isFree(port))) port = randomInt(10_000, 32_000);
  promised.add(port);
  return port;
}
