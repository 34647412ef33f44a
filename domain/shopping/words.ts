// What the organization's people call things: everyday words from a file, beneath its own entries.
import { z } from 'zod';
import { text } from '../basics/fields';
import { stem, wordsOf } from '../merchants/words';
import everyday from './everyday-words.json';

export const MAXIMUM_WORDS = 5_000;

export const phrase = text(64).refine((said) => wordsOf(said).length > 0, 'must have a word in it');

const wordSchema = z.object({
  phrase: z.string(),
  means: z
    .string()
    .nullable()
    .describe('What to look for instead, with commas between choices. Null turns an everyday word off.'),
  product: z
    .object({ merchantId: z.string(), sku: z.string() })
    .nullable()
    .describe('What a person picked for the phrase. `means` is then its title.'),
});
export type Word = z.infer<typeof wordSchema>;

export const wordChangeSchema = z.strictObject({ means: text(200).nullable() });

export const WORD_SOURCE_NAMES = {
  everyday: 'Everyday words',
  edited: 'An owner',
  picked: "A person's pick",
};

export const listedWordSchema = wordSchema
  .extend({ source: z.enum(['everyday', 'edited', 'picked']) })
  .meta({ id: 'Word' });
export type ListedWord = z.infer<typeof listedWordSchema>;

/** The same for "Chai Patti" and "chai-pattis", but not for "wire" and "wired", which only describes a thing. */
export function phraseKey(said: string): string {
  return wordsOf(said)
    .map((word) => (word.endsWith('ed') ? word : stem(word)))
    .join(' ');
}

/** In the file, phrases with one meaning share a line, where `*` stands for the phrase itself. */
export const EVERYDAY_WORDS: Word[] = Object.entries<string>(everyday).flatMap(([phrases, means]) =>
  phrases.split(', ').map((said) => ({
    phrase: said,
    means: [...new Set(means.replace('*', said).split(', '))].join(', '),
    product: null,
  })),
);
