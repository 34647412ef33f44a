// Cuts a request into clauses, and gathers the clauses into lines: one for each thing to buy.
import { wordsOf } from '../../../domain/words';
import { NUMBER_WORDS } from '../language/numbers';
import { COLOURS, ROLES } from '../language/phrases';
import type { Lexicon } from '../lexicon';
import { combine, emptyWant, type Want } from '../want';
import { readAmounts } from './amounts';
import { type Token, tokenize } from './tokens';
import { readWords } from './words';

const BREAK = new RegExp(
  [
    String.raw`(?<!\d),|,(?!\d{2,3}(?:,\d{2,3})*(?![\d]))|[;\n!?•]`,
    String.raw`(?<!\b(?:rs|no|min|max|approx|qty|re))\.(?=\s|$)`,
    String.raw`\s(?:&|\+|plus)\s(?=\D|\d+\s+\p{L}{3})`,
    String.raw`\b(?<!(?:anything|any|all)\s)(?:but|lekin|magar)\b`,
    String.raw`\b(?:aur|and(?!\s+(?:a half|(?:above|below|up|over|under)\b(?!\s*[\d₹r]))))\b`,
  ].join('|'),
  'giu',
);
const BULLET = /^\s*(?:[-*]|\d{1,2}[.)])\s+/gm;

export interface Reading {
  lines: Want[];
  /** A limit on the whole of a list. */
  totalPaise?: number;
}

export interface Clause {
  want: Want;
  tokens: Token[];
  /** What stood between it and the clause before. */
  joiner: string;
}

export function readRequest(request: string, lexicon: Lexicon): Reading {
  const lines: Want[] = [];
  const limits: { line: number; want: Want; isAlone: boolean }[] = [];
  const unknown: Want[] = [];
  for (const clause of readClauses(withoutHeading(request, lexicon), lexicon)) {
    const { want, joiner } = clause;
    const line = lines.at(-1);
    if (isUnknown(want, lexicon) && !(line && describesLast(clause))) {
      unknown.push({ ...want });
      if (!lendsConditions(clause, line)) continue;
      Object.assign(want, { required: [], noun: undefined, quantity: undefined });
    }
    if (line && continuesExclusion(want, line, lexicon))
      want.excluded.push(...want.required.splice(0).flat());
    if (line && !startsLine(clause, line, lexicon))
      lines[lines.length - 1] = { ...combine(line, want), text: line.text + joiner + want.text };
    else lines.push(want);
    if (want.prices.length > 0)
      limits.push({ line: lines.length - 1, want, isAlone: want.required.length === 0 });
  }
  // Conditions that follow only unknown words were meant for those, and must not buy just anything.
  if (unknown.length > 0 && lines.every(({ required }) => required.length === 0)) return { lines: unknown };
  if (lines.length < 2) return { lines: [...lines, ...unknown] };

  // In a list, a limit that stands alone at either end, or is called the total, is for all of it.
  const forAll = limits.flatMap(({ line, want, isAlone }) =>
    want.prices.filter(({ relation, scope, isBudget }) => {
      const isLast = line === lines.length - 1 && limits.length === 1;
      const isFirst = line === 0 && isAlone && lines[0]?.text.startsWith(want.text) === true;
      return (
        relation === 'max' &&
        scope !== 'each' &&
        (isFirst ||
          (isAlone && line === lines.length - 1 && (isLast || isBudget || scope)) ||
          (isLast && (scope ?? isBudget)))
      );
    }),
  );
  for (const line of lines) line.prices = line.prices.filter((price) => !forAll.includes(price));
  return {
    lines: [...lines, ...unknown],
    totalPaise: forAll.length > 0 ? Math.min(...forAll.map(({ paise }) => paise)) : undefined,
  };
}

export function readClauses(request: string, lexicon: Lexicon): Clause[] {
  const text = request.replace(BULLET, '');
  const clauses: Clause[] = [];
  let [start, previousEnd] = [0, 0];
  const close = (end: number): void => {
    const words = text.slice(start, end).trim();
    const tokens = tokenize(words, lexicon);
    if (tokens.length === 0) return;
    const want = emptyWant(words);
    const original = tokens.map((token) => ({ ...token }));
    readAmounts(tokens, want, lexicon);
    readScope(tokens, want, clauses);
    readWords(
      tokens,
      want,
      lexicon,
      clauses.every((clause) => clause.want.required.length === 0),
    );
    const from = text.indexOf(words, start);
    clauses.push({ want, tokens: original, joiner: text.slice(previousEnd, from).replace(/\s+/g, ' ') });
    previousEnd = from + words.length;
  };
  for (const { 0: mark, index } of text.matchAll(BREAK)) {
    const [before, after] = [text.slice(start, index), text.slice(index + mark.length)];
    if (mark === ',' && listsChoices(before, after, lexicon)) continue;
    if (
      /^(?:and|aur)$/i.test(mark) &&
      (joinsNumbers(before, after) || sharesNegation(before, after, lexicon))
    )
      continue;
    close(index);
    start = index + mark.length;
  }
  close(text.length);
  return clauses;
}

