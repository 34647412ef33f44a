// figure = [label] {cue} number [(to | or) number] [unit] [label | container] {cue}
// Its parts say what it is: a price, a measure, a number of people or a count.
import { MAXIMUM_QUANTITY } from '../../../domain/basics/fields';
import { MAXIMUM_PAISE } from '../../../domain/basics/money';
import type { Measure, WantedLine } from '../../../domain/shopping/request';
import { CONTAINERS, isIn, LABELS, UNITS } from '../language';
import { Cursor } from './cursor';
import type { Token } from './tokens';

/** A token, or several that state one figure. A `bare` number may yet turn out to be part of a name. */
export interface Piece extends Omit<Token, 'role'> {
  role: Token['role'] | 'measure' | 'count' | 'bare' | 'people';
  states?: Partial<WantedLine>;
}

interface Figure {
  /** Its first token, and the first of its number. */
  start: number;
  digits: Token;
  value: number;
  /** The multiplier that it names, such as 1,000 for "60k". */
  scale: number;
  /** The 40 of "40 to 50", and the word between them. */
  low?: number;
  link?: string;
  /** The roles of the words around it. */
  cues: string[];
  /** A label before the number, as in "RAM 16 GB". */
  lead?: string;
  label?: string;
  unit?: string;
  container?: string;
}

type Reading = Pick<Piece, 'role' | 'states'> | undefined;

const LONGEST_LEAD = 6;
const AROUND = 1.1;
/** A smaller number is a count unless something marks it as money. */
const LEAST_BARE_PRICE = 100;
const LIMITS = ['max', 'min', 'above', 'around', 'between'];
const MONEY = ['currency', 'budget', 'price'];
const LINKS = /^(?:is|of|be|it|to|should|must|should be|must be|a|:|-|=|hai)$/;

const has = ({ cues }: Figure, ...roles: string[]): boolean => roles.some((role) => cues.includes(role));
const isFloor = (figure: Figure): boolean =>
  has(figure, 'not') ? has(figure, 'max') : has(figure, 'min', 'above');
const isCeiling = (figure: Figure): boolean =>
  has(figure, 'not') ? has(figure, 'min', 'above') : has(figure, 'max');

export function readFigures(tokens: Token[]): Piece[] {
  const pieces: Piece[] = [];
  for (let at = 0; at < tokens.length;) {
    const cursor = new Cursor(tokens, at);
    const token = cursor.peek();
    const reading = readFigure(cursor);
    if (reading) {
      const last = cursor.peek(-1);
      pieces.push({
        ...token,
        ...reading,
        end: last.end,
        ...(reading.role === 'word' && { text: last.text }),
      });
    } else if (namesModel(token, pieces.at(-1), tokens[at + 1])) pieces.push({ ...token, role: 'word' });
    else pieces.push(token.role === 'price' ? { ...token, role: 'filler' } : token);
    at = reading ? cursor.at : at + 1;
  }
  return pieces;
}

/** "Spark 7 Max" and "Breeze 14 Plus", but not "pens 10 plus 2 erasers". */
function namesModel({ text }: Token, before?: Piece, next?: Token): boolean {
  return (
    /^(?:max|plus)$/.test(text) &&
    before?.role === 'bare' &&
    next?.role !== 'number' &&
    next?.role !== 'article'
  );
}

function readFigure(cursor: Cursor): Reading {
  if (CONTAINERS.has(cursor.peek().text) && cursor.peek(1).text === 'of') {
    cursor.at += 1;
    const packOf = takePackSize(cursor);
    return packOf ? { role: 'count', states: { packOf } } : undefined;
  }
  // The 10 of "No. 10" is part of a name.
  if (
    cursor.peek().text === 'no' &&
    cursor.peek(1).role === 'number' &&
    cursor.take('not') &&
    cursor.take('number')
  )
    return { role: 'word' };
  const figure = takeOpening(cursor);
  if (!figure) return undefined;
  takeClosing(cursor, figure);
  if (isMoney(figure, cursor)) return figure.lead ? undefined : asPrice(figure, cursor);
  if (figure.lead && counts(figure, figure.lead)) return undefined;
  return figure.unit || figure.label || figure.link === '/'
    ? asMeasure(figure, cursor)
    : asCount(figure, cursor);
}

