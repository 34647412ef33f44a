// A trip to Postgres costs more than most statements do, and the locks are held meanwhile. So in a transaction, a
// statement whose result nobody needs travels with the next one, which fails if it did.
import type { Writable } from 'node:stream';

/** Begins the text of a statement that may wait. */
export const DEFERRED = '/* deferred */';

type Statement = [text: string, values: unknown[]];
type Query = (...statement: Statement) => Promise<unknown>;

const NO_ROWS = { rows: [] };

/** `send` must write to the socket before it first waits, as a pg client in pipeline mode does. */
export function pipelined(socket: Writable, send: Query): Query {
  let isInTransaction = false;
  let mustBegin = false;
  let waiting: Statement[] = [];

  return async (text, values) => {
    if (text === 'begin') {
      isInTransaction = mustBegin = true;
      return NO_ROWS;
    }
    if (isInTransaction && text.startsWith(DEFERRED)) {
      waiting.push([text, values]);
      return NO_ROWS;
    }

    const trip: Statement[] = [...(text === 'rollback' ? [] : waiting), [text, values]];
    waiting = [];
    if (text === 'commit' || text === 'rollback') isInTransaction = false;
    if (mustBegin) {
      mustBegin = false;
      // Behind a `begin` that failed, a write would commit by itself.
      if (trip.length === 1 && /^\s*select\b/.test(text)) trip.unshift(['begin', []]);
      else await send('begin', []);
    }

    socket.cork();
    const replies = trip.map((statement) => send(...statement));
    socket.uncork();
    return (await Promise.all(replies)).at(-1);
  };
}
