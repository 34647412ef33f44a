// Cuts a request into clauses, and finds where in each the goods begin.
import { isEnglish, isIn, isOtherName } from '../language';
import type { Piece } from './figures';

export interface Run {
  pieces: Piece[];
  /** The word or mark that parts it from the clause before. */
  joiner: string;
  sentence: number;
}

export const isPlural = (piece?: Piece): boolean =>
  piece?.role === 'word' && /\p{L}{2}[^su]s$/u.test(piece.text);
export const isGoods = (piece?: Piece): boolean =>
  piece?.role === 'word' && isIn('goods', piece.text.split(' ').at(-1));
export const isThing = (piece?: Piece): boolean =>
  isPlural(piece) || isGoods(piece) || (piece?.role === 'word' && isOtherName(piece.text));
/** An English word that neither names nor describes goods. */
export const isIdle = ({ text }: Piece): boolean =>
  isEnglish(text) && !isIn('goods', text) && !isIn('kinds', text) && !isIn('models', text);

const isCount = (piece?: Piece): boolean =>
  piece?.role === 'bare' || (piece?.role === 'count' && piece.states?.count !== undefined);
const opens = (piece?: Piece): boolean =>
  isCount(piece) || piece?.role === 'article' || !!piece?.states?.amount;

export function cutClauses(pieces: Piece[], request: string): Run[] {
  const runs: Run[] = [{ pieces: [], joiner: '', sentence: 0 }];
  const isCapital = (piece?: Piece): boolean =>
    piece?.role === 'word' && /\p{Lu}/u.test(request.charAt(piece.start));
  pieces.forEach((piece, at) => {
    const run = runs.at(-1) as Run;
    const [before, next, third] = [pieces[at - 1], pieces[at + 1], pieces[at + 2]];
    const begin = (joiner: string, ...first: Piece[]): number =>
      runs.push({ pieces: first, joiner, sentence: run.sentence + Number(piece.role === 'stop') });
    const has = (...roles: string[]): boolean => run.pieces.some(({ role }) => roles.includes(role));

    // In "HP, Dell or Acer" the comma is an "or".
    if (
      piece.text === ',' &&
      isCapital(before) &&
      !isThing(before) &&
      isCapital(next) &&
      third?.role === 'or'
    )
      run.pieces.push({ ...piece, role: 'or' });
    else if (piece.role === 'stop' || piece.role === 'comma') begin(piece.text);
    else if (piece.role === 'and') begin('and');
    else if (piece.text === 'so' && has('lack', 'spent', 'broken', 'verb')) begin(',');
    else if (piece.role === 'with' && addsItem(run.pieces, pieces.slice(at + 1, at + 6))) begin('and');
    else if (beginsItem(run.pieces, piece, next) || beginsColour(run.pieces, piece, next, third))
      begin(',', piece);
    else run.pieces.push(piece);
  });
  return runs.filter((run) => run.pieces.length > 0);
}

/** "A monitor with an HDMI cable" is two things, and "a headset with a mic" is one. */
function addsItem(run: Piece[], [first, ...rest]: Piece[]): boolean {
  if (isCount(first) && isGoods(rest[0])) return run.some(isThing);
  const end = rest.findIndex(({ role, text }) => role !== 'word' && role !== 'soft' && text !== 'of');
  const noun = rest.at(end < 0 ? -1 : Math.max(end - 1, 0));
  const isApart = opens(first) && isGoods(noun) && !isIn('parts', noun?.text);
  return isApart && run.some(isGoods) && !run.some(isPlural);
}

/** A list may have no commas: "10 pens 5 erasers", "1 kg tea 2 kg sugar", "pens 10 erasers 5". */
function beginsItem(run: Piece[], piece: Piece, next?: Piece): boolean {
  const before = run.at(-1);
  const countsFirst = opens(run.find((one) => opens(one) || one.role === 'word'));
  if (!countsFirst) return opens(before) && isThing(run.at(-2)) && isThing(piece) && opens(next);
  if (isThing(before)) return opens(piece) && (next?.role === 'word' || next?.text === 'of');
  const isFree = ['word', 'soft', 'ask'].includes(before?.role ?? '') || before?.text === 'please';
  return isFree && run.some(isThing) && isCount(piece) && isGoods(next) && isPlural(next);
}

/** "Markers 5 black 5 blue" and "markers black 5 blue 5", but not "pens 10 blue markers 5". */
function beginsColour(run: Piece[], piece: Piece, next?: Piece, third?: Piece): boolean {
  const isColour = (one?: Piece): boolean => isIn('colours', one?.text);
  const isPair = (a?: Piece, b?: Piece): boolean =>
    (isCount(a) && isColour(b)) || (isColour(a) && isCount(b));
  if (!isPair(piece, next)) return false;
  if (isPair(run.at(-2), run.at(-1))) return isColour(piece) === isColour(run.at(-2));
  return isThing(run.at(-1)) && isCount(piece) && isCount(third);
}

/** In "a mouse, because mine broke", only a price matters after the "because". */
export function withoutReason(run: Piece[]): Piece[] {
  const at = run.findIndex(({ role }) => role === 'reason');
  const [before, after] = [run.slice(0, at), run.slice(at + 1)];
  if (at < 0 || !before.some((piece) => piece.role === 'word' || isCount(piece))) return run;
  return [...before, ...after.filter(({ role }) => role === 'price')];
}

/** After "Priya needs", "the printer is out of" or "office ke liye". */
export function startOfGoods(run: Piece[]): number {
  const isNamedAfter = (at: number): boolean =>
    run.slice(at + 1).find(({ role }) => ['word', 'ask', 'lack', 'verb', 'purpose', 'spent'].includes(role))
      ?.role === 'word';
  const opener = run.findIndex(
    ({ role }, at) => ['ask', 'lack', 'purposeAfter'].includes(role) && isNamedAfter(at),
  );
  if (opener >= 0) {
    const earlier = run.slice(0, opener);
    const isNegated = earlier.some(({ role }) => role === 'not' || role === 'remove');
    const hasGoods = earlier.some(
      (piece, at) =>
        isCount(piece) && earlier.slice(at, at + 4).some((one) => isThing(one) && !isIn('topics', one.text)),
    );
    return isNegated || (hasGoods && run[opener]?.role !== 'purposeAfter') ? 0 : opener + 1;
  }
  // "Anita lost her charger".
  const harm = run.findIndex(({ role }) => role === 'broken');
  if (harm > 0 && run.findIndex(isGoods) > harm) return harm + 1;
  // A verb that we do not know, as in "could you line up 5 pens", ends where the count begins.
  const counted = run.findIndex((piece) => isCount(piece) || piece.role === 'article');
  if (counted < 1 || !run.slice(counted).some(isThing)) return 0;
  // "Didi ko 2 jhadu".
  if (run[counted - 1]?.text === 'ko') return counted;
  const isVerb = run
    .slice(0, counted)
    .every((piece) => piece.role === 'filler' || (piece.role === 'word' && isIdle(piece)));
  return isVerb && (run[counted]?.role !== 'bare' || run.slice(counted, counted + 4).some(isPlural))
    ? counted
    : 0;
}
