// What keeps a write from acting twice, or from undoing a change that its author never saw.
import type { Request } from 'express';
import { setTimeout as sleep } from 'node:timers/promises';
import { randomBytes, secretbox } from 'tweetnacl';
import { claim, releaseClaim, storedReply, storeReply } from '../../db/basics/claims';
import type { Db } from '../../db/basics/connect';
import { hashJson } from '../../domain/basics/canonical';
import { DAY_MS, SECOND_MS } from '../../domain/basics/duration';
import { Outage } from '../../domain/basics/outage';
import { conflict, Refusal } from '../../domain/basics/refusal';
import { versionOf } from '../../domain/basics/version';
import { bearerToken } from './authentication';
import type { ApiContext } from './context';
import type { Call, Route } from './route';
import { SessionCookie } from './session-cookie';

const PATIENCE_MS = 15 * SECOND_MS;
const POLL_MS = 50;
/** How long a process that died while saving keeps others from saving the same thing. */
const TURN_MS = 30 * SECOND_MS;

/** Runs a signed-in caller's request under whichever guards its headers ask for. */
export function handleGuarded(context: ApiContext, route: Route, call: Call): Promise<unknown> {
  const { request } = call;
  const run = (): Promise<unknown> => handleIfUnchanged(context, route, call);
  const mayRepeat = request.method === 'POST' || (route.current && request.get('if-match'));
  // An `idempotent` route stores its key with what it makes, and a file or a stream cannot be played again.
  const isReplayable = !route.idempotent && !route.upload && route.reply;
  return mayRepeat && isReplayable && request.get('idempotency-key') ? once(context, request, run) : run();
}

async function handleIfUnchanged(context: ApiContext, route: Route, call: Call): Promise<unknown> {
  const { current } = route;
  if (!current) return route.handle(context, call);
  return inTurn(context.db, `${route.path} ${call.id}`, async () => {
    const read = call.request.get('if-match');
    if (read && read !== '*' && read !== versionOf(await current(context, call)))
      throw conflict(
        'stale_version',
        'Someone else changed this after you opened it, so nothing was saved. Look at it again, then make your change.',
      );
    return route.handle(context, call);
  });
}

/** Runs one at a time under a name, across all API processes. */
export async function inTurn<T>(db: Db, name: string, run: () => Promise<T>): Promise<T> {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(POLL_MS))
    if (await claim(db, name, TURN_MS)) return run().finally(() => releaseClaim(db, name));
  throw conflict('busy', 'Someone else is saving this. Try again in a moment.');
}

/**
 * The same request with the same key gets the first one's reply, for a day. A reply may hold a secret, so it is
 * sealed under the caller's own credential, of which the database has only a hash.
 */
async function once(
  { db, publicUrl }: ApiContext,
  request: Request,
  run: () => Promise<unknown>,
): Promise<unknown> {
  const sameness = {
    credential: bearerToken(request) ?? new SessionCookie(publicUrl).read(request),
    key: request.get('idempotency-key'),
    line: `${request.method} ${request.originalUrl} ${request.get('if-match')}`,
    body: JSON.stringify(request.body),
  };
  const id = hashJson(['claim', sameness]);
  const key = Buffer.from(hashJson(['seal', sameness]), 'hex');

  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(POLL_MS)) {
    if (await claim(db, id, DAY_MS)) {
      const reply = await run().catch(async (error: unknown) => {
        // After any other error the write may have happened, so the claim stays and no repeat runs.
        if (error instanceof Refusal || error instanceof Outage) await releaseClaim(db, id);
        throw error;
      });
      await storeReply(db, id, seal(reply, key));
      return reply;
    }
    const sealed = await storedReply(db, id);
    if (sealed) return unseal(sealed, key);
  }
  throw conflict(
    'outcome_unknown',
    'An earlier try at this has not answered, and may have worked. Check before you try again.',
  );
}

function seal(reply: unknown, key: Uint8Array): string {
  const nonce = randomBytes(secretbox.nonceLength);
  const box = secretbox(Buffer.from(JSON.stringify(reply)), nonce, key);
  return ['v1', ...[nonce, box].map((bytes) => Buffer.from(bytes).toString('base64'))].join('.');
}

function unseal(sealed: string, key: Uint8Array): unknown {
  const [, nonce = '', box = ''] = sealed.split('.');
  const opened = secretbox.open(Buffer.from(box, 'base64'), Buffer.from(nonce, 'base64'), key);
  if (!opened) throw new Error('A stored reply does not open.');
  return JSON.parse(Buffer.from(opened).toString());
}
