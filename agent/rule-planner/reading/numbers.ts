// Decides what each number in a clause is: part of a name, a measure, a price or a quantity.
import { MAXIMUM_QUANTITY } from '../../../domain/basics/fields';
import { stem } from '../../../domain/merchants/words';
import { COLOURS } from '../language/phrases';
import { unitOf } from '../language/units';
import type { Lexicon } from '../lexicon';
import { AROUND_PERCENT, type Measure, type PriceLimit, type Want } from '../want';
import { Amount, LAKH } from './amount';
import { joinNumberToName } from './names';
import { is, type Token, use } from './token';

/** With nothing else to go by, small numbers count things and large ones are rupees. */
const LIKELY_COUNT_UP_TO = 20;
const LIKELY_PRICE_FROM = 500;
const STRICTLY_MORE = /^(?:(?:more|greater|higher|bigger|larger) than|over|above|>|se [zj]yada)$/;

export function readNumbers(tokens: Token[], want: Want, lexicon: Lexicon): void {
  tokens.forEach((token, at) => {
    if (token.role !== 'number') return;
    claimContainer(tokens, at, lexicon);
    if (joinNumberToName(tokens, at, lexicon)) return;
    const amount = new Amount(tokens, at, lexicon);
    const isBounded = amount.relation !== undefined || amount.fromMilli !== undefined;
    if (amount.isMeasure) {
      want.measures.push(...measuresOf(amount));
      use(...unknownLabels(amount, tokens.slice(0, at), tokens, lexicon));
    } else if (amount.isMoney || amount.isLarge || (!isBounded && isBarePrice(tokens, at, amount)))
      want.prices.push(...pricesOf(amount));
    else if (isBounded) readBoundedNumber(amount, want, lexicon);
    else return readCount(tokens, at, want, lexicon);
    // A label beside a price, as in "SSD under 8k", is still to be read as a word.
    use(
      ...amount.tokensRead.filter(
        ({ role, text }) => amount.isMeasure || role !== 'word' || !lexicon.isLabel(text),
      ),
    );
  });
}

/** "With 3 jars" is part of the thing, and does not count it. */
function claimContainer(tokens: Token[], at: number, lexicon: Lexicon): void {
  const next = tokens[at + 1];
  const lead = tokens.slice(0, at).findLast((token) => !is(token, 'min', 'max'));
  if (next?.role === 'container' && lead?.text === 'with' && lexicon.followsNumber(next.text))
    next.role = 'word';
}

/** In "that supports at least 120 kg" and "with 40 hours playback", a word that the catalog lacks only says what is measured. */
function unknownLabels(amount: Amount, earlier: Token[], tokens: Token[], lexicon: Lexicon): Token[] {
  const { before, after, relation, unitName } = amount;
  const isThing = ({ role, text }: Token): boolean => role === 'word' && lexicon.knows(text);
  if (!unitName || !earlier.some(isThing)) return [];
  const endsPhrase = after && !is(tokens[tokens.indexOf(after) + 1], 'word');
  const isDetail = relation !== undefined || earlier.some((token) => is(token, 'with'));
  return [relation && before, isDetail && endsPhrase && after]
    .flatMap((token) => token || [])
    .filter(
      ({ role, text }) => role === 'word' && !lexicon.knows(text) && !COLOURS.has(text) && !/\d/.test(text),
    );
}

function measuresOf(amount: Amount): Measure[] {
  const { milli, fromMilli, relation = 'equal', unitName, labels, tokensRead } = amount;
  const isExclusive = relation === 'min' && tokensRead.some(({ text }) => STRICTLY_MORE.test(text));
  const mayBeRupees = unitName === '' && relation === 'max' && milli / 1_000 >= LIKELY_PRICE_FROM;
  const asPrices = mayBeRupees || (unitName === 'l' && labels.length === 0) ? pricesOf(amount) : [];
  const shared = { unitName, unit: unitOf(unitName), labels, isExclusive };
  if (fromMilli === undefined) return [{ ...shared, relation, value: milli / 1_000, orPrice: asPrices[0] }];
  if (amount.isChoice) return [{ ...shared, relation, value: fromMilli / 1_000, orValue: milli / 1_000 }];
  return [
    { ...shared, relation: 'min', value: fromMilli / 1_000, orPrice: asPrices[0] },
    { ...shared, relation: 'max', value: milli / 1_000, orPrice: asPrices[1] },
  ];
}

