// Reads what is left of a clause once its numbers are gone: what is wanted, what is not, and what is preferred.
import { isEnglish } from '../language/english';
import { COLOURS, DIMENSION_WORDS, EXTREMES } from '../language/phrases';
import type { Lexicon } from '../lexicon';
import type { Goal, Want } from '../want';
import { labelOf } from './amount';
import { RETURNS_TO_BUYING, type Run, toRuns } from './runs';
import { is, type Token, use } from './token';

const CHEAPEST: Goal = { direction: 'least', of: 'price' };
const LIGHTEST: Goal = { direction: 'least', of: [labelOf('weight')], isRelative: true };
const GOALS: Partial<Record<Token['role'], Goal>> = {
  cheapest: CHEAPEST,
  // With no amount beside it, as in "a budget phone".
  budget: CHEAPEST,
  cheaper: { ...CHEAPEST, isRelative: true },
  dearest: { direction: 'most', of: 'price' },
  best: { direction: 'most', of: [labelOf('rating')] },
  lightest: LIGHTEST,
};
const WEARERS = /^(?:men|women)s?$/;
const COUNTS_PIECES = /^(?:units?|pieces?|pcs?|nos|copies|can)$/;

const hasDigit = (phrase: string): boolean => /\d/.test(phrase);

/** `isOpening` says that no earlier clause has named a thing. */
export function readWords(tokens: Token[], want: Want, lexicon: Lexicon, isOpening: boolean): void {
  readGoals(tokens, want, lexicon);
  readContainers(tokens, want, lexicon, isOpening);
  skipPreamble(tokens, lexicon);
  want.preferred.push(...tokens.filter((token) => is(token, 'praise')).map(({ text }) => text));
  const inPassing: string[][][] = [];
  for (const run of toRuns(tokens, lexicon)) {
    if (run.mode === 'name' || run.mode === 'detail') readRequired(run, want, lexicon, isOpening);
    else
      inPassing.push(run.mode === 'not' ? readExclusion(run, want, lexicon) : readAside(run, want, lexicon));
  }
  // In "my gaming laptop died" or "no HP laptop", the only mention of the thing is in passing.
  const namesThing = (group: string[]): boolean =>
    lexicon.hasNoun(group) || group.some((phrase) => !isEnglish(phrase));
  const thing = inPassing.map((groups) =>
    groups.filter((group) => group.some((phrase) => lexicon.isInTitles(phrase))),
  );
  if (isOpening && want.required.length === 0)
    want.required.push(...(thing.find((groups) => groups.some(namesThing)) ?? []));
  if (isOpening && want.required.length > 0)
    want.noun ??= want.required.findLast((group) => lexicon.hasNoun(group));
  for (const group of want.required) group.push(...group.flatMap((word) => lexicon.kin.get(word) ?? []));
}

/** In "hook me up with a laptop", the words that the catalog lacks come before the thing is even begun. */
function skipPreamble(tokens: Token[], lexicon: Lexicon): void {
  const first = tokens.findIndex(({ role, text }) => role === 'word' && lexicon.knows(text));
  const before = tokens.slice(0, Math.max(0, first));
  const start = before.findLastIndex(({ role, text }) => role === 'article' || RETURNS_TO_BUYING.test(text));
  const preamble = before.slice(0, Math.max(0, start));
  // "A cover for a laptop" begins at the first "a".
  if (
    /^(?:of|for|with|in|to)$/.test(preamble.at(-1)?.text ?? '') &&
    is(preamble.at(-2), 'word') &&
    !preamble.at(-2)?.text.endsWith('ing')
  )
    return;
  use(...preamble.filter(({ role, text }) => role === 'word' && !COLOURS.has(text) && !hasDigit(text)));
}