/** "Between 40 and 50k", "40 aur 50 ke beech", "two hundred and fifty". */
function joinsNumbers(before: string, after: string): boolean {
  if (/\bbetween\b(?!.*\band\b)/i.test(before)) return true;
  if (/\d\s*\S*\s*$/.test(before) && /^\s*\d[^,;]{0,20}\bke b(?:ee|i)ch/i.test(after)) return true;
  return /\bhundred\s*$/i.test(before) && NUMBER_WORDS.includes(wordsOf(after)[0] ?? '');
}

/** "HP aur Dell nahi chahiye". */
function sharesNegation(before: string, after: string, lexicon: Lexicon): boolean {
  const [brand = '', ...rest] = wordsOf(after.split(/[,;.]/)[0] ?? '');
  const isNegated = rest.slice(0, 3).some((word) => ROLES.get(word) === 'notAfter');
  return isNegated && lexicon.isBrand(brand) && lexicon.isBrand(wordsOf(before).at(-1) ?? '');
}

/** "HP, Dell or Acer". */
function listsChoices(before: string, after: string, lexicon: Lexicon): boolean {
  const next = /^\s*(?:([\w-]+)(?:,\s*[\w-]+){0,8},?\s+)?(?:or|nor|ya)\b/i.exec(after);
  return (
    next !== null &&
    [wordsOf(before).at(-1), next[1]].every((word) => word === undefined || lexicon.isValue(word))
  );
}

/** An "each" or "in total" that stands apart from its amount belongs to the nearest one. */
function readScope(tokens: Token[], want: Want, earlier: Clause[]): void {
  const scope = tokens.map(({ role }) => role).find((role) => role === 'each' || role === 'total');
  const limitsOf = ({ prices, measures }: Want): Want['prices'] => [
    ...prices,
    ...measures.flatMap(({ orPrice }) => orPrice ?? []),
  ];
  const nearest = [...earlier.map((clause) => clause.want), want]
    .map(limitsOf)
    .findLast((prices) => prices.length > 0);
  for (const price of nearest ?? []) price.scope ??= scope;
}

/** Drops "restock:" and "office supplies:", but not "pens: 10" or "budget: 50k". */
function withoutHeading(request: string, lexicon: Lexicon): string {
  const [heading = '', name = ''] = /^([^:,\d\n]{1,80}):/.exec(request) ?? [];
  const words = wordsOf(name);
  const last = words.at(-1) ?? '';
  const role = ROLES.get(last);
  const saysSomething = role
    ? role !== 'filler' && role !== 'with'
    : lexicon.isLabel(last) || (lexicon.isInTitles(last) && !words.includes('for'));
  return saysSomething || words.some((word) => lexicon.isNoun(word) && lexicon.isInTitles(word))
    ? request
    : request.slice(heading.length);
}

const isUnknown = ({ required }: Want, lexicon: Lexicon): boolean =>
  required.length > 0 && required.flat().every((phrase) => !lexicon.knows(phrase) && !COLOURS.has(phrase));

/** Conditions among words that mean nothing to us may still be meant for the thing beside them, so they are kept. */
function lendsConditions({ want, joiner }: Clause, line: Want | undefined): boolean {
  if (want.quantity !== undefined) return false;
  if (
    want.excluded.length > 0 ||
    want.measures.some(({ labels, unit }) => labels.length > 0 || unit?.dimension === 'data')
  )
    return true;
  return want.prices.length > 0 && !line?.prices.length && !/and|aur/i.test(joiner);
}

/** "Not HP, Dell or Acer". */
function continuesExclusion(want: Want, line: Want, lexicon: Lexicon): boolean {
  const last = wordsOf(line.text).at(-1) ?? '';
  const isBare =
    want.required.length === 1 &&
    want.quantity === undefined &&
    !/\b(?:only|prefer|want|chahiye|fine|ok|okay)\b/i.test(want.text);
  return (
    isBare &&
    line.excluded.includes(last) &&
    lexicon.isBrand(last) &&
    want.required.flat().every((phrase) => lexicon.isBrand(phrase))
  );
}

/** "With a stand", "must be silver", "Dell only". */
function describesLast({ want, tokens }: Clause): boolean {
  const opening = tokens.find(({ role }) => role !== 'filler');
  return (
    want.quantity === undefined &&
    (opening?.role === 'with' ||
      (!want.noun && (opening?.role === 'purpose' || tokens.at(-1)?.text === 'only')))
  );
}

function startsLine(clause: Clause, line: Want, lexicon: Lexicon): boolean {
  const { want } = clause;
  const [phrases, earlier] = [want.required.flat(), line.required.flat()];
  if (phrases.length === 0 || earlier.length === 0) return false;

  if (describesLast(clause)) return false;
  if (want.quantity !== undefined && line.quantity !== undefined) return true;

  if (phrases.every((phrase) => COLOURS.has(phrase))) return false;
  // "I need a laptop. The laptop must be light" is one thing; "blue pen, black pen" is two.
  if (want.noun && line.noun)
    return !(
      want.noun.join() === line.noun.join() &&
      (phrases.length === 1 || earlier.length === 1) &&
      want.quantity === undefined
    );
  if (want.quantity !== undefined && line.noun) return true;
  const together = phrases.some((phrase) => earlier.some((other) => lexicon.goTogether(phrase, other)));
  const isDetail =
    !want.noun &&
    phrases.every((phrase) => /\d/.test(phrase) || (lexicon.isValue(phrase) && !lexicon.isBrand(phrase)));
  return !together && !isDetail;
}
