// clause = [subject ask] [count] name {or name} {figure | with name | not name} [purpose] [reason]
import { MAXIMUM_QUANTITY } from '../../../domain/basics/fields';
import { type WantedLine, wantedLineSchema } from '../../../domain/shopping/request';
import { CONTAINERS, isEnglish, isIn, LABELS, ORDERS } from '../language';
import { isGoods, isIdle, isPlural, isThing, type Run, startOfGoods, withoutReason } from './clauses';
import type { Piece } from './figures';

export interface Clause extends Omit<Run, 'pieces'> {
  line: WantedLine;
  start: number;
  end: number;
  /** The words of each alternative. */
  names: string[][];
  /** "We are out of tea" is `lacking`, "my mouse died" is `broken`, and "guests are coming" is a `remark`. */
  mood: 'asked' | 'plain' | 'lacking' | 'broken' | 'remark';
  roles: Piece['role'][];
  /** How many it is for. */
  people: number | null;
  /** The last word of the purpose or reason that it ends in. */
  purpose: string | null;
  /** Its name is that of a heading, as in "markers: 3 permanent". */
  isOfHeading?: boolean;
}

/** A second count in one of these says how large a pack is: "2 boxes of tea, 100 bags". */
export const CONTENTS = /^(?:piece|sheet|bag|sachet)$/;

export function readClause({ pieces, ...run }: Run, request: string): Clause {
  const kept = withoutReason(pieces);
  const clause = new ClauseReader(kept, request).read();
  const reason = kept === pieces ? null : pieces.findLast(({ role }) => role === 'word')?.text;
  return { ...run, ...clause, purpose: reason ?? clause.purpose };
}

class ClauseReader {
  private readonly line = wantedLineSchema.parse({ text: '-' });
  private readonly from: number;
  private names: Piece[][] = [[]];
  private readonly features: string[] = [];
  private people: number | null = null;
  private purpose: string | null = null;
  /** Where the next word goes. */
  private into: 'name' | 'features' | 'without' | 'purpose' | 'nowhere' = 'name';

  constructor(
    private readonly run: Piece[],
    private readonly request: string,
  ) {
    this.from = startOfGoods(run);
  }

