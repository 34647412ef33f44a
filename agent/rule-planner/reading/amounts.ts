// Decides what each number in a clause is: a price, a measure, a quantity or part of a name.
import { MAXIMUM_QUANTITY } from '../../../domain/fields';
import { stem } from '../../../domain/words';
import { DIMENSION_WORDS } from '../language/phrases';
import { unitOf } from '../language/units';
import type { Lexicon } from '../lexicon';
import type { PriceLimit, Relation, Want } from '../want';
import type { Token } from './tokens';

/** "Around" allows this much either way. */
export const AROUND_PERCENT = 10;
/** A bare number this large is more likely rupees than a count. */
const LIKELY_PRICE_FROM = 500;
const LIKELY_COUNT_UP_TO = 20;
const LAKH = 100_000;

const OPPOSITE = { min: 'max', max: 'min', equal: 'other', around: 'other', other: 'equal' } as const;
const STRICTLY_MORE = /^(?:(?:more|greater|higher|bigger|larger) than|over|above|>|se [zj]yada)$/;
const SKIPPED = /^(?:filler|article|with|purpose|praise)$/;

/** One number, and what the words around it say. */
interface Amount {
  milli: number;
  scale: number;
  /** The start of a range. */
  fromMilli?: number;
  relation?: Relation;
  unitName: string;
  labels: string[];
  isMoney: boolean;
  isBudget: boolean;
  scope?: PriceLimit['scope'];
  /** The tokens that were read. */
  taken: Token[];
}

export function readAmounts(tokens: Token[], want: Want, lexicon: Lexicon): void {
  tokens.forEach((token, at) => {
    if (token.role !== 'number' || joinName(tokens, at, lexicon)) return;
    const amount: Amount = {
      milli: token.milli ?? 0,
      scale: token.scale ?? 1,
      unitName: '',
      labels: [],
      isMoney: false,
      isBudget: false,
      taken: [token],
    };
    const start = lookBack(tokens, at, amount, lexicon);
    const end = lookAhead(tokens, readUnitAndRange(tokens, at, amount), amount, lexicon);
    const [before, after] = [tokens[start], tokens[end]];

    if (isMeasure(amount)) addMeasure(amount, want);
    else if (amount.isMoney || amount.scale >= 1_000 || amount.relation || amount.fromMilli !== undefined) {
      const countsNext =
        after?.role === 'word' && !amount.isMoney && amount.milli < 100_000 && amount.scale < 1_000;
      if (countsNext && lexicon.followsNumber(after.text))
        addMeasure({ ...amount, labels: [stem(take(after))] }, want);
      else if (countsNext && want.quantity === undefined && before?.role !== 'word')
        want.quantity = amount.milli / 1_000;
      else want.prices.push(...priceLimits(amount));
    } else {
      readBareNumber(tokens, at, amount, want, lexicon);
      return;
    }
    amount.taken.forEach(take);
  });
}

function take(token: Token): string {
  token.role = 'used';
  return token.text;
}

/** Makes "Ryzen 7" and "3 seater" single words. */
function joinName(tokens: Token[], at: number, lexicon: Lexicon): boolean {
  const [before, number, after] = [tokens[at - 1], tokens[at], tokens[at + 1]];
  if (!number || !/^[\d.]+$/.test(number.text) || after?.role === 'currency' || after?.role === 'container')
    return false;
  if (unitOf(after?.text) && (after?.text !== 'in' || after.isJoined)) return false;
  const join = (first: Token, second: Token): true => {
    Object.assign(second, { role: 'word', text: `${first.text} ${second.text}` });
    first.role = 'used';
    return true;
  };
  if (before?.role === 'word' && !lexicon.isLabel(before.text)) {
    const isRound = Number(number.text) >= 5_000 && Number(number.text) % 500 === 0;
    const isLabelled =
      after?.role === 'word' && (lexicon.isLabel(after.text) || lexicon.followsNumber(after.text));
    const mayBeModel = !isRound && !isLabelled && !/\d/.test(before.text) && lexicon.takesNumber(before.text);
    const isPlural = before.text.endsWith('s') && lexicon.isNoun(before.text);
    if (!isPlural && ((lexicon.hasPhrase(`${before.text} ${number.text}`) && !isLabelled) || mayBeModel))
      return join(before, number);
  }
  const isBounded = /^(?:min|max)$/.test(before?.role ?? '');
  const describesNext =
    after?.role === 'word' && !isBounded && !lexicon.isLabel(after.text) && lexicon.followsNumber(after.text);
  const isLast = tokens[at + 2]?.role !== 'word' && !tokens.slice(0, at).some(({ role }) => role === 'word');
  return describesNext && !(isLast && after.text.endsWith('s')) && !lexicon.isBrand(after.text)
    ? join(number, after)
    : false;
}

