// How a message is cut up, and how amounts are read from it. Both are plain code for every analyzer.
import { parseRupees } from '../basics/money';

export interface Piece {
  text: string;
  isLink: boolean;
}

const HOST = String.raw`(?<![\w@.-])(?:[a-z0-9-]{1,63}\.){1,5}`;
const LINK = new RegExp(
  String.raw`(?:\b[a-z]{2,12}://\S+|\bwww\.\S+|${HOST}[a-z]{2,12}/\S+|${HOST}(?:com|in|io|co|net|org|ly|example)\b(?![@.-]\w))(?<![.,;:!?)"'’”])`,
  'giu',
);
const SENTENCE_END = /(?<=[.!?।])(?<!\b(?:rs|mr|mrs|ms|dr|no|pvt|[ap]\.m|e\.g)\.)\s+|\n/iu;

const NUMBER = String.raw`\d(?:[\d,]*\d)?(?:\.\d+)?(?:\s?(?:k|lakhs?|lacs?|cr|crores?|thousand|hazaa?r)\b)?`;
export const AMOUNT = new RegExp(
  String.raw`(?:₹|\brs\.?|\binr)\s*(${NUMBER})(?:\s*/-)?|(?<![\d,.])(${NUMBER})\s*(?:/-|₹|(?:rupees?|rupa?ye|rupay|rs|inr)\b)`,
  'giu',
);

/** Sentences and links, in order. Only white space and bare punctuation are left out. */
export function splitMessage(message: string): Piece[] {
  const sentences = (text: string): Piece[] =>
    text.split(SENTENCE_END).map((sentence) => ({ text: sentence.trim(), isLink: false }));
  const pieces: Piece[] = [];
  let from = 0;
  for (const { 0: link, index } of message.matchAll(LINK)) {
    pieces.push(...sentences(message.slice(from, index)), { text: link, isLink: true });
    from = index + link.length;
  }
  return [...pieces, ...sentences(message.slice(from))].filter(({ text }) => substance(text));
}

/** What must survive splitting. */
export function substance(text: string): string {
  return text.replace(/[\s\p{P}]/gu, '');
}

/** The one amount that a text names, in paise. Null if it names none, several, or one that is not exact. */
export function statedAmount(text: string): number | null {
  const amounts = [...text.normalize('NFKC').matchAll(AMOUNT)].map(([, before, after]) =>
    parseRupees(before ?? after ?? ''),
  );
  return new Set(amounts).size === 1 ? (amounts[0] ?? null) : null;
}
