// Reads one number together with the words around it.
import { stem } from '../../../domain/merchants/words';
import { DIMENSION_WORDS } from '../language/phrases';
import { unitOf } from '../language/units';
import type { Lexicon } from '../lexicon';
import type { PriceLimit, Relation } from '../want';
import { is, type Token } from './token';

export const LAKH = 100_000;
/** In "14 in" the word is a unit. In "500 in total" it is not. */
const MOST_INCHES_MILLI = 100_000;

const OPPOSITE = { min: 'max', max: 'min', equal: 'other', around: 'other', other: 'equal' } as const;
const LINKS_RANGE = /^(?:-|to|and|se|aur|or|ya)$/;
const CONNECTIVE = /^(?:of|ka|ki|ke|in|the|hi|is|wala|wali)$/;

export class Amount {
  /** The value in thousandths, and where a range starts. */
  milli: number;
  fromMilli?: number;
  /** Whether the two numbers are a choice, as in "43 or 55 inch", and not a range. */
  isChoice = false;
  scale: number;
  relation?: Relation;
  unitName = '';
  readonly labels: string[] = [];
  scope?: PriceLimit['scope'];
  isMoney = false;
  isBudget = false;
  /** The tokens that were read, and the first that was not on either side. */
  readonly tokensRead: Token[];
  readonly before?: Token;
  readonly after?: Token;

  constructor(
    private readonly tokens: Token[],
    position: number,
    private readonly lexicon: Lexicon,
  ) {
    this.tokensRead = tokens.slice(position, position + 1);
    this.milli = tokens[position]?.milli ?? 0;
    this.scale = tokens[position]?.scale ?? 1;
    this.before = tokens[this.lookBack(position)];
    this.after = tokens[this.lookAhead(this.readRange(this.readUnit(position + 1)))];
  }

  /** "1.5L" counts as one until something says that it is money. */
  get isMeasure(): boolean {
    if (this.unitName === 'l') return !this.isMoney;
    return this.unitName !== '' || (this.labels.length > 0 && !this.isLarge && !this.isMoney);
  }

  /** Whether it is written in thousands or lakhs, as only money is. */
  get isLarge(): boolean {
    return this.scale >= 1_000;
  }

  /** Reads "no more than Rs." and "RAM of at least". Each reader returns the first position that it left. */
  private lookBack(position: number): number {
    let at = position - 1;
    for (let token = this.tokens[at]; token; token = this.tokens[(at -= 1)]) {
      const { role, text } = token;
      if (is(token, 'filler', 'article', 'with', 'purpose', 'praise')) continue;
      // In "biggest battery under 15000" the label is spoken for.
      if (role === 'word' && is(this.tokens[at - 1], 'most', 'least', 'best')) break;
      if (role === 'word' && this.lexicon.isLabel(text) && !this.isMoney) this.labels.push(labelOf(text));
      else if (role === 'min' || role === 'max' || role === 'around') this.relation ??= role;
      else if (role === 'not' && (this.relation || at === position - 1)) this.negate();
      else if (role !== 'between' && !this.readMoneyWord(token)) break;
      this.tokensRead.push(token);
    }
    return at;
  }

  private readUnit(at: number): number {
    const [token, next] = this.tokens.slice(at, at + 2);
    if (token?.text === '+' && unitOf(next?.text) && next?.text !== 'in') {
      this.relation = 'min';
      this.tokensRead.push(token);
      return this.readUnit(at + 1);
    }
    if (!token || !unitOf(token.text) || this.isLarge) return at;
    const mayBeInches = !this.isMoney && this.milli < MOST_INCHES_MILLI && (!next || is(next, 'word'));
    if (token.text === 'in' && !token.isJoined && !mayBeInches) return at;
    this.unitName = token.text;
    this.tokensRead.push(token);
    return at + 1;
  }

