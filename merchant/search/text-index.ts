import { partsOf, stem, typos, wordsOf } from '../../domain/merchants/words';
import { Postings } from './postings';

/** BM25's saturation and length normalisation. Titles are short, so a repeated word says little. */
const K1 = 0.9;
const B = 0.4;
/** What a word counts for when it is not quite the one that was typed. */
const CORRECTED = 0.8;
/** A word weighs this much if the product is named or filed under it, and less if its description mentions it. */
const NAMING_WEIGHT = 0.3;
const MAXIMUM_QUERY_WORDS = 32;

const STOP_WORDS = new Set(['a', 'an', 'and', 'for', 'of', 'or', 'the', 'to', 'with']);

export interface Field {
  text: string;
  weight: number;
}

export interface TextMatches {
  slots: number[];
  /** By slot. About 1 for a product that has every word, whatever the catalog's size. */
  scores: Float32Array;
  /** By slot: how many of the words name it. */
  named: Uint8Array;
  corrections: { typed: string; read: string }[];
}

/** An inverted index, ranked by BM25. A document is known by its slot, which counts up from 0. */
export class TextIndex {
  private readonly byTerm = new Map<string, Postings>();
  /** Every spelling seen, which both saves stemming it again and is the dictionary for typos. */
  private readonly byWord = new Map<string, Postings>();
  private readonly spellings = new Map<string, string[]>();
  private readonly lengths: number[] = [];
  private totalLength = 0;

  add(fields: Field[]): void {
    const slot = this.lengths.length;
    let length = 0;
    for (const { text, weight } of fields) {
      for (const word of wordsOf(text)) {
        length += weight;
        this.post(word, slot, weight);
        const parts = /\d/.test(word) ? partsOf(word) : [];
        if (parts.length > 1) for (const part of parts) this.post(part, slot, weight);
      }
    }
    this.lengths.push(length);
    this.totalLength += length;
  }

  search(query: string, match: 'any' | 'all'): TextMatches {
    const corrections: TextMatches['corrections'] = [];
    const terms = this.readQuery(query, corrections);
    const count = this.lengths.length;
    const rarity = (postings?: Postings): number => Math.log(1 + count / (postings?.size ?? 1));
    const fullMarks = terms.reduce((sum, { postings }) => sum + rarity(postings), 0);
    const scores = new Float32Array(count);
    const hits = new Uint8Array(count);
    const named = new Uint8Array(count);
    const slots: number[] = [];
    const perLength = (K1 * B * count) / this.totalLength;

    for (const { postings, trust } of terms) {
      if (!postings) continue;
      const worth = (trust * rarity(postings) * (K1 + 1)) / fullMarks;
      for (let at = 0; at < postings.size; at += 1) {
        const slot = postings.slotAt(at);
        const weight = postings.weightAt(at);
        const damping = K1 * (1 - B) + perLength * (this.lengths[slot] ?? 0);
        if (hits[slot] === 0) slots.push(slot);
        hits[slot] = (hits[slot] ?? 0) + 1;
        if (weight >= NAMING_WEIGHT) named[slot] = (named[slot] ?? 0) + 1;
        scores[slot] = (scores[slot] ?? 0) + (worth * weight) / (weight + damping);
      }
    }
    const wanted = match === 'all' ? slots.filter((slot) => hits[slot] === terms.length) : slots;
    return { slots: wanted, scores, named, corrections };
  }

  private post(word: string, slot: number, weight: number): void {
    (this.byWord.get(word) ?? this.learn(word)).add(slot, weight);
  }

  private learn(word: string): Postings {
    const term = stem(word);
    const postings = this.byTerm.get(term) ?? new Postings();
    this.byTerm.set(term, postings);
    this.byWord.set(word, postings);
    if (!/\d/.test(word)) {
      const shelf = this.spellings.get(word.charAt(0)) ?? [];
      this.spellings.set(word.charAt(0), shelf);
      shelf.push(word);
    }
    return postings;
  }

  private find(word: string): Postings | undefined {
    return this.byTerm.get(stem(word));
  }

  private readQuery(
    query: string,
    corrections: TextMatches['corrections'],
  ): { postings?: Postings; trust: number }[] {
    const all = wordsOf(query).slice(0, MAXIMUM_QUERY_WORDS);
    const telling = all.filter((word) => !STOP_WORDS.has(word));
    const words = telling.length > 0 ? telling : all;
    const terms = new Map<string, { postings?: Postings; trust: number }>();
    for (let typed = words.shift(); typed !== undefined; typed = words.shift()) {
      let read = this.find(typed) ? [typed] : this.respell(typed);
      const next = words[0];
      if (next && this.isOneWord(typed, next)) {
        read = [typed + next];
        typed = `${typed} ${words.shift()}`;
      }
      if (read.join(' ') !== typed) corrections.push({ typed, read: read.join(' ') });
      const trust = read.join('') === typed.replace(' ', '') ? 1 : CORRECTED;
      for (const word of read) terms.set(stem(word), { postings: this.find(word), trust });
    }
    return [...terms.values()].slice(0, MAXIMUM_QUERY_WORDS);
  }

  /** Whether this catalog writes "note book" as "notebook". */
  private isOneWord(first: string, second: string): boolean {
    const joined = /\d/.test(first + second) || second.length < 3 ? undefined : this.find(first + second);
    if (!joined) return false;
    const withFirst = new Set(this.find(first)?.slots());
    const apart =
      this.find(second)
        ?.slots()
        .filter((slot) => withFirst.has(slot)) ?? [];
    return joined.size > apart.length;
  }

  /** The catalog's words for one that it lacks: a typo mended, a word finished, or two words parted. */
  private respell(typed: string): string[] {
    if (/\d/.test(typed)) return partsOf(typed);
    if (typed.length > 40) return [typed];
    for (let cut = 3; cut <= typed.length - 3; cut += 1) {
      const halves = [typed.slice(0, cut), typed.slice(cut)];
      if (halves.every((half) => this.find(half)) && !this.nearest(typed, 1)) return halves;
    }
    return [this.nearest(typed, 3) ?? typed];
  }

  /** The first letter is trusted, unless it changed places with the second. The commoner word wins a tie. */
  private nearest(typed: string, maximumCost: number): string | undefined {
    let best = { word: undefined as string | undefined, cost: maximumCost, uses: 0 };
    for (const letter of new Set(typed.slice(0, 2))) {
      for (const word of this.spellings.get(letter) ?? []) {
        const cost = Math.min(
          typos(typed, word),
          word.endsWith('s') ? typos(typed, word.slice(0, -1)) : Infinity,
          typed.length >= 3 && word.startsWith(typed) ? 3 : Infinity,
        );
        if (cost > best.cost) continue;
        const uses = this.byWord.get(word)?.size ?? 0;
        if (cost < best.cost || uses > best.uses) best = { word, cost, uses };
      }
    }
    return best.word;
  }
}
