// figure = [label] [limit] [currency] number [to number] [unit | container] [label] [limit] [each | total]
import { MAXIMUM_PAISE } from '../../../domain/basics/money';
import type { Measure, WantedLine } from '../../../domain/shopping/request';
import { CONTAINERS, isIn, LABELS, UNITS } from '../language';
import { readNumber } from '../language/numbers';
import type { Token } from './tokens';

/** A token, or several that state one figure. A `bare` number may yet turn out to be part of a name. */
export interface Piece extends Omit<Token, 'role'> {
  role: Token['role'] | 'price' | 'measure' | 'count' | 'bare' | 'people';
  states?: Partial<WantedLine>;
}

const LONGEST_LEAD = 6;
const LONGEST_NUMBER = 10;
const AROUND = 1.1;
const LIMITS = ['max', 'min', 'above', 'around', 'between'];
const CUES = [...LIMITS, 'budget', 'price', 'currency', 'total', 'times', 'not'];
const LINKS = /^(?:is|of|be|it|to|should|must|should be|must be|a|:|-|=|hai)$/;

export function readFigures(tokens: Token[]): Piece[] {
  const pieces: Piece[] = [];
  for (let at = 0; at < tokens.length;) {
    const [token] = tokens.slice(at) as [Token];
    const figure = readFigure(tokens, at);
    const end = tokens[(figure?.next ?? at + 1) - 1]?.end ?? token.end;
    // With no number, "Max" is a model's name.
    const stray: Piece = {
      ...token,
      role:
        token.text === 'max' && pieces.at(-1)?.role === 'bare'
          ? 'word'
          : token.role === 'price'
            ? 'filler'
            : token.role,
    };
    pieces.push(figure ? { ...token, ...figure.piece, end } : stray);
    at = figure?.next ?? at + 1;
  }
  return pieces;
}

/** Walks along the tokens of one figure. */
class Cursor {
  constructor(
    private readonly tokens: Token[],
    public at: number,
  ) {}

  peek(ahead = 0): Token {
    return this.tokens[this.at + ahead] ?? { text: '', role: 'stop', start: -1, end: -1 };
  }

  take(...roles: string[]): string | undefined {
    return roles.includes(this.peek().role) ? this.tokens[this.at++]?.role : undefined;
  }

  takeFrom<T>(words: Map<string, T>): T | undefined {
    const skip = Number(this.peek().text === '-' && this.peek().end === this.peek(1).start);
    const found = words.get(this.peek(skip).text);
    if (found !== undefined) this.at += 1 + skip;
    return found;
  }

  takeNumber(): { value: number; scale: number } | undefined {
    const words = this.tokens.slice(this.at, this.at + LONGEST_NUMBER).map(({ text }) => text);
    const isFraction = /^[13] \/ [24]$/.test(words.slice(0, 3).join(' '));
    const number = isFraction
      ? { milli: (1_000 * Number(words[0])) / Number(words[2]), scale: 1, length: 3 }
      : words[0] === 'couple' || (words[0] === 'a' && UNITS.has(words[1] ?? ''))
        ? { milli: words[0] === 'a' ? 1_000 : 2_000, scale: 1, length: 1 }
        : readNumber(words, 0);
    // "Do" is two in "do pen", and a verb in "mangwa do" and "do we".
    const isVerb =
      words[0] === 'do' &&
      ((this.peek(1).role !== 'word' && !/^(?:same|nay[aei]|bad[aei]|chhot[aei])$/.test(words[1] ?? '')) ||
        /^(?:kar|karwa)$/.test(this.peek(-1).text) ||
        (this.peek(-1).role === 'ask' && /[aej]$/.test(this.peek(-1).text)));
    if (!number || (isVerb && words[1] !== 'do')) return undefined;
    this.at += number.length;
    if (words[0] === 'half' && this.peek().role === 'article') this.at += 1;
    return { value: number.milli / 1_000, scale: number.scale };
  }
}

