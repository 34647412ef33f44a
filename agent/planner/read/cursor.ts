import { UNITS } from '../language';
import { readNumber } from '../language/numbers';
import type { Token } from './tokens';

const LONGEST_NUMBER = 10;
const NOTHING: Token = { text: '', role: 'stop', start: -1, end: -1 };

/** Walks along the tokens of one figure. Each `take` moves on only if it finds what it looks for. */
export class Cursor {
  constructor(
    private readonly tokens: Token[],
    public at: number,
  ) {}

  peek(ahead = 0): Token {
    return this.tokens[this.at + ahead] ?? NOTHING;
  }

  before(end: number, count: number): Token[] {
    return this.tokens.slice(Math.max(end - count, 0), end);
  }

  take(...roles: string[]): string | undefined {
    return roles.includes(this.peek().role) ? this.tokens[this.at++]?.role : undefined;
  }

  /** Also across the hyphen of "24-inch". */
  takeFrom<T>(words: Map<string, T>): T | undefined {
    const skip = Number(this.peek().text === '-' && this.peek().end === this.peek(1).start);
    const found = words.get(this.peek(skip).text);
    if (found !== undefined) this.at += 1 + skip;
    return found;
  }

  /** The sign of "16GB+", and not that of "tea + sugar". */
  takePlus(): boolean {
    return this.peek().text === '+' && this.peek().start === this.peek(-1).end && !!this.take('and');
  }

  takeNumber(): { value: number; scale: number } | undefined {
    const words = this.tokens.slice(this.at, this.at + LONGEST_NUMBER).map(({ text }) => text);
    const [first, second = '', third] = words;
    const plain = (value: number, length: number): ReturnType<typeof readNumber> => ({
      milli: value * 1_000,
      scale: 1,
      length,
    });
    let number = readNumber(words, 0);
    if (/^[13] \/ [24]$/.test(`${first} ${second} ${third}`))
      number = plain(Number(first) / Number(third), 3);
    else if (first === 'couple') number = plain(2, 1);
    else if (first === 'a' && /^(?:mass|volume)$/.test(UNITS.get(second)?.dimension ?? ''))
      number = plain(1, 1);
    if (!number || (first === 'do' && this.isVerb())) return undefined;
    this.at += number.length;
    if (first === 'half') this.take('article');
    return { value: number.milli / 1_000, scale: number.scale };
  }

  /** "Do" is two in "do pen" and "do naye pen", and a verb in "mangwa do" and "do we". */
  private isVerb(): boolean {
    const [before, next] = [this.peek(-1), this.peek(1)];
    if (
      /^(?:kar|karwa)$/.test(before.text) ||
      (before.role === 'ask' && /(?:[^h]a|ej|de)$/.test(before.text))
    )
      return true;
    return next.role !== 'word' && !/^(?:do|same|nay[aei]|bad[aei]|chhot[aei])$/.test(next.text);
  }
}