/** Reads "no more than Rs." and "RAM of at least". Returns the position of the first token that it left. */
function lookBack(tokens: Token[], position: number, amount: Amount, lexicon: Lexicon): number {
  let at = position - 1;
  for (let token = tokens[at]; token; token = tokens[(at -= 1)]) {
    const { role, text } = token;
    if (role === 'word' && lexicon.isLabel(text) && !amount.isMoney) amount.labels.push(labelOf(text));
    else if (role === 'min' || role === 'max' || role === 'around') amount.relation ??= role;
    else if (role === 'not' && (amount.relation || at === position - 1 || amount.isBudget))
      amount.relation = amount.isBudget && !amount.relation ? 'max' : OPPOSITE[amount.relation ?? 'equal'];
    else if (SKIPPED.test(role)) continue;
    else if (role !== 'between' && !readMoneyWord(token, amount)) break;
    amount.taken.push(token);
  }
  return at;
}

/** Reads "GB" in "16 GB", and "to 50k" in "40 to 50k". Returns the position after them. */
function readUnitAndRange(tokens: Token[], position: number, amount: Amount): number {
  let at = position + 1;
  const readUnit = (): void => {
    const token = tokens[at];
    const isInch =
      token?.text !== 'in' ||
      token.isJoined ||
      ((tokens[at + 1]?.role ?? 'word') === 'word' && !amount.isMoney && amount.milli < 100_000);
    if (!token || !unitOf(token.text) || !isInch || amount.scale >= 1_000) return;
    amount.unitName = token.text;
    amount.taken.push(token);
    at += 1;
  };
  readUnit();
  const link = tokens[at]?.role === 'currency' ? at + 1 : at;
  const last = tokens[link + 1]?.role === 'currency' ? link + 2 : link + 1;
  const { role, milli = 0, scale = 1 } = tokens[last] ?? {};
  if (role !== 'number' || !/^(?:-|to|and|se|aur)$/.test(tokens[link]?.text ?? '')) return at;

  const from = amount.scale === 1 && amount.milli * scale <= milli ? amount.milli * scale : amount.milli;
  const firstUnit = unitOf(amount.unitName);
  const secondUnit = unitOf(tokens[last + 1]?.text);
  if (firstUnit && secondUnit?.dimension !== firstUnit.dimension) return at;
  amount.isMoney ||= last > at + 1;
  amount.taken.push(...tokens.slice(at, last + 1));
  // In "80k to 1.2L" only the second number has the doubtful L.
  const factor = firstUnit && secondUnit ? firstUnit.factor / secondUnit.factor : 1;
  const isLakh = tokens[last + 1]?.text === 'l' && amount.scale >= 1_000;
  Object.assign(amount, {
    fromMilli: isLakh ? from / LAKH : from * factor,
    milli,
    scale,
    isMoney: amount.isMoney || isLakh,
  });
  at = last + 1;
  readUnit();
  return at;
}

/** Reads "RAM or more" and "rupaye se zyada nahi". Returns the position of the first token that it left. */
function lookAhead(tokens: Token[], position: number, amount: Amount, lexicon: Lexicon): number {
  const leadsToNumber = (from: number): boolean =>
    tokens.slice(from + 1).find(({ role }) => !/^(?:filler|currency|budget|price|min|max)$/.test(role))
      ?.role === 'number';
  const labelsBefore = amount.labels.length;
  let isBounded = false;
  let at = position;
  for (let token = tokens[at]; token; token = tokens[(at += 1)]) {
    const { role, text } = token;
    if (
      role === 'word' &&
      !amount.isMoney &&
      amount.scale < 1_000 &&
      (lexicon.isLabel(text) || (text === 'star' && !lexicon.followsNumber(text)))
    ) {
      if (labelsBefore > 0 && leadsToNumber(at)) break;
      amount.labels.unshift(labelOf(text));
    } else if (role === 'minAfter' || role === 'maxAfter')
      [amount.relation, isBounded] = [role === 'minAfter' ? 'min' : 'max', true];
    else if (role === 'min' || role === 'max' || role === 'around') {
      if (amount.relation || leadsToNumber(at)) break;
      amount.relation = role;
    } else if (role === 'notAfter' && (isBounded || amount.unitName))
      amount.relation = OPPOSITE[amount.relation ?? 'equal'];
    else if (role === 'per' && !amount.unitName) {
      amount.scope = 'each';
      if (tokens[at + 1]?.role !== 'number') amount.taken.push(...tokens.slice(at + 1, (at += 1) + 1));
    } else if (/^(?:of|ka|ki|ke|in|the|hi|is|wala|wali)$/.test(text)) continue;
    else if (
      role !== 'between' &&
      ((isMeasure(amount) && amount.unitName !== 'l') ||
        (/^(?:currency|budget|price)$/.test(role) && leadsToNumber(at)) ||
        !readMoneyWord(token, amount))
    )
      break;
    amount.taken.push(token);
  }
  return at;
}

