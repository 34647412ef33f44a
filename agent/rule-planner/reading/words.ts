// Reads what is left of a clause once its numbers are gone: what is wanted, what is not, and what is preferred.
import { stem } from '../../../domain/words';
import { isEnglish } from '../language/english';
import { COLOURS, DIMENSION_WORDS } from '../language/phrases';
import type { Lexicon } from '../lexicon';
import type { Goal, Want } from '../want';
import type { Token } from './tokens';

/** Words that stand together, such as "Acer or MSI gaming laptop". Each group holds alternatives. */
interface Run {
  mode: 'name' | 'with' | 'purpose' | 'aside' | 'praise' | 'not';
  groups: string[][];
}

const GOALS: Partial<Record<Token['role'], Goal>> = {
  cheapest: { direction: 'least', of: 'price' },
  cheaper: { direction: 'least', of: 'price', isRelative: true },
  dearest: { direction: 'most', of: 'price' },
  best: { direction: 'most', of: [stem('rating')] },
  lightest: { direction: 'least', of: ['weight'], isRelative: true },
};

export function readWords(tokens: Token[], want: Want, lexicon: Lexicon, isOpening: boolean): void {
  readGoals(tokens, want, lexicon);
  readContainers(tokens, want, lexicon);
  const runs = toRuns(tokens, lexicon);
  const spare: string[][] = [];
  for (const run of runs) {
    if (run.mode === 'not') spare.push(...readExclusion(run.groups, want, lexicon));
    else if (run.mode === 'praise') want.preferred.push(...run.groups.flat());
    else if (run.mode === 'name' || run.mode === 'with') readRequired(run, want, lexicon, isOpening);
    else {
      // "For gaming" is a demand where the catalog has such a type. "For my son" never is.
      const isDemand = (phrase: string): boolean =>
        lexicon.isBrand(phrase) ||
        (lexicon.isValue(phrase) &&
          (/\d/.test(phrase) || (run.mode === 'purpose' && !lexicon.isNoun(phrase))));
      const demanded = run.groups.filter((group) => group.every(isDemand));
      want.required.push(...demanded);
      const rest = run.groups.filter((group) => !demanded.includes(group));
      want.preferred.push(...rest.flat());
      spare.push(...rest.filter((group) => group.some((phrase) => lexicon.isNoun(phrase))));
    }
  }
  // In "my laptop died" or "non-HP laptop", the only mention of the thing is in passing.
  if (want.required.length === 0 && spare[0] && isOpening) want.required.push((want.noun = spare[0]));
}

function readGoals(tokens: Token[], want: Want, lexicon: Lexicon): void {
  tokens.forEach((token, at) => {
    const { role, text } = token;
    const isLight =
      text === 'light' &&
      tokens[at - 1]?.text !== 'and' &&
      !lexicon.isNoun(text) &&
      lexicon.namesAttribute('weight');
    const goal = GOALS[isLight ? 'lightest' : role === 'budget' ? 'cheapest' : role];
    if (goal) {
      want.goals.push(goal);
      token.role = 'used';
    } else if (role === 'most' || role === 'least') {
      const label = [tokens[at + 1], tokens[at - 1], tokens[at - 2]].find(
        (near) => near?.role === 'word' && lexicon.isLabel(near.text),
      );
      const of = label ? [stem(DIMENSION_WORDS.get(label.text) ?? label.text)] : [];
      if (label || !/^(?:most|more|least|less)$/.test(text))
        want.goals.push({ direction: role, of, isRelative: !text.endsWith('st') });
      for (const used of [token, label]) if (used) used.role = 'used';
    }
  });
}

/** "Bottles" is packaging in "2 bottles of oil", and the thing itself in "2 water bottles". */
function readContainers(tokens: Token[], want: Want, lexicon: Lexicon): void {
  tokens.forEach((token, at) => {
    if (token.role !== 'container') return;
    const [before, after] = [tokens[at - 1], tokens[at + 1]];
    const isAlone = !tokens.some(({ role }) => role === 'word');
    const isThing =
      after?.text !== 'of' &&
      lexicon.knows(token.text) &&
      (before?.role === 'word'
        ? lexicon.hasPhrase(`${before.text} ${token.text}`)
        : isAlone
          ? lexicon.isNoun(token.text) || at === 0
          : after?.role === 'word' && lexicon.hasPhrase(`${token.text} ${after.text}`));
    // A laptop bag is no laptop, even in a shop that has no bags.
    const isOtherThing =
      before?.role === 'word' &&
      after?.text !== 'of' &&
      /^(?:bags?|bottles?|jars?)$/.test(token.text) &&
      want.measures.length === 0;
    token.role = isThing || isOtherThing ? 'word' : 'used';
    if (token.role === 'used' && !/^(?:units?|pieces?|pcs?|nos|copies|can)$/.test(token.text))
      want.countsPacks = true;
  });
}