function takePackSize(cursor: Cursor): number | undefined {
  const from = cursor.at;
  const size = cursor.peek().text === 'of' && cursor.take('filler') ? cursor.takeNumber()?.value : undefined;
  if (size && size > 1 && ![UNITS, LABELS].some((words) => words.has(cursor.peek().text))) {
    cursor.takeFrom(CONTAINERS);
    return size;
  }
  cursor.at = from;
  return undefined;
}

function takeOpening(cursor: Cursor): Figure | undefined {
  const start = cursor.at;
  const lead = cursor.takeFrom(LABELS);
  const cues: string[] = [];
  while (cursor.at - start < LONGEST_LEAD) {
    const cue = cursor.take(...LIMITS, ...MONEY, 'total', 'times', 'not');
    if (cue) cues.push(cue);
    else if (cursor.at > start && LINKS.test(cursor.peek().text)) cursor.at += 1;
    else break;
  }
  const [digits, number] = [cursor.peek(), cursor.takeNumber()];
  const figure = number && { ...number, start, digits, cues, lead };
  if (!figure || (has(figure, 'not') && !has(figure, 'above', 'max'))) return undefined;

  const { text: link, start: linkStart, end: linkEnd } = cursor.peek();
  const isTight = /^[-/]$/.test(link) && linkStart === digits.end && linkEnd === cursor.peek(1).start;
  if (!isTight && link !== 'to' && link !== 'or' && !(link === 'and' && has(figure, 'between')))
    return figure;
  const from = cursor.at++;
  const [sign, high] = [cursor.take('currency'), cursor.takeNumber()];
  if (!high) cursor.at = from;
  if (!high) return figure;
  // "40 to 50k" says its thousands once.
  const low = figure.value * (figure.scale === 1 && figure.value < high.value / high.scale ? high.scale : 1);
  return { ...figure, ...high, low, link, cues: sign ? [...cues, sign] : cues };
}

/** "2 SSD" counts them, and "512 SSD" measures one. */
function counts({ unit, value }: Figure, word: string): boolean {
  return !unit && isIn('goods', word) && value < LEAST_BARE_PRICE;
}

function takeClosing(cursor: Cursor, figure: Figure): void {
  const { cues } = figure;
  if (cursor.takePlus()) cues.push('min');
  if (cursor.peek().text === 'l' && has(figure, ...MONEY, 'max', 'between') && cursor.take('word')) {
    Object.assign(figure, { value: figure.value * 100_000, low: figure.low && figure.low * 100_000 });
    cues.push('currency');
  } else if (
    (cursor.peek().text !== 'in' || cursor.peek().start === figure.digits.end) &&
    cursor.takeFrom(UNITS)
  )
    figure.unit = cursor.peek(-1).text;
  if (cursor.takePlus()) cues.push('min');
  if (figure.unit && cursor.peek().text === 'of' && LABELS.has(cursor.peek(1).text)) cursor.at += 1;

  const isPriced = has(figure, 'currency');
  figure.label =
    figure.lead ?? (isPriced || counts(figure, cursor.peek().text) ? undefined : cursor.takeFrom(LABELS));
  if (!figure.unit && !figure.label && !isPriced) figure.container = cursor.takeFrom(CONTAINERS);

  // A word before another number belongs to that one: "five ₹500 cards", "16 GB max 50k".
  const isLast = !['number', 'currency'].includes(cursor.peek(1).role);
  const isLarge = figure.value >= LEAST_BARE_PRICE;
  const signs = isLast || (isLarge && cursor.peek().text !== '₹') ? ['currency'] : [];
  for (let cue; (cue = cursor.take(...signs, 'maxAfter', 'minAfter'));) cues.push(cue.replace('After', ''));
  if (
    !has(figure, ...LIMITS) &&
    (isLarge || figure.unit) &&
    !['number', 'currency'].includes(cursor.peek(1).role)
  )
    cues.push(...[cursor.take('max', 'min', 'budget') ?? []].flat());
  if (has(figure, 'min', 'max') && cursor.take('notAfter')) cues.push('not');
}