function readGoals(tokens: Token[], want: Want, lexicon: Lexicon): void {
  tokens.forEach((token, at) => {
    const { role, text } = token;
    const meansWeight = text === 'light' && !lexicon.isNoun(text) && lexicon.namesAttribute('weight');
    const next = tokens[at + 1];
    const isBestAt = role === 'best' && next?.role === 'word' && lexicon.isLabel(next.text);
    const goal = meansWeight ? LIGHTEST : (GOALS[role] ?? extremeOf(text));
    if (isBestAt) {
      want.goals.push({ direction: 'most', of: [labelOf(next.text)] });
      use(token, next);
    } else if (goal) {
      want.goals.push(goal);
      use(token);
    } else if (role === 'most' || role === 'least') {
      const near = [tokens[at + 1], tokens[at - 1], tokens[at - 2]];
      const label = near.find((other) => other?.role === 'word' && lexicon.isLabel(other.text));
      // "Bigger" needs no label, but "more" does.
      if (label || !/^(?:most|more|least|less)$/.test(text))
        want.goals.push({
          direction: role,
          of: [labelOf(label?.text ?? 'size')],
          isRelative: !text.endsWith('st'),
        });
      use(token, label ?? token);
      // "Life" in "longest battery life".
      const tail = tokens[at + 2];
      if (
        label === next &&
        tail?.role === 'word' &&
        !lexicon.knows(tail.text) &&
        tokens.slice(0, at).some((one) => is(one, 'word'))
      )
        use(tail);
    }
  });
}

function extremeOf(word: string): Goal | undefined {
  const [direction, label] = EXTREMES.get(word) ?? [];
  return direction && label ? { direction, of: [labelOf(label)] } : undefined;
}

/** "Bottles" is packaging in "2 bottles of oil", and the thing itself in "2 water bottles". */
function readContainers(tokens: Token[], want: Want, lexicon: Lexicon, isOpening: boolean): void {
  const isThing = (text: string, before?: Token, after?: Token): boolean => {
    if (after?.text === 'of') return false;
    // A laptop bag is no laptop, even in a shop that has no bags.
    const isHolder = /^(?:bag|bottle|jar)s?$/.test(text) && want.measures.length === 0;
    if (before?.role === 'word')
      return isHolder || (lexicon.knows(text) && lexicon.hasPhrase(`${before.text} ${text}`));
    if (after?.role === 'word') return lexicon.knows(text) && lexicon.hasPhrase(`${text} ${after.text}`);
    const isAlone = !tokens.some((token) => is(token, 'word')) && (isOpening || want.goals.length === 0);
    return !COUNTS_PIECES.test(text) && lexicon.knows(text) && isAlone;
  };
  tokens.forEach((token, at) => {
    if (token.role !== 'container') return;
    token.role = isThing(token.text, tokens[at - 1], tokens[at + 1]) ? 'word' : 'used';
    if (token.role === 'word' || COUNTS_PIECES.test(token.text)) return;
    want.countsPacks = true;
    if (lexicon.isInTitles(token.text)) want.preferred.push(token.text);
  });
}

function readRequired(run: Run, want: Want, lexicon: Lexicon, isOpening: boolean): void {
  const kept = run.groups.filter((group, at) => {
    const [word = ''] = group;
    const previous = run.groups[at - 1]?.[0] ?? '';
    // "Disc brakes", where `brake` is a column and `Disc` its value.
    if (group.length === 1 && lexicon.isValueOf(previous, word) && !lexicon.isNoun(word)) return false;
    if (group.length > 1 || lexicon.isValue(word) || COLOURS.has(word) || hasDigit(word)) return true;
    const standsAlone = run.mode === 'detail' && run.groups.length === 1 && lexicon.isInTitles(word);
    if (!standsAlone && isHeading(word, run.groups[at + 1]?.[0], lexicon)) return false;
    const isUnknown = isEnglish(word) && !lexicon.knows(word) && run.groups.length > 1;
    // "With dedicated graphics" and "with a graphics card" ask for whatever the catalog calls graphics.
    const roundsOff = run.mode === 'detail' && (word.endsWith('ed') || lexicon.knows(previous));
    const addsNothing = isUnknown && (word.endsWith('ly') || roundsOff);
    if (!addsNothing && !explainsValue(run, at, want.noun !== undefined, isOpening, lexicon)) return true;
    want.preferred.push(word);
    return false;
  });
  want.required.push(...kept);
  if (run.mode === 'name') want.noun ??= kept.findLast((group) => lexicon.hasNoun(group));
}