function toRuns(tokens: Token[], lexicon: Lexicon): Run[] {
  const runs: Run[] = [];
  let mode: Run['mode'] = 'name';
  let open: Run | undefined;
  let isAlternative = false;

  tokens.forEach((token, at) => {
    const { role, text } = token;
    if (role === 'word') {
      if (!open) runs.push((open = { mode, groups: [] }));
      const group = isAlternative ? open.groups.at(-1) : undefined;
      const last = open.groups.at(-1) ?? [];
      const longer = `${last.at(-1)} ${text}`;
      if (group) group.push(text);
      // "M3 Pro" is one value, and not any Pro with an M3.
      else if (/\d/.test(last.at(-1) ?? '') && !lexicon.isNoun(text) && lexicon.isValue(longer))
        last.splice(-1, 1, longer);
      else open.groups.push([text]);
      isAlternative = false;
      if (tokens[at - 1]?.text === 'non') [open, mode] = [undefined, 'name'];
    } else if (role === 'or' || (text === 'and' && mode === 'not')) isAlternative = open !== undefined;
    else if (role === 'praise') {
      runs.unshift({ mode: 'praise', groups: [[text]] });
      // Nothing can be held to "with a good keyboard".
      if (mode === 'with') [open, mode] = [undefined, 'aside'];
    } else if (
      role !== 'used' &&
      !(isAlternative && role === 'article') &&
      !/^(?:and|aur|ka|ki|of)$/.test(text)
    ) {
      const next = tokens
        .slice(at + 1)
        .find((later) => !/^(?:filler|article|used|with|purpose|praise)$/.test(later.role));
      if (role === 'notAfter' || (role === 'not' && next?.role !== 'word'))
        turnLast(runs, 'not', tokens.slice(0, at), lexicon);
      if (role === 'purposeAfter') turnLast(runs, 'aside', tokens.slice(0, at), lexicon);
      const awaitsWords = mode === 'not' && !open;
      if (role === 'not' && next?.role === 'word') mode = 'not';
      else if (!awaitsWords) mode = modeAfter(token, mode, tokens[at - 1], open !== undefined);
      [open, isAlternative] = [undefined, false];
    }
  });
  return runs.filter(({ groups }) => groups.length > 0);
}

/** An aside lasts until the sentence returns to buying: "for my son who starts college, get a laptop". */
function modeAfter(
  { role, text }: Token,
  mode: Run['mode'],
  previous: Token | undefined,
  endsRun: boolean,
): Run['mode'] {
  if (role === 'purpose')
    return text !== 'for'
      ? 'aside'
      : /^(?:look|search|shop|go)/.test(previous?.text ?? '')
        ? 'name'
        : 'purpose';
  if (role === 'with') return mode === 'aside' && text === 'in' ? mode : 'with';
  if (/^(?:buy|get|order|needs?|wants?|find|purchase|mujhe|ek)$/.test(text)) return 'name';
  if (mode === 'purpose' || mode === 'aside') return 'aside';
  return endsRun ? 'name' : mode;
}

/** Hindi puts "not" and "for" last. "Laptop HP nahi" turns down HP, and "gaming laptop nahi" the whole phrase. */
function turnLast(runs: Run[], mode: Run['mode'], before: Token[], lexicon: Lexicon): void {
  const last = runs.at(-1);
  const nearest = before.findLast(({ role }) => role !== 'filler' && role !== 'with');
  if (!last || last.mode === 'not' || nearest?.role !== 'word') return;
  const isNoun = (group: string[], at: number): boolean =>
    at < last.groups.length - 1 && group.some((phrase) => lexicon.isNoun(phrase));
  runs.push({ mode, groups: last.groups.splice(last.groups.findLastIndex(isNoun) + 1) });
}

function readRequired({ mode, groups }: Run, want: Want, lexicon: Lexicon, isOpening: boolean): void {
  const isNoun = (group: string[]): boolean => group.some((phrase) => lexicon.isNoun(phrase));
  const kept = groups.filter((group, at) => {
    const [word = ''] = group;
    if (group.length > 1 || lexicon.isValue(word) || COLOURS.has(word) || /\d/.test(word)) return true;
    const isHeading =
      DIMENSION_WORDS.has(word) || (lexicon.namesAttribute(word) && !lexicon.isInTitles(word));
    const [next] = groups[at + 1] ?? [];
    if (isHeading && !lexicon.isNoun(word) && !(next && lexicon.hasPhrase(`${word} ${next}`))) return false;
    if (word.endsWith('ly') && isEnglish(word) && !lexicon.knows(word) && groups.length > 1) return false;

    // "Processor" after "i5", and "graphics card" after "RTX 4050", only say what kind of detail that was.
    const [detail] =
      (mode === 'with' && !lexicon.knows(word) ? groups : groups.slice(0, at)).findLast(
        (earlier) => !isNoun(earlier) && earlier.every((phrase) => lexicon.isValue(phrase)),
      ) ?? [];
    if (detail === undefined || !isEnglish(word)) return true;
    const isInPassing =
      mode === 'with' ||
      (!isOpening && !lexicon.isBrand(detail) && !lexicon.goTogether(word, detail)) ||
      want.noun !== undefined;
    const isStray =
      !lexicon.isBrand(detail) &&
      !lexicon.goTogether(word, detail) &&
      (groups.slice(at + 1).some(isNoun) || /\d/.test(detail));
    if (isInPassing || isStray) want.preferred.push(word);
    return !isInPassing && !isStray;
  });
  want.required.push(...kept);
  if (mode === 'name') want.noun ??= kept.findLast(isNoun);
}

/** Excludes by the most telling word, so "no Intel processor" rules out all of Intel. Returns the nouns it passed over. */
function readExclusion(groups: string[][], want: Want, lexicon: Lexicon): string[][] {
  const isName = (phrase: string): boolean => /\d/.test(phrase);
  const named = groups.filter((group) => group.some(isName));
  const brands = groups.filter((group) => group.some((phrase) => lexicon.isBrand(phrase)));
  const first = groups.find((group) => group.some((phrase) => lexicon.knows(phrase))) ?? groups[0];
  const telling =
    named.length > 0
      ? named
      : [...new Set([...(first ? [first] : []), ...brands, ...groups.filter((group) => group.length > 1)])];
  want.excluded.push(...telling.flat());
  return groups.filter((group) => !telling.includes(group) && group.some((phrase) => lexicon.isNoun(phrase)));
}
