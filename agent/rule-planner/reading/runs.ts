// Groups a clause's words by what the grammar before or after them makes of them.
import type { Lexicon } from '../lexicon';
import { is, type Token } from './token';

/** Words that stand together, such as "Acer or MSI gaming laptop". Each group holds alternatives. */
export interface Run {
  /** "A laptop" is a name, "with SSD" a detail, "for gaming" a purpose, and "for my son" an aside. */
  mode: 'name' | 'detail' | 'purpose' | 'aside' | 'not';
  groups: string[][];
}

const WITHIN_A_NAME = /^(?:and|aur|ka|ki|of)$/;
export const RETURNS_TO_BUYING = /^(?:buy|get|order|needs?|wants?|find|purchase|mujhe|ek)$/;

export function toRuns(tokens: Token[], lexicon: Lexicon): Run[] {
  const runs: Run[] = [];
  let mode: Run['mode'] = 'name';
  let open: Run | undefined;
  let isAlternative = false;

  tokens.forEach((token, at) => {
    const { role, text } = token;
    if (role === 'word') {
      if (!open) runs.push((open = { mode, groups: [] }));
      // In "HP Victus or Lenovo LOQ" the brands are one choice, and the models another.
      const brands =
        isAlternative && is(tokens[at + 1], 'word') ? brandsBeforeModel(open, lexicon) : undefined;
      if (brands && lexicon.isBrand(text)) return void brands.push(text);
      addWord(open, text, isAlternative, lexicon);
      isAlternative = false;
      if (tokens[at - 1]?.text === 'non') [open, mode] = [undefined, 'name'];
    } else if (role === 'or' || (text === 'and' && mode === 'not')) isAlternative = open !== undefined;
    else if (role === 'praise') {
      // Nothing can be held to "with a good keyboard".
      if (mode === 'detail') [open, mode] = [undefined, 'aside'];
    } else if (role === 'used') {
      if (token.milli !== undefined && open?.mode === 'not') [open, mode] = [undefined, 'name'];
    } else if (!continuesName(token, mode, isAlternative)) {
      const next = tokens
        .slice(at + 1)
        .find((later) => !is(later, 'filler', 'article', 'used', 'with', 'purpose', 'praise'));
      const negatesNext = role === 'not' && is(next, 'word');
      if (is(token, 'not', 'notAfter', 'purposeAfter') && !negatesNext)
        turnLast(runs, role === 'purposeAfter' ? 'aside' : 'not', tokens.slice(0, at), lexicon);
      if (negatesNext) mode = 'not';
      else if (mode !== 'not' || open) mode = modeAfter(token, mode, tokens.slice(0, at));
      [open, isAlternative] = [undefined, false];
    }
  });
  return runs.filter(({ groups }) => groups.length > 0);
}

function brandsBeforeModel({ groups }: Run, lexicon: Lexicon): string[] | undefined {
  const [brands, model] = [groups.at(-2), groups.at(-1)];
  return lexicon.isBrand(brands?.[0] ?? '') && !lexicon.isBrand(model?.[0] ?? '') ? brands : undefined;
}

function addWord({ groups }: Run, word: string, isAlternative: boolean, lexicon: Lexicon): void {
  const group = groups.at(-1) ?? [];
  const previous = group.at(-1) ?? '';
  // "M3 Pro" is one value, and not any Pro with an M3.
  const extendsValue = /\d/.test(previous) && !lexicon.isNoun(word) && lexicon.isValue(`${previous} ${word}`);
  if (isAlternative) group.push(word);
  else if (extendsValue) group.splice(-1, 1, `${previous} ${word}`);
  else groups.push([word]);
}

function continuesName({ role, text }: Token, mode: Run['mode'], isAlternative: boolean): boolean {
  // "No brands like HP" goes on to say which.
  const givesExample = mode === 'not' && /^(?:brands?|like|as)$/.test(text);
  return WITHIN_A_NAME.test(text) || givesExample || (isAlternative && role === 'article');
}

/** An aside lasts until the sentence returns to buying: "for my son who starts college, get a laptop". */
function modeAfter({ role, text }: Token, mode: Run['mode'], before: Token[]): Run['mode'] {
  const previous = before.at(-1);
  if (RETURNS_TO_BUYING.test(text)) return 'name';
  if (text === 'for') return /^(?:look|search|shop|go)/.test(previous?.text ?? '') ? 'name' : 'purpose';
  if (text === 'to' && !before.some((token) => is(token, 'word'))) return mode;
  if (role === 'purpose') return 'aside';
  if (role === 'with' && !(mode === 'aside' && text === 'in')) return 'detail';
  if (mode === 'purpose' || mode === 'aside') return 'aside';
  return mode === 'not' || is(previous, 'word') ? 'name' : mode;
}

/** Hindi puts "not" and "for" last. "Laptop HP nahi" turns down HP, and "gaming laptop nahi" the whole phrase. */
function turnLast(runs: Run[], mode: Run['mode'], before: Token[], lexicon: Lexicon): void {
  const last = runs.at(-1);
  const nearest = before.findLast((token) => !is(token, 'filler', 'with'));
  if (!last || last.mode === 'not' || !is(nearest, 'word')) return;
  const noun = last.groups.slice(0, -1).findLastIndex((group) => lexicon.hasNoun(group));
  runs.push({ mode, groups: last.groups.splice(noun + 1) });
}
