import type { Vocabulary } from '../../domain/catalog';
import { parseRupees } from '../../domain/money';

/** One line of a request, as the rules read it. */
export interface Want {
  text: string;
  words: string[];
  quantity: number;
  maxUnitPricePaise?: number;
  brands: string[];
  minimums: { name: string; min: number }[];
  cheapest: boolean;
}

const FILLER = new Set(
  'a an and any at best buy cheaper cheapest each for get good i me need of one order please rupees some the to want we with'.split(
    ' ',
  ),
);
const CEILING =
  /\b(?:under|below|within|up ?to|less than|max(?:imum)?|budget)\s*(?:₹|rs\.?|inr)?\s*(\d[\d,]*(?:\.\d+)?)\s*(k\b|lakh)?/;
const MINIMUM = /\b(?:at least|min(?:imum)?)\s*(\d+(?:\.\d+)?)\s*([a-z]+)\s*([a-z]+)?/g;

export function tokenize(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}

/** Splits a list into lines. A part that only adds conditions belongs to the line before it. */
export function readRequest(request: string, vocabulary: Vocabulary): Want[] {
  const parts = request.replace(/^[^:,\d]{1,30}:/, '').split(/,(?!\d)|[;\n]|\band\b/i);
  const lines: string[] = [];
  for (const part of parts.map((text) => text.trim()).filter(Boolean)) {
    const isCondition = lines.length > 0 && readWant(part, vocabulary).words.length === 0;
    lines.push(isCondition ? `${lines.pop()}, ${part}` : part);
  }
  return lines.map((line) => readWant(line, vocabulary));
}

export function readWant(text: string, vocabulary: Vocabulary): Want {
  const want: Want = {
    text,
    words: [],
    quantity: 1,
    brands: [],
    minimums: [],
    cheapest: /\bcheape(r|st)\b/i.test(text),
  };
  const rest = text
    .toLowerCase()
    .replace(MINIMUM, (whole, value: string, ...names: unknown[]) => {
      const attribute = vocabulary.attributes.find(
        ({ name, type }) => type === 'number' && tokenize(name).every((part) => names.includes(part)),
      );
      if (attribute) want.minimums.push({ name: attribute.name, min: Number(value) });
      return attribute ? ' ' : whole;
    })
    .replace(CEILING, (_whole, amount: string, scale?: string) => {
      want.maxUnitPricePaise = (parseRupees(amount) ?? 0) * (scale === 'k' ? 1_000 : scale ? 100_000 : 1);
      return ' ';
    })
    .replace(/(?<!\S)(\d+)\s*x?\s/, (_whole, count: string) => {
      want.quantity = Number(count);
      return ' ';
    });
  const words = tokenize(rest);
  want.brands = vocabulary.brands.filter((brand) => tokenize(brand).every((word) => words.includes(word)));
  const brandWords = want.brands.flatMap(tokenize);
  want.words = words.filter((word) => !FILLER.has(word) && !brandWords.includes(word));
  return want;
}
