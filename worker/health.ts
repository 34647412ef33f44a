import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { answers } from '../domain/operations/readiness';

/** `/healthz` says that the process is up, and `/readyz` that every probe passes. */
export async function serveHealth(
  port: number,
  host: string,
  probes: (() => Promise<unknown>)[],
): Promise<Server> {
  const server = createServer((request, response) => {
    const answer = (status: number): void =>
      void response
        .writeHead(status, { 'content-type': 'application/json' })
        .end(JSON.stringify({ ok: status === 200 }));
    if (request.url !== '/readyz') answer(request.url === '/healthz' ? 200 : 404);
    else void answers(Promise.all(probes.map((probe) => probe()))).then((ok) => answer(ok ? 200 : 503));
  });
  await once(server.listen(port, host), 'listening');
  return server;
}
