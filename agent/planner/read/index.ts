// request = clause {(comma | and | stop) clause}, with at most one merchant, one address and one "same as last time".
import type { Merchant } from '../../../domain/merchants/catalog';
import { wordsOf } from '../../../domain/merchants/words';
import {
  type Reader,
  type ReadRequest,
  REQUEST_LIMITS,
  type WantedLine,
} from '../../../domain/shopping/request';
import { phraseKey } from '../../../domain/shopping/words';
import { isIn } from '../language';
import { type Clause, readClause } from './clause';
import { cutClauses } from './clauses';
import { type Piece, readFigures } from './figures';
import { gather, withoutRemarks } from './lines';
import { tokenize } from './tokens';

export const NAMES_NOTHING = 'It names nothing to buy.';
const TOO_MANY = `A request may ask for at most ${REQUEST_LIMITS.lines} things. Send it in parts.`;

export const ruleReader: Reader = {
  read: (request, merchants) => Promise.resolve(readRequest(request, merchants)),
};

export function readRequest(request: string, merchants: Merchant[] = []): ReadRequest {
  const { merchantId, pieces } = takeMerchant(readFigures(tokenize(request)), merchants, request);
  const again = asksAgain(pieces);
  const clauses = cutClauses(pieces, request).map((run) => readClause(run, request));
  const goods = withoutRemarks(clauses);
  const people = clauses.find((clause) => clause.people !== null)?.people ?? null;
  const { lines: gathered, totalPaise } = gather(again ? goods.flatMap(asChanges) : goods, people);
  const all = gathered.map((clause) => toLine(clause, request));
  // In a new request, "skip the coffee" can only take back a line of its own.
  const withdrawn = again
    ? []
    : all.filter(({ change }) => change === 'remove').map(({ what }) => phraseKey(what.join()));
  const lines = all.filter(({ what }) => !withdrawn.includes(phraseKey(what.join())));
  const passedOver = clauses.filter((clause) => clause.names.length > 0 && !goods.includes(clause));
  const refusal =
    lines.length > REQUEST_LIMITS.lines ? TOO_MANY : lines.length === 0 && !again ? NAMES_NOTHING : null;
  return {
    lines: refusal ? [] : lines,
    merchantId,
    address: addressIn(pieces, request),
    totalPaise,
    again,
    reader: 'rule-based',
    notices: passedOver.map(
      ({ start, end }) => `Did not read "${request.slice(start, end)}" as something to buy.`,
    ),
    refusal,
  };
}

/** Each clause by itself, for a reply to a proposal, where "cheaper" and "no markers" stand alone. */
export function readRemarks(feedback: string): (WantedLine & { isComplaint: boolean })[] {
  return cutClauses(readFigures(tokenize(feedback)), feedback)
    .map((run) => readClause(run, feedback))
    .map((clause) => ({ ...toLine(clause, feedback), isComplaint: clause.mood === 'remark' }));
}

function toLine({ line, names, start, end }: Clause, request: string): WantedLine {
  return {
    ...line,
    text: request.slice(start, end).toWellFormed(),
    what: names.map((name) => name.join(' ')),
  };
}

/** Not so in "5 pens, same as last time", "the usual coffee" or "the last order was late". */
function asksAgain(pieces: Piece[]): boolean {
  const at = pieces.findIndex(({ role }) => role === 'again');
  const isName = (piece?: Piece): boolean => piece?.role === 'word' && !isIn('topics', piece.text);
  const sentence = pieces.slice(
    pieces.findLastIndex(({ role }, n) => n < at && (role === 'stop' || role === 'comma')) + 1,
    at + 2,
  );
  const isAfterGoods = pieces
    .slice(0, at)
    .some(({ role, text }) => role === 'bare' || role === 'count' || isIn('goods', text));
  return at >= 0 && !isAfterGoods && !sentence.some(isName) && pieces[at + 1]?.role !== 'verb';
}

/** Beside "same as last time", "no coffee" takes a line out. */
function asChanges(clause: Clause): Clause[] {
  const line = { ...clause.line, without: [] };
  const removals = clause.line.without
    .filter((name) => /\p{L}/u.test(name))
    .map((name) => ({
      ...clause,
      names: [name.split(' ')],
      line: { ...line, count: null, amount: null, change: 'remove' as const },
    }));
  return [...removals, { ...clause, line }];
}

/** "From DMart" or "DMart se". Without such a word the name may be a brand, as in "Paperkite gift card". */
function takeMerchant(
  pieces: Piece[],
  merchants: Merchant[],
  request: string,
): { merchantId: string | null; pieces: Piece[] } {
  const squeeze = (text: string): string => wordsOf(text).join('');
  const ids = new Map(
    merchants.flatMap(({ id, name }) =>
      [id, name, wordsOf(name)[0] ?? id].map((said) => [squeeze(said), id]),
    ),
  );
  for (const [at, { start }] of pieces.entries())
    for (let length = 4; length > 0; length -= 1) {
      const merchantId = ids.get(squeeze(request.slice(start, pieces[at + length - 1]?.end ?? start)));
      const isAfter = /^(?:from|at|on|via|through|order for)$/.test(pieces[at - 1]?.text ?? '');
      if (merchantId && (isAfter || /^(?:se|:)$/.test(pieces[at + length]?.text ?? '')))
        return { merchantId, pieces: pieces.toSpliced(at - Number(isAfter), length + Number(isAfter)) };
    }
  return { merchantId: null, pieces };
}

/** "For the Pune office", "Pune office ke liye" and "deliver to Pune". */
function addressIn(pieces: Piece[], request: string): string | null {
  for (const [at, piece] of pieces.entries()) {
    const [before, next] = [pieces[at - 1], pieces[at + 1]];
    const isSentTo =
      before?.text === 'to' && /^(?:deliver|delivered|delivery|ship)$/.test(pieces[at - 2]?.text ?? '');
    if (piece.role !== 'word' || isIn('goods', piece.text)) continue;
    const isPlace = isIn('places', next?.text) && pieces[at + 2]?.role !== 'word';
    if (isPlace || isSentTo) return request.slice(piece.start, isPlace ? next?.end : piece.end).slice(0, 200);
  }
  return null;
}
