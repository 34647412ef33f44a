// clause = [subject ask] [count] name {or name} {figure | with name | not name} [purpose]
import { type WantedLine, wantedLineSchema } from '../../../domain/shopping/request';
import { CONTAINERS, isIn, LABELS, ORDERS } from '../language';
import type { Piece } from './figures';

export interface Clause {
  line: WantedLine;
  start: number;
  end: number;
  /** The words of each alternative. */
  names: string[][];
  /** "We are out of tea" is `lacking`, "my mouse died" is `broken`, and "guests are coming" is a `remark`. */
  mood: 'asked' | 'plain' | 'lacking' | 'broken' | 'remark';
  /** The word or mark that parts it from the clause before. */
  joiner: string;
  sentence: number;
  saysEach: boolean;
  people: number | null;
  /** The last word of the purpose that it ends in. */
  purpose: string | null;
}

const lastWord = (piece?: Piece): string => piece?.text.split(' ').at(-1) ?? '';
const isThing = (piece?: Piece): boolean =>
  piece?.role === 'word' && (isIn('goods', lastWord(piece)) || /^\p{L}{2,}[^su]s$/u.test(lastWord(piece)));
const isCount = ({ role, states }: Piece): boolean =>
  role === 'bare' || (role === 'count' && states?.count !== undefined);

export function readClauses(pieces: Piece[], request: string): Clause[] {
  const clauses: Clause[] = [];
  let [run, joiner, sentence] = [[] as Piece[], '', 0];
  const close = (next: string): void => {
    if (run.length > 0) clauses.push({ ...readClause(withoutReason(run), request), joiner, sentence });
    [run, joiner] = [[], run.length > 0 || next === 'and' || next === '(' ? next : joiner];
  };
  const isCapital = (piece?: Piece): boolean =>
    piece?.role === 'word' && /\p{Lu}/u.test(request.charAt(piece.start));
  pieces.forEach((piece, at) => {
    const [before, next] = [pieces[at - 1], pieces[at + 1]];
    // In "HP, Dell or Acer" the comma is an "or".
    if (
      piece.text === ',' &&
      isCapital(before) &&
      !isThing(before) &&
      isCapital(next) &&
      pieces[at + 2]?.role === 'or'
    )
      return void run.push({ ...piece, role: 'or' });
    if (piece.role === 'stop' || piece.role === 'comma' || piece.role === 'and') {
      close(piece.role === 'and' ? 'and' : piece.text);
      return void (sentence += Number(piece.role === 'stop'));
    }
    // A list may have no commas: "10 pens 5 erasers", "1 kg tea 2 kg sugar", "pens 10 erasers 5".
    if (piece.text === 'so' && run.some(({ role }) => ['lack', 'spent', 'broken', 'verb'].includes(role)))
      return close(',');
    const opens = (one: Piece): boolean => isCount(one) || one.role === 'article' || !!one.states?.amount;
    const isNamed = next?.role === 'word' || next?.text === 'of';
    const first = run.find((one) => opens(one) || one.role === 'word');
    if (first && opens(first) && opens(piece) && isThing(before) && isNamed) close(',');
    else if (
      first &&
      !opens(first) &&
      before &&
      opens(before) &&
      isThing(pieces[at - 2]) &&
      isThing(piece) &&
      next &&
      opens(next)
    )
      close(',');
    else if (
      piece.role === 'with' &&
      run.some(isThing) &&
      next &&
      isCount(next) &&
      isThing(pieces[at + 2]) &&
      isIn('goods', lastWord(pieces[at + 2]))
    )
      return close('and');
    run.push(piece);
  });
  close('');
  return clauses;
}

/** In "a mouse, because mine broke", only a price or a new request matters after the "because". */
function withoutReason(run: Piece[]): Piece[] {
  const at = run.findIndex(({ role }) => role === 'reason');
  const [before, after] = [run.slice(0, at), run.slice(at + 1)];
  if (at < 0 || !before.some(({ role }) => role === 'word' || role === 'count' || role === 'bare'))
    return run;
  return [...before, ...after.filter(({ role }) => role === 'price')];
}

