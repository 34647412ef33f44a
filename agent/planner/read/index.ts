// request = clause {(comma | and | stop) clause}. A clause with a name begins a line, and one without adds to a line.
import { type Merchant } from '../../../domain/merchants/catalog';
import { wordsOf } from '../../../domain/merchants/words';
import {
  type Reader,
  type ReadRequest,
  REQUEST_LIMITS,
  type WantedLine,
} from '../../../domain/shopping/request';
import { isIn, termOf } from '../language';
import { type Clause, readClauses } from './clauses';
import { type Piece, readFigures } from './figures';
import { tokenize } from './tokens';

export const RULES = 'rule-based';
export const NAMES_NOTHING = 'It names nothing to buy.';

export const ruleReader: Reader = {
  read: (request, merchants) => Promise.resolve(readRequest(request, merchants)),
};

export function readRequest(request: string, merchants: Merchant[] = []): ReadRequest {
  const all = readFigures(tokenize(request));
  const { merchantId, pieces } = takeMerchant(all, merchants, request);
  const again = pieces.some(({ role }) => role === 'again');
  const clauses = readClauses(pieces, request);
  const goods = clauses.filter((clause, at) => !isRemark(clause, clauses[at - 1]));
  const { named, totalPaise } = gather(again ? goods.flatMap(asChanges) : goods);
  const kept = named.filter((clause) => !isOnlyTheReason(clause, named));
  shareCounts(kept, clauses);

  const lines = kept.map((clause) => toLine(clause, request));
  const passedOver = clauses.filter((clause) => clause.names.length > 0 && !goods.includes(clause));
  const isTooLong = lines.length > REQUEST_LIMITS.lines;
  return {
    lines: isTooLong ? [] : lines,
    merchantId,
    address: addressIn(pieces, request),
    totalPaise,
    again,
    reader: RULES,
    notices: passedOver.map(
      ({ start, end }) => `Did not read "${request.slice(start, end)}" as something to buy.`,
    ),
    refusal: isTooLong
      ? `A request may ask for at most ${REQUEST_LIMITS.lines} things. Send it in parts.`
      : lines.length === 0 && !again
        ? NAMES_NOTHING
        : null,
  };
}

/** Each clause by itself, for a reply to a proposal, where "cheaper" and "no markers" stand alone. */
export function readRemarks(feedback: string): (WantedLine & { isComplaint: boolean })[] {
  return readClauses(readFigures(tokenize(feedback)), feedback).map((clause) => ({
    ...toLine(clause, feedback),
    isComplaint: clause.mood === 'remark',
  }));
}

function toLine({ line, names, start, end }: Clause, request: string): WantedLine {
  return {
    ...line,
    text: request.slice(start, end).toWellFormed(),
    what: names.map((name) => name.join(' ')),
  };
}

const headOf = (clause?: Clause): string | undefined => clause?.names[0]?.at(-1)?.split(' ').at(-1);
const namesGoods = ({ names }: Clause): boolean =>
  names.flat().some((word) => isIn('goods', word.split(' ').at(-1)));
const isOnlyKind = ({ names }: Clause): boolean =>
  names.length > 0 && names.flat().every((word) => isIn('kinds', word));
const isCounted = ({ line }: Clause): boolean => line.count !== null || line.amount !== null;

function isRemark(clause: Clause, before?: Clause): boolean {
  const { names, mood, joiner, line } = clause;
  if (names.length === 0) return mood === 'remark' && clause.people !== null;
  if (
    isIn('people', headOf(clause)) ||
    (isIn('topics', headOf(clause)) && !isCounted(clause) && !namesGoods(clause) && line.maxPaise === null)
  )
    return true;
  if (mood === 'remark') return !isOnlyKind(clause) && !(line.maxPaise !== null && namesGoods(clause));
  // "For Ravi and Priya" goes on with the purpose, and so does the name under "Thanks".
  const goesOn = joiner === 'and' && mood === 'plain' && !isCounted(clause) && !!before?.purpose;
  return goesOn && isIn('goods', before.purpose ?? '') === namesGoods(clause);
}

/** Beside "same as last time", "no coffee" takes a line out. */
function asChanges(clause: Clause): Clause[] {
  const { line, names } = clause;
  const removals = line.without
    .filter((name) => !/^\d+$/.test(name))
    .map((name) => ({
      ...clause,
      names: [name.split(' ')],
      line: { ...line, count: null, without: [], change: 'remove' as const },
    }));
  const isAboutTheOrder = names
    .flat()
    .every((word) => /^(?:repeat|last|ordered|jaisa|wahi)$/.test(word) || isIn('topics', word));
  return [
    ...removals,
    ...(isAboutTheOrder && removals.length + names.length > 0
      ? []
      : [{ ...clause, line: { ...line, without: [] } }]),
  ];
}