function isMoney(figure: Figure, cursor: Cursor): boolean {
  const { value, scale, cues, unit, label, lead, container } = figure;
  const next = cursor.peek();
  if (has(figure, ...MONEY)) return true;
  const isCounted =
    container || (next.role === 'word' && (next.text.endsWith('s') || value < LEAST_BARE_PRICE));
  if (unit || isCounted || (label && !isIn('goods', lead))) return false;
  if (isCeiling(figure) || (scale >= 1_000 && (cues.length > 0 || next.role !== 'word'))) return true;

  const earlier = cursor.before(figure.start, 5);
  if (/^(?:for|at)$/.test(earlier.at(-1)?.text ?? '') && next.role !== 'word')
    return next.role === 'each' || value >= LEAST_BARE_PRICE;
  // "Cups, about 500" counts them. "A mouse, about 500" and "2 chairs, about 900" are prices.
  const isUncounted =
    earlier.findLast(({ role }) => role === 'word')?.text.endsWith('s') &&
    earlier.every(({ role }) => role !== 'number');
  if (isUncounted && has(figure, 'around', 'min') && value <= 1_000) return false;
  return value >= LEAST_BARE_PRICE && (has(figure, ...LIMITS, 'total') || next.role === 'total');
}

function asPrice(figure: Figure, cursor: Cursor): Reading {
  const { value, low } = figure;
  if (cursor.peek().text === 'in' && cursor.peek(1).role === 'total') cursor.at += 1;
  const scope = cursor.take('each', 'per', 'total');
  if (scope === 'per') cursor.at += 1;
  const paise = (rupees: number): number => Math.min(Math.round(rupees * 100), MAXIMUM_PAISE);
  if (isFloor(figure)) return { role: 'price', states: { minPaise: paise(value) } };
  const priceFor =
    scope && scope !== 'total' ? 'each' : scope || has(figure, 'budget', 'total') ? 'line' : null;
  const maxPaise = paise(has(figure, 'around') ? value * AROUND : value);
  return {
    role: 'price',
    states: { maxPaise, priceFor, ...(low !== undefined && { minPaise: paise(low) }) },
  };
}

function asMeasure(figure: Figure, cursor: Cursor): Reading {
  const { value, low, link, unit = null, label = null } = figure;
  const measure = (relation: Measure['relation'], stated: number): Measure => ({
    relation,
    value: stated,
    unit,
    of: label,
  });
  const stating = (...measures: Measure[]): Reading => ({ role: 'measure', states: { measures } });
  // A phone's "8/256".
  if (low !== undefined && link === '/')
    return stating(
      { ...measure('exactly', low), unit: 'gb', of: 'ram' },
      { ...measure('exactly', value), unit: 'gb', of: 'storage' },
    );
  const isContents = /^(?:mass|volume)$/.test(UNITS.get(unit ?? '')?.dimension ?? '');
  if (unit && isContents && !label && !isFloor(figure) && !isCeiling(figure))
    return { role: 'measure', states: { amount: { value, unit } } };
  if (low !== undefined && link !== 'or') return stating(measure('min', low), measure('max', value));
  if (isCeiling(figure)) return stating(measure('max', value));
  if (isFloor(figure)) return stating(measure(has(figure, 'above') ? 'above' : 'min', value));
  return stating(measure(cursor.take('notAfter') ? 'above' : 'exactly', low ?? value));
}

function asCount({ value, scale, container, cues, digits, start }: Figure, cursor: Cursor): Reading {
  const next = cursor.peek();
  const who = Number(['soft', 'filler', 'more'].includes(next.role));
  if (!container && isIn('people', cursor.peek(who).text) && !isIn('goods', cursor.peek(who + 1).text))
    return { role: 'people', states: { count: value } };
  if (container === 'count' || (container === 'pack' && cursor.peek(-2).text === '-'))
    return { role: 'count', states: { packOf: value } };
  const isPlain = !container && cues.length === 0;
  // In "gift card 500 x 4", the count is the 4.
  const isName = value > MAXIMUM_QUANTITY || cursor.before(start, 1)[0]?.role === 'word';
  if (isPlain && isName && next.role === 'times' && cursor.peek(1).role === 'number') return { role: 'word' };
  const isBare = !cursor.take('times') && isPlain && digits.role === 'number' && scale !== 12;
  const packOf = container && takePackSize(cursor);
  const states = { count: value, ...(container && { unit: container }), ...(packOf && { packOf }) };
  return { role: isBare ? 'bare' : 'count', states };
}
