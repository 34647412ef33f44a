// Gathers a request's clauses into lines: one for each thing to buy.
import { wordsOf } from '../../../domain/merchants/words';
import { isAmountToBuy } from '../demands';
import { COLOURS, ROLES } from '../language/phrases';
import type { Lexicon } from '../lexicon';
import { combine, type PriceLimit, type Want } from '../want';
import { type Clause, readClauses } from './clauses';
import { is } from './token';

export interface Reading {
  lines: Want[];
  /** A limit on the whole of a list. */
  totalPaise?: number;
}

export function readRequest(request: string, lexicon: Lexicon): Reading {
  const clauses = readClauses(withoutHeading(request, lexicon), lexicon);
  const lines: Want[] = [];
  const unknown: Want[] = [];
  for (const clause of clauses) {
    const { want, joiner } = clause;
    const line = lines.at(-1);
    if (isUnknown(want, lexicon) && !(line && describesLast(clause))) {
      unknown.push({ ...want });
      if (!lendsConditions(clause, line)) continue;
      want.required = [];
    }
    if (line && continuesExclusion(clause, line, lexicon))
      want.excluded.push(...(want.required.shift() ?? []));
    if (!line || startsLine(clause, line, lexicon)) lines.push(want);
    else lines.splice(-1, 1, { ...combine(line, want), text: line.text + joiner + want.text });
  }
  // Conditions that stand beside only unknown words were meant for those, and must not buy just anything.
  if (unknown.length > 0 && lines.every(({ required }) => required.length === 0)) return { lines: unknown };

  const totals = lines.length > 1 ? totalsOf(clauses.map(({ want }) => want)) : [];
  for (const line of lines) line.prices = line.prices.filter((price) => !totals.includes(price));
  const totalPaise = totals.length > 0 ? Math.min(...totals.map(({ paise }) => paise)) : undefined;
  return { lines: [...lines, ...unknown], totalPaise };
}

/** In a list, a ceiling is for all of it if it comes first, or comes last and is not plainly the last line's. */
function totalsOf(wants: Want[]): PriceLimit[] {
  const namesThing = ({ required }: Want): boolean => required.length > 0;
  const [first, last] = [wants.findIndex(namesThing), wants.findLastIndex(namesThing)];
  const isOnly = wants.filter(({ prices }) => prices.length > 0).length === 1;
  return wants.flatMap(({ prices }, at) =>
    prices.filter(({ relation, scope, isBudget }) => {
      const isCalledTotal = scope === 'total' || isBudget === true;
      if (relation !== 'max' || scope === 'each') return false;
      return (
        at < first || (at > last && (isOnly || isCalledTotal)) || (at === last && isOnly && isCalledTotal)
      );
    }),
  );
}

/** Drops "restock:" and "office supplies:", but not "pens: 10" or "budget: 50k". */
function withoutHeading(request: string, lexicon: Lexicon): string {
  const [heading = '', name = ''] = /^([^:,\d\n]{1,80}):/.exec(request) ?? [];
  const words = wordsOf(name);
  const last = words.at(-1) ?? '';
  const role = ROLES.get(last);
  const isGrammar = role !== undefined && role !== 'filler' && role !== 'with';
  const endsInName = !role && (lexicon.isLabel(last) || (lexicon.isInTitles(last) && !words.includes('for')));
  const hasThing = words.some((word) => lexicon.isNoun(word) && lexicon.isInTitles(word));
  return isGrammar || endsInName || hasThing ? request : request.slice(heading.length);
}

function isUnknown({ required }: Want, lexicon: Lexicon): boolean {
  return (
    required.length > 0 && required.flat().every((phrase) => !lexicon.knows(phrase) && !COLOURS.has(phrase))
  );
}

/** Conditions among words that mean nothing to us may still be meant for the thing beside them, so they are kept. */
function lendsConditions({ want, joiner }: Clause, line: Want | undefined): boolean {
  if (want.quantity !== undefined) return false;
  const hasSpecification = want.measures.some(
    ({ labels, unit, relation }) =>
      labels.length > 0 ||
      relation !== 'equal' ||
      !/^(?:mass|volume|length)$/.test(unit?.dimension ?? 'mass'),
  );
  const hasSparePrice = want.prices.length > 0 && !line?.prices.length && !/and|aur/i.test(joiner);
  return want.excluded.length > 0 || hasSpecification || hasSparePrice;
}

/** "No HP and Dell". */
function continuesExclusion({ want, tokens, joiner }: Clause, line: Want, lexicon: Lexicon): boolean {
  const last = wordsOf(line.text).at(-1) ?? '';
  if (!line.excluded.includes(last) || !lexicon.isBrand(last)) return false;
  const isWelcomed =
    want.quantity !== undefined || /\b(?:only|prefer|want|chahiye|fine|ok|okay)\b/i.test(want.text);
  const [brands = [], ...rest] = want.required;
  const isListed = rest.length === 0 || (/and|aur|&/i.test(joiner) && brands[0] === tokens[0]?.text);
  return !isWelcomed && isListed && brands.every((phrase) => lexicon.isBrand(phrase));
}

/** "With a stand", "must be silver", "Dell only". */
function describesLast({ want, tokens }: Clause): boolean {
  if (want.quantity !== undefined) return false;
  const opening = tokens.find((token) => !is(token, 'filler'));
  return is(opening, 'with') || (!want.noun && (is(opening, 'purpose') || tokens.at(-1)?.text === 'only'));
}

/** "Pens, markers" is two lines, and "laptop, RTX 4050" is one. */
function startsLine(clause: Clause, line: Want, lexicon: Lexicon): boolean {
  const { required, quantity, noun } = clause.want;
  const [phrases, earlier] = [required.flat(), line.required.flat()];
  if (phrases.length === 0 || earlier.length === 0 || describesLast(clause)) return false;
  if (quantity !== undefined && (line.quantity !== undefined || line.noun)) return true;
  const hasAmount = (want: Want): boolean => want.measures.some((measure) => isAmountToBuy(measure, want));
  if (hasAmount(clause.want) && hasAmount(line)) return true;
  if (phrases.every((phrase) => COLOURS.has(phrase))) return false;
  // "I need a laptop. The laptop must be light" is one thing; "blue pen, black pen" is two.
  if (noun && line.noun)
    return noun.join() !== line.noun.join() || (phrases.length > 1 && earlier.length > 1);

  const isValue = (phrase: string): boolean =>
    /\d/.test(phrase) || (lexicon.isValue(phrase) && !lexicon.isBrand(phrase));
  if (!noun && phrases.every(isValue)) return false;
  return !phrases.some((phrase) => earlier.some((other) => lexicon.goTogether(phrase, other)));
}