type Figure = { piece: Pick<Piece, 'role' | 'states'> & { text?: string }; next: number } | undefined;

function readFigure(tokens: Token[], start: number): Figure {
  const cursor = new Cursor(tokens, start);
  const before = cursor.peek(-1);
  const done = (role: Piece['role'], states: Partial<WantedLine>): Figure => ({
    piece: { role, states },
    next: cursor.at,
  });

  if (CONTAINERS.has(cursor.peek().text) && cursor.peek(1).text === 'of') {
    cursor.at += 2;
    const size = cursor.takeNumber();
    if (!size || UNITS.has(cursor.peek().text) || LABELS.has(cursor.peek().text)) return undefined;
    if (CONTAINERS.get(cursor.peek().text)) cursor.at += 1;
    return done('count', { packOf: size.value });
  }

  const lead = cursor.takeFrom(LABELS);
  const cues: string[] = [];
  while (cursor.at - start < LONGEST_LEAD) {
    const cue = cursor.take(...CUES);
    if (cue) cues.push(cue);
    else if (cursor.at > start && LINKS.test(cursor.peek().text)) cursor.at += 1;
    else break;
  }
  const digits = cursor.peek();
  let number = cursor.takeNumber();
  if (!number) return undefined;
  const has = (...roles: string[]): boolean => roles.some((role) => cues.includes(role));
  if (has('not') && !has('above', 'max'))
    return tokens[start]?.text === 'no' && cursor.at === start + 2
      ? { piece: { role: 'word', text: digits.text }, next: cursor.at }
      : undefined;

  let low: number | undefined;
  const link = cursor.peek();
  const isTight = link.start === digits.end && link.end === cursor.peek(1).start;
  if (
    /^(?:to|or)$/.test(link.text) ||
    (link.text === 'and' && has('between')) ||
    (/^[-/]$/.test(link.text) && isTight)
  ) {
    const from = cursor.at++;
    if (cursor.take('currency')) cues.push('currency');
    const high = cursor.takeNumber();
    if (high)
      [low, number] = [
        number.value * (number.scale === 1 && number.value < high.value / high.scale ? high.scale : 1),
        high,
      ];
    else cursor.at = from;
  }
  let { value } = number;
  const measure = (
    relation: Measure['relation'],
    unit: string | null,
    of: string | null,
    stated = value,
  ): Measure => ({ relation, value: stated, unit, of });
  if (low !== undefined && link.text === '/') {
    if (cursor.peek().text === 'gb') cursor.at += 1;
    return done('measure', {
      measures: [measure('exactly', 'gb', 'ram', low), measure('exactly', 'gb', 'storage')],
    });
  }

  const takePlus = (): void =>
    void (
      cursor.peek().text === '+' &&
      cursor.peek().start === cursor.peek(-1).end &&
      cursor.take('and') &&
      cues.push('min')
    );
  takePlus();
  const isLakh = cursor.peek().text === 'l' && has('currency', 'budget', 'max', 'between', 'price');
  if (isLakh) [value, low] = [value * 100_000, low && low * 100_000];
  const isUnit = cursor.peek().text !== 'in' || cursor.peek().start === digits.end;
  const unit = isUnit && cursor.takeFrom(UNITS) && !isLakh ? cursor.peek(-1).text : null;
  takePlus();
  if (unit && cursor.peek().text === 'of' && LABELS.has(cursor.peek(1).text)) cursor.at += 1;
  // "2 SSD" counts them, and "512 SSD" measures one.
  const counts = (word = ''): boolean => !unit && isIn('goods', word) && value < 100;
  const label = lead ?? (counts(cursor.peek().text) || has('currency') ? undefined : cursor.takeFrom(LABELS));
  const container = unit || label || has('currency') ? undefined : cursor.takeFrom(CONTAINERS);
  for (let cue; (cue = cursor.take('currency', 'maxAfter', 'minAfter'));) cues.push(cue.replace('After', ''));
  if (!has(...LIMITS) && (value >= 100 || unit) && !['number', 'currency'].includes(cursor.peek(1).role))
    cues.push(cursor.take('max', 'min', 'budget') ?? '');
  const isNegated = has('not') || (has('min', 'max') && cursor.take('notAfter') !== undefined);
  const [isFloor, isCeiling] = isNegated
    ? [has('max'), has('min', 'above')]
    : [has('min', 'above'), has('max')];

  const next = cursor.peek();
  const isCounted =
    container !== undefined || (next.role === 'word' && (/s$/.test(next.text) || value < 100));
  const isPriced =
    /^(?:for|at)$/.test(before.text) && (next.role === 'each' || (value >= 100 && next.role !== 'word'));
  const looksLikeMoney =
    isCeiling ||
    isPriced ||
    (number.scale >= 1_000 && (cues.some(Boolean) || next.role !== 'word')) ||
    (value >= 100 && (has(...LIMITS, 'total') || next.role === 'total'));
  if (
    has('currency', 'budget', 'price') ||
    isLakh ||
    (!unit && !isCounted && looksLikeMoney && (!label || isIn('goods', lead)))
  ) {
    if (lead) return undefined;
    if (cursor.peek().text === 'in' && cursor.peek(1).role === 'total') cursor.at += 1;
    const scope = cursor.take('each', 'per', 'total');
    if (scope === 'per') cursor.at += 1;
    const paise = (rupees: number): number => Math.min(Math.round(rupees * 100), MAXIMUM_PAISE);
    const priceFor = scope && scope !== 'total' ? 'each' : scope || has('budget', 'total') ? 'line' : null;
    if (isFloor) return done('price', { minPaise: paise(value) });
    const maxPaise = paise(has('around') ? value * AROUND : value);
    return done('price', { maxPaise, priceFor, ...(low !== undefined && { minPaise: paise(low) }) });
  }
  if (lead && counts(lead)) return undefined;

  if (unit || label) {
    const isContents = /^(?:mass|volume)$/.test(UNITS.get(unit ?? '')?.dimension ?? '');
    if (unit && isContents && !label && !isFloor && !isCeiling)
      return done('measure', { amount: { value, unit } });
    const of = label ?? null;
    if (low !== undefined && link.text !== 'or')
      return done('measure', { measures: [measure('min', unit, of, low), measure('max', unit, of)] });
    const floor = has('above') && !isNegated ? 'above' : 'min';
    const relation = isFloor ? floor : isCeiling ? 'max' : cursor.take('notAfter') ? 'above' : 'exactly';
    return done('measure', { measures: [measure(relation, unit, of, low)] });
  }
  if (
    isIn('people', next.text) ||
    (next.role !== 'word' && isIn('people', cursor.peek(1).text) && !container)
  )
    return done('people', { count: value });
  if (container === 'count' || (container === 'pack' && cursor.peek(-2).text === '-'))
    return done('count', { packOf: value });
  if (container === 'pair') return done('count', { count: value, unit: 'pair' });
  const isTimes = cursor.peek().role === 'times' && cursor.take('times');
  const states: Partial<WantedLine> = { count: value, ...(container && { unit: container }) };
  // "2 boxes of 50" says how large each is.
  const from = cursor.at;
  if (container && cursor.peek().text === 'of' && cursor.at++) {
    const size = cursor.takeNumber();
    if (size && size.value > 1 && ![UNITS, LABELS].some((words) => words.has(cursor.peek().text)))
      states.packOf = size.value;
    else cursor.at = from;
    if (states.packOf) cursor.takeFrom(CONTAINERS);
  }
  const isBare =
    !container && !isTimes && !cues.some(Boolean) && digits.role === 'number' && number.scale !== 12;
  return done(isBare ? 'bare' : 'count', states);
}