/** "Size" in "size M", but not "memory" in "memory card". */
function isHeading(word: string, next: string | undefined, lexicon: Lexicon): boolean {
  if (lexicon.isNoun(word) || (next && lexicon.hasPhrase(`${word} ${next}`))) return false;
  return DIMENSION_WORDS.has(word) || (lexicon.namesAttribute(word) && !lexicon.isInTitles(word));
}

/** "Processor" after "i5", and "graphics card" after "RTX 4050", only say what kind of value that was. "Chair" after "gaming" does not. */
function explainsValue(
  { mode, groups }: Run,
  at: number,
  hasThing: boolean,
  isOpening: boolean,
  lexicon: Lexicon,
): boolean {
  const word = groups[at]?.[0] ?? '';
  const neighbours = mode === 'detail' && !lexicon.knows(word) ? groups : groups.slice(0, at);
  const [value] =
    neighbours.findLast(
      (group) => !lexicon.hasNoun(group) && group.every((phrase) => lexicon.isValue(phrase)),
    ) ?? [];
  if (value === undefined || !isEnglish(word)) return false;
  if (mode === 'detail' || hasThing) return true;
  if (lexicon.isBrand(value) || lexicon.goTogether(word, value)) return false;
  return !isOpening || hasDigit(value) || groups.slice(at + 1).some((group) => lexicon.hasNoun(group));
}

/** "For gaming" is a demand where the catalog has such a type. "For my son" never is. Returns the words it did not demand. */
function readAside({ mode, groups }: Run, want: Want, lexicon: Lexicon): string[][] {
  const isDemand = (phrase: string): boolean => {
    if (mode === 'purpose' && WEARERS.test(phrase) && lexicon.knows(phrase)) return true;
    if (!lexicon.isValue(phrase) || lexicon.isNoun(phrase)) return false;
    if (hasDigit(phrase) || (lexicon.isBrand(phrase) && !isEnglish(phrase))) return true;
    return mode === 'purpose' && want.required.flat().every((other) => lexicon.goTogether(phrase, other));
  };
  const rest = groups.filter((group) => !group.every(isDemand));
  want.required.push(...groups.filter((group) => !rest.includes(group)));
  want.preferred.push(...rest.flat());
  return rest;
}

/** Excludes by the most telling word, so "no Intel processor" rules out all of Intel. Returns the nouns that it passed over. */
function readExclusion({ groups }: Run, want: Want, lexicon: Lexicon): string[][] {
  const having = (test: (phrase: string) => boolean): string[][] =>
    groups.filter((group) => group.some(test));
  // "Not HD Ready" leaves Full HD in.
  const whole = groups.flat().join(' ');
  if (groups.length > 1 && !lexicon.hasNoun(groups.flat()) && lexicon.isValue(whole) && !hasDigit(whole)) {
    want.excluded.push(whole);
    return [];
  }
  const choices = [
    having((phrase) => lexicon.isBrand(phrase)),
    having(hasDigit),
    having((phrase) => lexicon.knows(phrase)).slice(0, 1),
    groups,
  ];
  const telling = new Set([
    ...(choices.find((found) => found.length > 0) ?? []),
    ...groups.filter((group) => group.length > 1),
  ]);
  want.excluded.push(...[...telling].flat());
  return groups.filter((group) => !telling.has(group) && lexicon.hasNoun(group));
}
