// Cuts a request into words, codes, numbers and marks, and gives each phrase of the grammar its role.
import { fold, wordsOf } from '../../../domain/merchants/words';
import { CONTAINERS, isIn, LABELS, mend, NAMES, ORDERS, type Role, ROLES, UNITS } from '../language';
import { readNumber } from '../language/numbers';

export interface Token {
  /** In lower case. A code or a set phrase may be several words. */
  text: string;
  /** A `stop` ends a sentence, and a `comma` a clause. */
  role: Role | 'word' | 'number' | 'order' | 'stop' | 'comma';
  start: number;
  end: number;
}

const LONGEST_PHRASE = 5;
const CHUNK =
  /\d+(?:,\d{2,3})*,\d{3}(?:\.\d+)?|\/-|\b\w&\w\b|[\p{L}\p{M}\d]+(?:(?:[-_/'’]|:\/\/|\.(?=\d))[\p{L}\p{M}\d]+)*|\n|\S/gu;
const PIECE = /\d+(?:,\d+)*(?:\.\d+)?|[\p{L}\p{M}'’]+|\S/gu;
const BULLET = /^[ \t]*(?:[-*•]|\d{1,2}[.)](?=\s)|\d{1,2}\))/gm;
const NUMBERED = /(?<=^|\s)\d{1,2}[.)](?=\s)/g;

export function tokenize(request: string): Token[] {
  const blank = (mark: string): string => '\n'.padEnd(mark.length);
  const isNumbered = /(?:^|\s)1[.)]\s[^]*\s2[.)]\s/.test(request) && !request.includes('\n');
  const text = request.replace(isNumbered ? NUMBERED : BULLET, blank);
  const tokens = [...text.matchAll(CHUNK)].flatMap(({ 0: chunk, index }) => {
    if (chunk === '/-' || chunk === '\n') return token(chunk, index);
    if (isWhole(chunk, text.slice(index + chunk.length)))
      return { ...token(chunk, index), text: wordsOf(chunk).join(' '), role: 'word' as const };
    return [...chunk.matchAll(PIECE)].map((piece) => token(piece[0], index + piece.index));
  });
  // The dot of "Rs. 500" and "No. 10" ends nothing.
  const isAbbreviation = (at: number): boolean =>
    (tokens[at]?.text === '-' && tokens[at - 1]?.text === 'non') ||
    (tokens[at]?.text === '.' && /^(?:rs|no|approx|qty|max|min|pls)$/.test(tokens[at - 1]?.text ?? ''));
  return joinPhrases(tokens.filter((_, at) => !isAbbreviation(at)));
}

function token(raw: string, start: number): Token {
  const text = fold(raw);
  const role = /^[\n.!?;]$/.test(text) ? 'stop' : /^[,:()[\]|=–—-]$/.test(text) ? 'comma' : undefined;
  const plain = /^\d/.test(text) ? 'number' : /\p{L}/u.test(text) ? 'word' : 'filler';
  // A capital inside a sentence marks a name, which is not ours to correct.
  const mended = plain === 'word' && (start === 0 || !/^\p{Lu}\p{Ll}/u.test(raw)) ? mend(text) : text;
  return { text: mended, role: role ?? plain, start, end: start + raw.length };
}

/** Whether a chunk is one name, as "CUP-50", "1080p" and "Parle-G" are, and "16GB", "x10" and "pens-10" are not. */
function isWhole(chunk: string, rest: string): boolean {
  const pieces = fold(chunk).match(PIECE) ?? [];
  const [first = '', ...others] = pieces.filter((piece) => piece !== '-');
  if (others.length === 0) return false;
  // "W/B", and the "24/6" of staples.
  if (/^(?!w\/o)[a-z]\/[a-z]$|^2[346]\/\d\d?$/i.test(chunk)) return true;
  const isCounting = (piece: string): boolean =>
    readNumber(['1', piece], 0)?.length === 2 ||
    readNumber([piece], 0) !== undefined ||
    [UNITS, CONTAINERS, LABELS].some((words) => words.has(piece));
  if (/^\d/.test(first)) {
    if (/^(?:[2-5]G|3M|\d+x\d+|\d+-\d+-[\d-]+)$/.test(chunk)) return true;
    return !others.every((piece) => isCounting(piece) || /^(?:x|\/|rs)$/.test(piece) || isIn('goods', piece));
  }
  if (!/\d/.test(chunk)) {
    const phrase = [first, ...others].join(' ');
    const isGrammar =
      first === 'non' || ROLES.has(phrase) || ORDERS.has(phrase) || isCounting(others[0] ?? '');
    return !chunk.includes('/') && !(isGrammar && (first === 'non' || !/^\p{Lu}/u.test(chunk.at(-1) ?? '')));
  }
  if (/^(?:x|[Rr][Ss]\.?|INR|inr|[Qq]ty-?|[Nn]o\.|under|max|min)\d/.test(chunk)) return false;
  return !(
    /^\p{L}\p{Ll}+[-x]\d+\p{Ll}*$/u.test(chunk) &&
    isIn('goods', first.replace(/x$/, '')) &&
    !/^\s*x/i.test(rest)
  );
}

/** The longest phrase wins, so "out of" is not "out", and "post it" is a name. */
function joinPhrases(tokens: Token[]): Token[] {
  const joined: Token[] = [];
  for (let at = 0; at < tokens.length;) {
    const run = tokens.slice(at, at + LONGEST_PHRASE);
    const textOf = (): string =>
      run
        .map(({ text }) => text)
        .filter((text, n) => n === 0 || text !== '-')
        .join(' ');
    const roleOf = (phrase: string): Token['role'] | undefined =>
      NAMES.has(phrase) ? 'word' : ORDERS.has(phrase) ? 'order' : ROLES.get(phrase);
    while (run.length > 1 && (!roleOf(textOf()) || run.at(-1)?.text === '-')) run.pop();
    const [first] = run as [Token];
    joined.push({
      ...first,
      text: textOf(),
      role: roleOf(textOf()) ?? first.role,
      end: run.at(-1)?.end ?? 0,
    });
    at += run.length;
  }
  return joined;
}