function gather(clauses: Clause[]): { named: Clause[]; totalPaise: number | null } {
  const named: Clause[] = [];
  const early: Clause[] = [];
  const general: Clause[] = [];
  clauses.forEach((clause, at) => {
    const [last, next] = [named.at(-1), clauses[at + 1]];
    const { line, joiner } = clause;
    // "5 blue and 5 black pens", and "pens: 5 blue, 5 black".
    const lender =
      next?.joiner === 'and' && next.names[0]?.[1] && isIn('kinds', next.names[0][0]) ? next : undefined;
    if (
      isOnlyKind(clause) &&
      (lender ||
        (last &&
          (isCounted(clause) || (joiner === 'and' && last.names[0]?.some((word) => isIn('kinds', word))))))
    ) {
      const noun = (lender ?? last)?.names[0]?.filter((word) => !isIn('kinds', word)) ?? [];
      if (!lender && last && noun.length === last.names[0]?.length) named.pop();
      return void named.push({ ...clause, names: clause.names.map((name) => [...name, ...noun]) });
    }
    // "HP aur Dell nahi chahiye" rules out both.
    if (
      clause.names.length === 0 &&
      line.without.length > 0 &&
      joiner === 'and' &&
      last &&
      !namesGoods(last) &&
      !isCounted(last) &&
      named.length > 1
    ) {
      line.without.push(...(named.pop()?.names ?? []).map((name) => name.join(' ')));
      return absorb(named.at(-1) as Clause, clause);
    }
    const describes =
      isOnlyKind(clause) ||
      (joiner === '(' && !isCounted(clause)) ||
      (!!last &&
        !isCounted(clause) &&
        line.measures.length + line.prefer.length === 0 &&
        joiner === ',' &&
        !namesGoods(clause) &&
        /\d/.test(clause.names.flat().join()) &&
        line.sku !== clause.names.flat().join(' ').toUpperCase().replace(' ', '-') &&
        last.line.sku === null &&
        clause.names.flat().length > 1);
    if (clause.names.length > 0 && !(describes && last)) return void named.push(clause);
    const isApart = !last || last.sentence !== clause.sentence || at === clauses.length - 1;
    if (
      line.priceFor === 'line'
        ? isApart ||
          (joiner !== '(' && !clauses.slice(at + 1).some(({ line: later }) => later.maxPaise !== null))
        : line.maxPaise !== null && line.priceFor === null && last?.sentence !== clause.sentence
    )
      general.push(clause);
    else if (!last) early.push(clause);
    else if (
      line.order &&
      clause.names.length === 0 &&
      at >= clauses.findLastIndex(({ names }) => names.length > 0)
    )
      for (const one of named) absorb(one, clause);
    else if (!(clause.saysEach && line.count !== null)) absorb(last, clause);
  });
  // "Something with 32 GB of RAM" names no thing, and is still a line.
  if (named.length === 0 && [...early, ...general].some(({ line }) => line.measures.length > 0))
    named.push((early.shift() ?? general.shift()) as Clause);
  for (const clause of early)
    for (const one of clause.line.order ? named : named.slice(0, 1))
      absorb(one, {
        ...clause,
        line: { ...clause.line, count: clause.mood === 'remark' ? null : clause.line.count },
      });
  if (named.length === 1) for (const clause of general.splice(0)) absorb(named[0] as Clause, clause);
  return { named, totalPaise: general.at(-1)?.line.maxPaise ?? null };
}

function absorb(clause: Clause, { line: more, names, end, sentence, mood }: Clause): void {
  const { line } = clause;
  const stated = Object.entries(more).filter(([, value]) => value !== null && !Array.isArray(value));
  // "2 boxes of tea bags, 100 pcs" says how large a box is.
  if (line.count !== null && line.unit && more.count && /^(?:piece|sheet|bag|sachet)$/.test(more.unit ?? ''))
    line.packOf = more.count;
  else
    clause.line = {
      ...line,
      ...Object.fromEntries(stated),
      ...(line.count !== null && (more.count === 1 || mood === 'remark') && { count: line.count }),
      change: line.change,
    };
  for (const key of ['measures', 'without', 'prefer'] as const)
    Object.assign(clause.line, { [key]: [...line[key], ...more[key]] });
  if (names.length > 0)
    clause.names = clause.names
      .flatMap((name) => names.map((words) => [...words, ...name]))
      .slice(0, REQUEST_LIMITS.alternatives + 1);
  if (mood === 'asked' && clause.mood !== 'plain') clause.mood = 'asked';
  const adds = stated.length + more.measures.length + more.without.length + names.length > 1;
  if (adds && sentence === clause.sentence) clause.end = Math.max(clause.end, end);
}

/** "My laptop died, order a charger" buys no laptop, and "we are out of tea, get green tea" only one tea. */
function isOnlyTheReason(clause: Clause, all: Clause[]): boolean {
  const asked = all.filter((other) => other !== clause && (other.mood === 'asked' || other.mood === 'plain'));
  if (clause.mood === 'broken') return asked.length > 0 || !namesGoods(clause);
  const isSame = (other: Clause): boolean =>
    other.names.flat().some((word) => termOf(word) === termOf(headOf(clause) ?? '')) ||
    (headOf(clause) === 'paper' && other.line.unit === 'ream');
  const follows = asked.some((other) => other.start > clause.start && other.joiner !== 'and');
  return (
    clause.mood === 'lacking' &&
    !isCounted(clause) &&
    (asked.some(isSame) || (follows && !namesGoods(clause)))
  );
}

/** "2 packs each" counts every line that has no count, and "5 joiners need a mouse each" multiplies. */
function shareCounts(named: Clause[], clauses: Clause[]): void {
  const people = clauses.find((clause) => clause.people !== null)?.people;
  for (const { line, sentence } of clauses.filter(({ saysEach }) => saysEach)) {
    const near = named.filter((clause) => clause.sentence === sentence);
    const { count, unit, amount } = line;
    for (const clause of near.length > 0 ? near : named) {
      if (!isCounted(clause)) Object.assign(clause.line, { count, unit: clause.line.unit ?? unit, amount });
    }
  }
  const sentences = clauses.filter(({ saysEach }) => saysEach).map(({ sentence }) => sentence);
  for (const { line, sentence } of named) {
    const isMeant =
      sentences.includes(sentence) ||
      (sentences.length > 0 && !named.some((one) => sentences.includes(one.sentence)));
    if (people && isMeant && line.count !== people) line.count = (line.count ?? 1) * people;
  }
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