function readMoneyWord({ role }: Token, amount: Amount): boolean {
  if (role === 'each' || role === 'total') amount.scope ??= role;
  else if (role === 'currency' || role === 'budget' || role === 'price') amount.isMoney = true;
  else return false;
  amount.isBudget ||= role === 'budget';
  return true;
}

function labelOf(word: string): string {
  return stem(DIMENSION_WORDS.get(word) ?? (word === 'star' ? 'rating' : word));
}

function isMeasure({ unitName, labels, isMoney, scale }: Amount): boolean {
  if (unitName === 'l') return !isMoney;
  return unitName !== '' || (labels.length > 0 && !isMoney && scale < 1_000);
}

function addMeasure(amount: Amount, want: Want): void {
  const { milli, fromMilli, relation, unitName, labels } = amount;
  const bounds: [Relation, number][] =
    fromMilli === undefined
      ? [[relation ?? 'equal', milli]]
      : [
          ['min', fromMilli],
          ['max', milli],
        ];
  const isExclusive = relation === 'min' && amount.taken.some(({ text }) => STRICTLY_MORE.test(text));
  const asPrices = unitName === 'l' && labels.length === 0 ? priceLimits(amount) : [];
  bounds.forEach(([bound, value], at) =>
    want.measures.push({
      relation: bound,
      value: value / 1_000,
      unitName,
      unit: unitOf(unitName),
      labels,
      isExclusive,
      orPrice: asPrices[at],
    }),
  );
}

function priceLimits({ milli, fromMilli, relation, unitName, scope, isBudget }: Amount): PriceLimit[] {
  const paise = (value: number): number => Math.floor(Math.round(value * (unitName === 'l' ? LAKH : 1)) / 10);
  const limit = (bound: 'min' | 'max', amount: number): PriceLimit => ({
    relation: bound,
    paise: amount,
    scope,
    isBudget,
  });
  if (fromMilli !== undefined) return [limit('min', paise(fromMilli)), limit('max', paise(milli))];
  if (relation === 'min' || relation === 'max' || isBudget)
    return [limit(relation === 'min' ? 'min' : 'max', paise(milli))];
  const ceiling = Math.floor((paise(milli) * (100 + (relation === 'around' ? AROUND_PERCENT : 0))) / 100);
  return [{ ...limit('max', ceiling), targetPaise: scope ? undefined : paise(milli) }];
}

/** A number with no unit, sign or bound. */
function readBareNumber(tokens: Token[], at: number, amount: Amount, want: Want, lexicon: Lexicon): void {
  const value = amount.milli / 1_000;
  const token = tokens[at];
  const isCount =
    tokens[at - 1]?.role === 'times' || /^(?:times|container)$/.test(tokens[at + 1]?.role ?? '');
  const next = tokens.slice(at + 1).find(({ role }) => role !== 'filler');
  const opens = !tokens.slice(0, at).some(({ role }) => role === 'word');
  if (!token) return;

  if (
    /^\d+$/.test(token.text) &&
    tokens[at - 1]?.text === 'of' &&
    tokens[at - 2]?.role === 'container' &&
    tokens[at + 1]?.role !== 'container'
  ) {
    // "Pack of 10" describes the product.
    token.role = 'word';
    return;
  }
  const follows = tokens[at - 1]?.text;
  const isLarge = value >= LIKELY_PRICE_FROM && (next?.role !== 'word' || !opens || value > MAXIMUM_QUANTITY);
  const isPrice = amount.scope ? next?.role !== 'word' && value > LIKELY_COUNT_UP_TO : isLarge;
  if (!isCount && (isPrice || (follows === 'for' && !next && value > LIKELY_COUNT_UP_TO))) {
    want.prices.push(...priceLimits(amount));
    amount.taken.forEach(take);
    return;
  }
  // "For 6 people" is a number of seats where things have seats, and otherwise only the purpose.
  const isPurpose =
    follows === 'for' && !opens && !(next?.role === 'word' && lexicon.knows(next.text)) && !isCount;
  if (isPurpose && lexicon.isLabel('seat'))
    want.measures.push({ relation: 'min', value, unitName: '', labels: ['seat'] });
  const isOnePair =
    token.text === 'pair' &&
    tokens.slice(at).some(({ role, text }) => role === 'word' && lexicon.isSoldAsPlural(text));
  if (token.text === 'pair' && want.quantity !== undefined) want.countsPacks = true;
  else if (!isPurpose && (want.quantity ?? 1) === 1) want.quantity = isOnePair ? 1 : value;
  if (!isPurpose) take(token);
}