  /** Reads "to 50k" in "40 to 50k", where the first number borrows the scale or unit of the second. */
  private readRange(at: number): number {
    const pastCurrency = (from: number): number => (is(this.tokens[from], 'currency') ? from + 1 : from);
    const link = pastCurrency(at);
    const last = pastCurrency(link + 1);
    const { role, milli = 0, scale = 1 } = this.tokens[last] ?? {};
    const [firstUnit, secondUnit] = [unitOf(this.unitName), unitOf(this.tokens[last + 1]?.text)];
    if (role !== 'number' || !LINKS_RANGE.test(this.tokens[link]?.text ?? '')) return at;
    if (firstUnit && firstUnit.dimension !== secondUnit?.dimension) return at;

    const from = this.scale === 1 && this.milli * scale <= milli ? this.milli * scale : this.milli;
    const endsInLakh = this.isLarge && this.tokens[last + 1]?.text === 'l';
    const factor = firstUnit && secondUnit ? firstUnit.factor / secondUnit.factor : 1;
    this.fromMilli = endsInLakh ? from / LAKH : from * factor;
    this.isChoice = is(this.tokens[link], 'or');
    this.isMoney ||= endsInLakh || last > at + 1;
    [this.milli, this.scale] = [milli, scale];
    this.tokensRead.push(...this.tokens.slice(at, last + 1));
    return this.readUnit(last + 1);
  }

  /** Reads "RAM or more" and "rupaye se zyada nahi". */
  private lookAhead(position: number): number {
    let at = position;
    for (let token = this.tokens[at]; token; token = this.tokens[(at += 1)]) {
      const { role, text } = token;
      if (CONNECTIVE.test(text)) continue;
      if (this.isLabelAt(at)) {
        // In "RAM 16GB SSD 512GB" each label is for the number after it.
        if (this.labels.length > 0 && this.leadsToNumber(at)) break;
        this.labels.unshift(labelOf(text));
      } else if (role === 'minAfter' || role === 'maxAfter')
        this.relation = role === 'minAfter' ? 'min' : 'max';
      else if (role === 'min' || role === 'max' || role === 'around') {
        if (this.relation || this.leadsToNumber(at)) break;
        this.relation = role;
      } else if (role === 'notAfter' && (this.unitName || is(this.tokensRead.at(-1), 'minAfter', 'maxAfter')))
        this.negate();
      else if (role === 'per' && !this.unitName) {
        this.scope = 'each';
        if (!is(this.tokens[at + 1], 'number'))
          this.tokensRead.push(...this.tokens.slice(at + 1, (at += 1) + 1));
      } else if (role !== 'between' && !(this.mayOwnMoneyWord(at) && this.readMoneyWord(token))) break;
      this.tokensRead.push(token);
    }
    return at;
  }

  private isLabelAt(at: number): boolean {
    const [{ role, text } = { role: 'used', text: '' }, next] = this.tokens.slice(at, at + 2);
    if (role !== 'word' || this.isMoney || this.isLarge) return false;
    // "2 memory cards" counts them.
    if (!this.unitName && next?.role === 'word' && this.lexicon.isNoun(next.text) && next.text.endsWith('s'))
      return false;
    return this.lexicon.isLabel(text) || (text === 'star' && !this.lexicon.followsNumber(text));
  }

  private mayOwnMoneyWord(at: number): boolean {
    if (this.isMeasure && this.unitName !== 'l') return false;
    return !(is(this.tokens[at], 'currency', 'budget', 'price') && this.leadsToNumber(at));
  }

  private leadsToNumber(at: number): boolean {
    const later = this.tokens.slice(at + 1);
    return is(
      later.find((token) => !is(token, 'filler', 'currency', 'budget', 'price', 'min', 'max')),
      'number',
    );
  }

  private readMoneyWord({ role }: Token): boolean {
    if (role === 'each' || role === 'total') this.scope ??= role;
    else if (role === 'currency' || role === 'budget' || role === 'price') this.isMoney = true;
    else return false;
    this.isBudget ||= role === 'budget';
    return true;
  }

  private negate(): void {
    this.relation = OPPOSITE[this.relation ?? 'equal'];
  }
}

export function labelOf(word: string): string {
  return stem(DIMENSION_WORDS.get(word) ?? word);
}