/** A price with no bound is a ceiling too, and also the amount to come close to. */
function pricesOf({ milli, fromMilli, relation, unitName, scope, isBudget }: Amount): PriceLimit[] {
  const toPaise = (value: number): number =>
    Math.floor(Math.round(value * (unitName === 'l' ? LAKH : 1)) / 10);
  const ceiling: PriceLimit = { relation: 'max', paise: toPaise(milli), scope, isBudget };
  if (fromMilli !== undefined) return [{ ...ceiling, relation: 'min', paise: toPaise(fromMilli) }, ceiling];
  if (relation === 'min') return [{ ...ceiling, relation }];
  if (relation === 'max' || isBudget) return [ceiling];
  const paise = Math.floor((ceiling.paise * (100 + (relation === 'around' ? AROUND_PERCENT : 0))) / 100);
  return [{ ...ceiling, paise, targetPaise: scope ? undefined : ceiling.paise }];
}

/** "At least 4 ports", "about 10 pens" and "under 300" differ only in the word that comes next. */
function readBoundedNumber(amount: Amount, want: Want, lexicon: Lexicon): void {
  const { before, after, milli } = amount;
  const counted = after?.role === 'word' && milli < 100_000 ? after : undefined;
  if (counted && lexicon.followsNumber(counted.text)) {
    amount.labels.push(stem(counted.text));
    want.measures.push(...measuresOf(amount));
    use(counted);
  } else if (counted && want.quantity === undefined && !is(before, 'word')) want.quantity = milli / 1_000;
  else if (amount.relation === 'min' && milli < 5_000 && milli % 1_000 !== 0)
    // Nothing but a rating is "4.4+".
    want.measures.push({ relation: 'min', value: milli / 1_000, unitName: '', labels: [stem('rating')] });
  else want.prices.push(...pricesOf(amount));
}

function isBarePrice(tokens: Token[], at: number, { milli, scope }: Amount): boolean {
  if (is(tokens[at - 1], 'times') || is(tokens[at + 1], 'times', 'container') || isPackSize(tokens, at))
    return false;
  const value = milli / 1_000;
  const next = tokens.slice(at + 1).find((token) => !is(token, 'filler'));
  if (scope || (tokens[at - 1]?.text === 'for' && !next))
    return !is(next, 'word') && value > LIKELY_COUNT_UP_TO;
  const leadsThing = is(next, 'word') && opensClause(tokens, at) && value <= MAXIMUM_QUANTITY;
  return value >= LIKELY_PRICE_FROM && !leadsThing;
}

function readCount(tokens: Token[], at: number, want: Want, lexicon: Lexicon): void {
  const [token, ...later] = tokens.slice(at);
  if (!token) return;
  const value = (token.milli ?? 0) / 1_000;
  const next = later.find((other) => !is(other, 'filler'));
  const countsGoods = is(next, 'times', 'container') || (next?.role === 'word' && lexicon.knows(next.text));

  if (isPackSize(tokens, at)) token.role = 'word';
  else if (tokens[at - 1]?.text === 'for' && !opensClause(tokens, at) && !countsGoods) {
    // "For 6 people" is a number of seats where things have seats, and otherwise only the purpose.
    if (lexicon.counts('seat'))
      want.measures.push({ relation: 'min', value, unitName: '', labels: ['seat'] });
  } else {
    const isOneThing =
      token.text === 'pair' &&
      later.some(({ role, text }) => role === 'word' && lexicon.isSoldAsPlural(text));
    if ((want.quantity ?? 1) === 1) want.quantity = isOneThing ? 1 : value;
    use(token);
  }
}

/** "Pack of 10" describes the product. */
function isPackSize(tokens: Token[], at: number): boolean {
  const isOfPack = is(tokens[at - 2], 'container') && tokens[at - 1]?.text === 'of';
  return isOfPack && /^\d+$/.test(tokens[at]?.text ?? '') && !is(tokens[at + 1], 'container');
}

function opensClause(tokens: Token[], at: number): boolean {
  return !tokens.slice(0, at).some((token) => is(token, 'word'));
}