/** Where the goods begin: after "Priya needs", "the printer is out of" or "office ke liye". */
function startOfGoods(run: Piece[]): number {
  const endsName = ({ role }: Piece): boolean => ['ask', 'lack', 'verb', 'purpose', 'spent'].includes(role);
  const isNamedAfter = (at: number): boolean =>
    run.slice(at + 1).find((piece) => piece.role === 'word' || endsName(piece))?.role === 'word';
  const opener = run.findIndex(
    ({ role }, at) => ['ask', 'lack', 'purposeAfter'].includes(role) && isNamedAfter(at),
  );
  const earlier = run.slice(0, Math.max(opener, 0));
  const isTaken =
    earlier.some(({ role }) => role === 'not' || role === 'remove') ||
    (run[opener]?.role !== 'purposeAfter' &&
      earlier.some((piece, at) => isCount(piece) && earlier.slice(at, at + 4).some(isThing)));
  return isTaken ? 0 : opener + 1;
}

function readClause(run: Piece[], request: string): Omit<Clause, 'joiner' | 'sentence'> {
  const line = wantedLineSchema.parse({ text: '-' });
  const from = startOfGoods(run);
  let names: Piece[][] = [[]];
  let [saysEach, people, purpose] = [false, null as number | null, null as string | null];
  /** Where the next word goes. */
  let into = 'name' as 'name' | 'with' | 'without' | 'purpose' | 'nowhere';
  const extras: string[] = [];
  const hasName = (): boolean => names.some((name) => name.length > 0);

  run.forEach((piece, at) => {
    const { role, text, states = {} } = piece;
    const [before, next] = [run[at - 1], run[at + 1]];
    const addWord = (word: Piece): void => {
      if (at < from || into === 'nowhere') return;
      if (into === 'name') names.at(-1)?.push(word);
      else if (into === 'with') extras.push(word.text);
      else if (into === 'purpose') line.prefer.push((purpose = word.text));
      else line.without.push(`${line.without.pop() ?? ''} ${word.text}`.trim());
    };
    if (at === from) into = 'name';
    if (role === 'word') {
      const container = CONTAINERS.get(text);
      const isPackaging =
        next?.text === 'of' ||
        (!hasName() && (line.count !== null || !!line.amount)) ||
        (/^(?:pack|piece|ream)$/.test(container ?? '') && !/^(?:pad|set|jar|tube|strip)/.test(text));
      if (container && into === 'name' && isPackaging) line.unit ??= container;
      else if (!(line.order && LABELS.get(text) === line.order.of)) addWord(piece);
      if (before?.role === 'non') into = 'name';
    } else if (role === 'bare' || role === 'count') {
      const isTrailing =
        (isThing(before) || isIn('kinds', before?.text) || before?.role !== 'word') &&
        next?.role !== 'word' &&
        !/^20[2-4]\d$/.test(text);
      const isCode =
        (states.count ?? 0) >= 10_000 ||
        /^0\d/.test(text) ||
        request.slice(piece.start, piece.end).toLowerCase() === '4k';
      const isFree = line.count === null && !isCode && (!hasName() || isTrailing);
      if (
        into === 'nowhere' ||
        (into === 'purpose' && !hasName() && isThing(next) && before?.role !== 'purpose')
      )
        into = 'name';
      if (into === 'with' && states.count && (states.unit ?? next?.role === 'word') && role === 'count')
        line.measures.push({
          relation: 'exactly',
          value: states.count,
          unit: null,
          of: request.slice(piece.start, piece.end).split(/\s/).at(-1) ?? null,
        });
      else if (at < from || (into === 'without' && !line.without.at(-1) && line.count !== null)) return;
      else if (
        role === 'count' &&
        line.count !== null &&
        line.unit !== null &&
        states.count &&
        /^(?:piece|sheet|bag|sachet)$/.test(states.unit ?? '')
      )
        line.packOf = states.count;
      else if (role === 'count' && (into !== 'purpose' || (line.count === null && next?.role !== 'word')))
        Object.assign(line, states.count === 1 && line.count !== null ? {} : states);
      else if (
        role === 'bare' &&
        isFree &&
        (into === 'name' || (into === 'purpose' && before?.text === 'to' && !next))
      )
        Object.assign(line, states);
      else addWord({ ...piece, text: request.slice(piece.start, piece.end).toLowerCase() });
    } else if (role === 'measure' || role === 'price') {
      if (
        role === 'measure' &&
        into === 'purpose' &&
        !states.measures?.some(({ relation }) => relation !== 'exactly')
      )
        return;
      Object.assign(line, states, { measures: [...line.measures, ...(states.measures ?? [])] });
      if (into === 'without' || into === 'nowhere') into = 'name';
    } else if (role === 'order' || (role === 'more' && LABELS.has(next?.text ?? ''))) {
      const [first, of] = (ORDERS.get(text) ?? 'most size').split(' ') as ['least' | 'most', string];
      line.order = { first, of: (of === 'size' && LABELS.get(next?.text ?? '')) || of };
    } else if (role === 'not' || role === 'non' || (role === 'or' && into === 'without')) {
      line.without.push('');
      into = 'without';
    } else if (role === 'notAfter' && hasName()) {
      line.without.push(...names.map((name) => name.map((word) => word.text).join(' ')));
      names = [[]];
    } else if (role === 'or' && into !== 'purpose' && hasName()) names.push([]);
    else if (role === 'with' && hasName() && into !== 'purpose' && !/^(?:from|by)$/.test(text)) into = 'with';
    else if (role === 'purpose') into = 'purpose';
    else if (role === 'greeting' || (['verb', 'spent', 'broken'].includes(role) && hasName()))
      into = 'nowhere';
    else if (role === 'article' && into === 'nowhere' && !hasName()) into = 'name';
    else if (role === 'ask' && !hasName() && into !== 'without') into = 'name';
    else if (role === 'soft' && into !== 'without') line.prefer.push(text);
    else if (role === 'remove' || role === 'more')
      line.change = role === 'more' ? (line.change ?? 'add') : 'remove';
    else if (role === 'each') saysEach = true;
    else if (role === 'people') line.prefer.push(`${(people = states.count ?? null)}seater`);
  });

  // "Sugar 5 kg x 2" and "a pair of scissors".
  if (line.unit === 'pair')
    [line.count, line.unit] = [
      (line.count ?? 1) * (names.flat().some((word) => isIn('pairs', word.text)) ? 1 : 2),
      null,
    ];
  const has = (...roles: string[]): boolean => run.some(({ role }) => roles.includes(role));
  const mood =
    has('ask', 'remove') && run[from - 1]?.role !== 'lack'
      ? 'asked'
      : has('lack', 'spent')
        ? 'lacking'
        : has('broken')
          ? 'broken'
          : has('verb')
            ? 'remark'
            : 'plain';
  if (
    line.count === null &&
    mood !== 'remark' &&
    run.slice(from).find(({ role }) => role === 'article' || role === 'word')?.role === 'article' &&
    line.unit
  )
    line.count = 1;
  line.without = line.without.filter(Boolean);
  line.sku = codeIn(names.flat(), request);
  const kept = run.slice(from).filter(({ role }) => !['filler', 'greeting', 'ask'].includes(role));
  const [start, end] = [(kept[0] ?? run[0])?.start ?? 0, (kept.at(-1) ?? run.at(-1))?.end ?? 0];
  const words = shareWords(
    names.filter((name) => name.length > 0).map((name) => name.map(({ text }) => text)),
  );
  return {
    line,
    start,
    end,
    names: words.map((name) => (extras.length > 0 ? [...name, 'with', ...extras] : name)),
    mood,
    saysEach,
    people,
    purpose,
  };
}

/** What may be a SKU, as it was typed. The catalog has the last word on that. */
function codeIn(words: Piece[], request: string): string | null {
  const typed = words.filter(({ text }) => text !== 'sku').map(({ start, end }) => request.slice(start, end));
  const whole = typed.join(' ');
  const code =
    typed.find((word) => word.length >= 5 && /\d/.test(word)) ??
    (typed.length <= 2 && /^[^a-z]+$|^\S*[\d_-]\S*$/.test(whole) ? whole : null);
  return code && code.length <= 200 ? code : null;
}

/** "Blue or black pens" are blue pens or black pens, and a "laptop from HP or Dell" is a laptop either way. */
function shareWords(names: string[][]): string[][] {
  const [first = [], last = []] = [names[0], names.at(-1)];
  return names.map((name) => {
    if (isIn('goods', name.at(-1))) return name;
    if (name.length < last.length) return [...name, ...last.slice(name.length)];
    return name.length < first.length ? [...first.slice(0, -name.length), ...name] : name;
  });
}