  read(): Omit<Clause, 'joiner' | 'sentence'> {
    const { run, line, from, features } = this;
    run.forEach((piece, at) => {
      if (at === from) this.into = 'name';
      if (piece.role === 'word' || (piece.text === 'refill' && isGoods(run[at - 1])))
        this.takeWord(piece, at);
      else if (piece.role === 'bare' || piece.role === 'count') this.takeCount(piece, at);
      else if (piece.role === 'measure' || piece.role === 'price') this.takeLimit(piece, run[at + 1]);
      else this.takeGrammar(piece, run[at + 1]);
    });
    const mood = this.mood();
    const opening = run.slice(from).find(({ role }) => role === 'article' || role === 'word');
    if (line.unit && opening?.role === 'article') line.count ??= 1;
    if (line.unit === 'pair') {
      const isOneThing = this.names.flat().some(({ text }) => isIn('pairs', text));
      Object.assign(line, { count: (line.count ?? 1) * (isOneThing ? 1 : 2), unit: null });
    }
    // Of "Priya's reception keyboard is broken", only the keyboard is for sale.
    const isWhose = (word: Piece): boolean =>
      mood !== 'asked' &&
      mood !== 'plain' &&
      (/['’]s$/.test(this.typed(word)) || (mood !== 'lacking' && isIn('topics', word.text)));
    const names = this.names
      .map((name) => name.filter((word) => word === name.at(-1) || !isWhose(word)).map(({ text }) => text))
      .filter((name) => name.length > 0);
    const telling = run.slice(from).filter(({ role }) => !['filler', 'greeting', 'ask'].includes(role));
    return {
      line: { ...line, without: line.without.filter(Boolean), sku: this.code() },
      start: (telling[0] ?? run[0])?.start ?? 0,
      end: (telling.at(-1) ?? run.at(-1))?.end ?? 0,
      names: shareWords(names).map((name) => (features.length > 0 ? [...name, 'with', ...features] : name)),
      mood,
      roles: run.map(({ role }) => role),
      people: this.people,
      purpose: this.purpose,
    };
  }

  private get isNamed(): boolean {
    return this.names.some((name) => name.length > 0);
  }

  private typed({ start, end }: Piece): string {
    return this.request.slice(start, end);
  }

  private mood(): Clause['mood'] {
    const has = (...roles: string[]): boolean => this.run.some(({ role }) => roles.includes(role));
    if (has('ask', 'remove') && this.run[this.from - 1]?.role !== 'lack') return 'asked';
    if (has('lack', 'spent')) return 'lacking';
    return has('broken') ? 'broken' : has('verb') ? 'remark' : 'plain';
  }

  /** What may be a SKU, as it was typed. The catalog has the last word on that. */
  private code(): string | null {
    const typed = this.names.flat().flatMap((word) => (word.text === 'sku' ? [] : this.typed(word)));
    // "A4" is a size, unless it is said to be a SKU.
    if (this.names.flat().every(({ text }) => isIn('kinds', text))) return null;
    const isCode = typed.length <= 2 && /^[^a-z]+$|^\S*[\d_-]\S*$/.test(typed.join(' '));
    const code =
      typed.find((word) => word.length >= 5 && /\d/.test(word)) ?? (isCode ? typed.join(' ') : null);
    return code && code.length <= 200 ? code : null;
  }

  private place(word: Piece, at: number): void {
    const { line, into } = this;
    if (at < this.from || into === 'nowhere') return;
    // A plural ends a name, so in "pens badly" the last word is no part of it.
    const last = this.names.at(-1)?.at(-1);
    const trails =
      isPlural(last) && isGoods(last) && isIdle(word) && !isPlural(word) && !CONTAINERS.has(word.text);
    if (into === 'purpose') this.purpose = word.text;
    if (into === 'purpose' || (into === 'name' && trails)) line.prefer.push(word.text);
    else if (into === 'name') this.names.at(-1)?.push(word);
    else if (into === 'features') this.features.push(word.text);
    else line.without.push(`${line.without.pop() ?? ''} ${word.text}`.trim());
  }

  private takeWord(word: Piece, at: number): void {
    const { line, run } = this;
    const container = CONTAINERS.get(word.text);
    const isCounted = !this.isNamed && (line.count !== null || line.amount !== null);
    const isPackaging = isCounted || run[at + 1]?.text === 'of' || isIn('wrappers', word.text);
    if (container && this.into === 'name' && isPackaging) line.unit ??= container;
    else if (!line.order || LABELS.get(word.text) !== line.order.of) this.place(word, at);
    if (run[at - 1]?.role === 'non') this.into = 'name';
  }

  private takeCount(piece: Piece, at: number): void {
    const { line, run } = this;
    const { count = null, unit } = piece.states ?? {};
    const [before, next] = [run[at - 1], run[at + 1]];
    // "For the workshop 5 pens", and "approval for 5 pens".
    const beginsGoods =
      this.into === 'purpose' &&
      line.count === null &&
      this.names.flat().every(isIdle) &&
      run.slice(at + 1, at + 4).some(isGoods);
    if (beginsGoods && at >= this.from) this.names = [[]];
    if (this.into === 'nowhere' || beginsGoods) this.into = 'name';
    if ((this.into === 'purpose' || at < this.from) && run.slice(at + 1, at + 3).some(isPlural))
      this.people ??= count;
    // The 10 of "5 pens instead of 10".
    if (at < this.from || (this.into === 'without' && !line.without.at(-1) && line.count !== null)) return;

    if (piece.role === 'bare') {
      const isPlaced = this.into === 'name' || (this.into === 'purpose' && before?.text === 'to' && !next);
      if (isPlaced && line.count === null && this.counts(piece, before, next)) line.count = count;
      else this.place({ ...piece, text: this.typed(piece).toLowerCase() }, at);
    } else if (this.into === 'features' && count && unit) {
      const of = this.typed(piece).split(/\s/).at(-1) ?? null;
      line.measures.push({ relation: 'exactly', value: count, unit: null, of });
    } else if (line.count !== null && line.unit && CONTENTS.test(unit ?? '')) line.packOf = count;
    else if (
      this.into !== 'purpose'
        ? count !== 1 || line.count === null
        : line.count === null && next?.role !== 'word'
    )
      Object.assign(line, piece.states);
  }

  /** "12 notebooks" and "stapler 2" count. "Ryzen 7", "diary 2027" and "4K monitor" name. */
  private counts(number: Piece, before?: Piece, next?: Piece): boolean {
    if ((number.states?.count ?? 0) > MAXIMUM_QUANTITY || /^(?:0\d|4k$)/i.test(this.typed(number)))
      return false;
    if (!this.isNamed) return true;
    const isWhole =
      before?.role !== 'word' ||
      isThing(before) ||
      isIn('kinds', before.text) ||
      isEnglish(this.typed(before));
    return (
      isWhole && !isIn('models', before?.text) && next?.role !== 'word' && !/^20[2-4]\d$/.test(number.text)
    );
  }

  private takeLimit({ role, states: { measures = [], ...states } = {} }: Piece, next?: Piece): void {
    // The size in "a cable for the 27 inch monitor" is not the cable's. That of "20 litre wale" is.
    if (
      role === 'measure' &&
      this.into === 'purpose' &&
      !/^(?:wal[aei]|ones)$/.test(next?.text ?? '') &&
      measures.every(({ relation }) => relation === 'exactly')
    )
      return;
    Object.assign(this.line, states).measures.push(...measures);
    if (this.into === 'without' || this.into === 'nowhere') this.into = 'name';
  }

  private takeGrammar({ role, text, states }: Piece, next?: Piece): void {
    const { line, into, isNamed } = this;
    const label = LABELS.get(next?.text ?? '');
    if (role === 'order' || (role === 'more' && label)) {
      const [first, of] = (ORDERS.get(text) ?? 'most size').split(' ') as ['least' | 'most', string];
      line.order = { first, of: (of === 'size' && label) || of };
    } else if (role === 'not' || role === 'non' || (role === 'or' && into === 'without')) {
      line.without.push('');
      this.into = 'without';
    } else if (role === 'notAfter' && isNamed) {
      line.without.push(...this.names.map((name) => name.map((word) => word.text).join(' ')));
      this.names = [[]];
    } else if (role === 'people') {
      this.people = states?.count ?? null;
      line.prefer.push(`${this.people}seater`);
    } else if (role === 'or' && isNamed && into !== 'purpose') this.names.push([]);
    else if (role === 'with' && isNamed && into !== 'purpose' && text !== 'from') this.into = 'features';
    else if (role === 'purpose') this.into = 'purpose';
    else if (role === 'greeting' || (isNamed && ['verb', 'spent', 'broken'].includes(role)))
      this.into = 'nowhere';
    else if (role === 'article' && !isNamed && into === 'nowhere') this.into = 'name';
    // "Get Rohit a mouse".
    else if (
      role === 'article' &&
      into === 'name' &&
      next &&
      line.count === null &&
      !this.names.flat().some(isThing)
    )
      this.names = [[]];
    else if (role === 'ask' && into !== 'without')
      this.into = isNamed && !isIn('kinds', next?.text) ? 'purpose' : 'name';
    else if (role === 'soft' && into !== 'without') line.prefer.push(text);
    else if (role === 'remove') line.change = 'remove';
    else if (role === 'more') line.change ??= 'add';
    // A name begins after "the", unless a thing came before: "just noticed the hand wash".
    else if (/^(?:the|our|my|some|of)$/.test(text) && into === 'name' && this.names.flat().every(isIdle))
      this.names = [[]];
  }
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
