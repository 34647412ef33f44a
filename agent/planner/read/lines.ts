// Turns clauses into lines. One with a name begins a line, one without adds to a line, and a remark does neither.
import { wordsOf } from '../../../domain/merchants/words';
import { REQUEST_LIMITS } from '../../../domain/shopping/request';
import { isIn, isOtherName, termOf } from '../language';
import { type Clause, CONTENTS } from './clause';

const wordsIn = (clause?: Clause): string[] => clause?.names.flat().flatMap(wordsOf) ?? [];
const headOf = (clause: Clause): string => wordsOf(clause.names[0]?.at(-1) ?? '').at(-1) ?? '';
const isKind = (word?: string): boolean => isIn('kinds', word);
const isNamed = ({ names }: Clause): boolean => names.length > 0;
const namesGoods = (clause: Clause): boolean =>
  wordsIn(clause).some((word) => isIn('goods', word)) || clause.names.flat().some(isOtherName);
const isOnlyKind = (clause: Clause): boolean => isNamed(clause) && wordsIn(clause).every(isKind);
const isCounted = ({ line }: Clause): boolean => line.count !== null || line.amount !== null;
const isSized = ({ line }: Clause): boolean =>
  line.measures.length > 0 || !!line.amount || line.maxPaise !== null;

export function withoutRemarks(clauses: Clause[]): Clause[] {
  const remarks = clauses.filter((clause, at) =>
    isRemark(clause, clauses[at - 1], at > 1 && at >= clauses.length - 2),
  );
  const namesAny = clauses.some((clause) => isNamed(clause) && !remarks.includes(clause));
  return clauses.filter((clause, at) => {
    if (!remarks.includes(clause)) return true;
    if (!namesGoods(clause)) return false;
    // In "the chairs are worn, please order 4", only the remark says what of.
    const next = clauses
      .slice(at + 1)
      .find((later) => later.mood === 'asked' || namesGoods(later) || isCounted(later));
    if (!next || isNamed(next) || (namesAny && !isCounted(next))) return !namesAny && isCounted(clause);
    clause.line.count = null;
    return true;
  });
}

function isRemark(clause: Clause, before: Clause | undefined, isAtEnd: boolean): boolean {
  const { mood, joiner, line, people } = clause;
  if (!isNamed(clause)) return mood === 'remark' && people !== null;
  const isBare = !isCounted(clause) && !namesGoods(clause) && line.maxPaise === null && line.sku === null;
  if (isIn('people', headOf(clause)) || (isIn('topics', headOf(clause)) && isBare)) return true;
  if (mood === 'remark') return !isOnlyKind(clause) && !(line.maxPaise !== null && namesGoods(clause));
  if (mood !== 'plain' || isCounted(clause)) return false;
  // The name under "Thanks", and the rest of "for Ravi and Priya" or "for the laptop and monitor".
  if (isAtEnd && isBare && before?.roles.at(-1) === 'greeting') return true;
  return joiner === 'and' && !!before?.purpose && isIn('goods', before.purpose) === namesGoods(clause);
}

/** `people` is how many the request is for, which a remark may have said. */
export function gather(
  clauses: Clause[],
  people: number | null,
): { lines: Clause[]; totalPaise: number | null } {
  const [lines, early, totals] = [[], [], []] as [Clause[], Clause[], Clause[]];
  const lastNamed = clauses.findLastIndex(isNamed);
  clauses.forEach((said, at) => {
    const clause = withBorrowedName(said, lines, clauses[at + 1]);
    const last = lines.at(-1);
    const { line, roles } = clause;
    const isForAll =
      at >= lastNamed && !isCounted(clause) && (roles.includes('all') || (!!line.order && !isNamed(clause)));
    if (clause !== said || beginsLine(clause, last)) lines.push(clause);
    else if (isTotal(clause, last, clauses.slice(at + 1))) totals.push(clause);
    else if (!last) early.push(clause);
    else if (isForAll) for (const one of lines) absorb(one, clause);
    else if (isAlsoRuledOut(last, clause) && lines.length > 1) {
      line.without.push(...(lines.pop()?.names ?? []).map((name) => name.join(' ')));
      absorb(lines.at(-1) as Clause, clause);
    } else if (!roles.includes('each') || !isCounted(clause)) absorb(last, clause);
  });
  // "Something with 32 GB of RAM" names no thing, and is still a line.
  if (lines.length === 0 && [...early, ...totals].some(({ line }) => line.measures.length > 0))
    lines.push((early.shift() ?? totals.shift()) as Clause);
  for (const clause of early) {
    const count = clause.mood === 'remark' || clause.roles.includes('each') ? null : clause.line.count;
    for (const one of clause.line.order ? lines : lines.slice(0, 1))
      absorb(one, { ...clause, line: { ...clause.line, count } });
  }
  if (lines.length === 1) for (const clause of totals.splice(0)) absorb(lines[0] as Clause, clause);
  const kept = lines.filter((clause) => !isOnlyTheReason(clause, lines));
  shareCounts(kept, clauses, people);
  return { lines: kept, totalPaise: totals.at(-1)?.line.maxPaise ?? null };
}

/** "5 blue and 5 black pens", "pens: 5 blue, 5 black", and "two 128 GB pen drives and one 64 GB". */
function withBorrowedName(clause: Clause, lines: Clause[], next?: Clause): Clause {
  const last = lines.at(-1);
  const { line, joiner } = clause;
  if (!isNamed(clause)) {
    const isAnother =
      last && line.count !== null && last.line.count !== null && isSized(clause) && isSized(last);
    return isAnother && !measuresGoods(clause) ? { ...clause, names: last.names } : clause;
  }
  // A "wireless keyboard and mouse" are likely both wireless.
  if (joiner === 'and' && !isCounted(clause) && wordsIn(clause).length === 1)
    line.prefer.push(...wordsIn(last).filter(isKind));
  if (joiner === 'and' && !isCounted(clause) && last?.line.unit === 'set') line.count = last.line.count;
  // Under "markers:", even "6 whiteboard" is a kind of them.
  const isUnderHeading =
    !!last?.isOfHeading &&
    last.sentence === clause.sentence &&
    wordsIn(clause).length === 1 &&
    (line.count ?? 0) > 1 &&
    !headOf(clause).endsWith('s');
  if ((!isOnlyKind(clause) && !isUnderHeading) || line.unit === 'ream') return clause;

  const leadsOn = next?.joiner === 'and' && isKind(wordsIn(next)[0]) && !isOnlyKind(next);
  const followsOn = isCounted(clause) || (joiner === 'and' && wordsIn(last).some(isKind));
  const name = leadsOn ? next.names[0] : followsOn ? last?.names[0] : undefined;
  if (!name) return clause;
  // A colour takes the place of a colour alone: "permanent markers, 5 black".
  const replaced = wordsIn(clause).every((word) => isIn('colours', word)) ? 'colours' : 'kinds';
  const noun = name.filter((word) => !isIn(replaced, word));
  // The line before was only a heading for its kinds.
  const heading = !leadsOn && noun.length === name.length ? lines.pop() : undefined;
  const names = clause.names.map((kinds) => [...kinds, ...noun]);
  return {
    ...clause,
    names,
    start: heading?.start ?? clause.start,
    isOfHeading: !!heading && joiner === ':',
  };
}

/** "One 1 TB SSD" has no name but its measure's. */
function measuresGoods({ line }: Clause): boolean {
  return line.count !== null && line.measures.some(({ of }) => isIn('goods', of ?? ''));
}

function beginsLine(clause: Clause, last?: Clause): boolean {
  if (!isNamed(clause)) return measuresGoods(clause);
  if (!last || isCounted(clause)) return true;
  // "Laptop, Core i5" and "markers (whiteboard)" describe what came before.
  const isModel =
    clause.joiner === ',' &&
    !namesGoods(clause) &&
    !last.line.sku &&
    clause.names[0]?.slice(1).some((word) => /\d/.test(word));
  return !(isOnlyKind(clause) || clause.joiner === '(' || isModel);
}

/** A budget covers the whole list, unless later lines have their own. So does a ceiling in a sentence by itself. */
function isTotal({ line, sentence, joiner }: Clause, last: Clause | undefined, later: Clause[]): boolean {
  const isApart = last?.sentence !== sentence;
  if (line.priceFor !== 'line') return line.maxPaise !== null && line.priceFor === null && isApart;
  return isApart || (joiner !== '(' && later.every((one) => one.line.maxPaise === null));
}

/** The HP of "HP aur Dell nahi chahiye". */
function isAlsoRuledOut(last: Clause, { line, joiner }: Clause): boolean {
  return joiner === 'and' && line.without.length > 0 && !namesGoods(last) && !isCounted(last);
}

function absorb(clause: Clause, { line: more, names, end, sentence, mood }: Clause): void {
  const { line } = clause;
  const stated = Object.entries(more).filter(
    ([key, value]) => value !== null && !Array.isArray(value) && key !== 'text' && key !== 'change',
  );
  // The "one" of "a cheap one" is no new count.
  const count =
    line.count !== null && (more.count === 1 || mood === 'remark') ? line.count : (more.count ?? line.count);
  if (line.count !== null && line.unit && CONTENTS.test(more.unit ?? '')) line.packOf = more.count;
  else Object.assign(line, Object.fromEntries(stated), { count });
  line.measures.push(...more.measures);
  line.without.push(...more.without);
  line.prefer.push(...more.prefer);
  if (names.length > 0) {
    const described = clause.names.flatMap((name) => names.map((words) => [...words, ...name]));
    clause.names = described.slice(0, REQUEST_LIMITS.alternatives + 1);
  }
  if (mood === 'asked' && clause.mood !== 'plain') clause.mood = 'asked';
  const adds = stated.length + more.measures.length + more.without.length + names.length > 0;
  if (adds && sentence === clause.sentence) clause.end = Math.max(clause.end, end);
}

/** "My laptop died, order a charger" buys no laptop, and "we are out of tea, get green tea" only one tea. */
function isOnlyTheReason(clause: Clause, all: Clause[]): boolean {
  const asked = all.filter(({ mood }) => mood === 'asked' || mood === 'plain');
  if (clause.mood === 'broken') return asked.length > 0 || !namesGoods(clause);
  if (clause.mood !== 'lacking' || isCounted(clause)) return false;
  const head = termOf(headOf(clause));
  const isSame = (other: Clause): boolean =>
    wordsIn(other).map(termOf).includes(head) || (head === 'paper' && other.line.unit === 'ream');
  return (
    asked.some(isSame) ||
    (!namesGoods(clause) && asked.some(({ start, joiner }) => start > clause.start && joiner !== 'and'))
  );
}

/** "2 packs each" counts every line that has no count, and "5 joiners need a mouse each" multiplies. */
function shareCounts(lines: Clause[], clauses: Clause[], people: number | null): void {
  const shared = new Set<Clause>();
  for (const { line, sentence } of clauses.filter(({ roles }) => roles.includes('each'))) {
    const near = lines.filter((clause) => clause.sentence === sentence);
    for (const clause of near.length > 0 ? near : lines) {
      if (!isCounted(clause))
        Object.assign(clause.line, {
          count: line.count,
          amount: line.amount,
          unit: clause.line.unit ?? line.unit,
        });
      shared.add(clause);
    }
  }
  for (const clause of people ? lines : []) {
    const { line } = clause;
    // "Notebooks for 12 trainees" are twelve, but "biscuits for 12" are not.
    const isPersonal =
      line.prefer.includes(`${people}seater`) &&
      headOf(clause).endsWith('s') &&
      !isIn('shared', headOf(clause));
    const isEach = shared.has(clause)
      ? !(line.unit && lines.length > 1)
      : (isPersonal || clause.roles[0] === 'all') && !isCounted(clause);
    if (isEach && line.count !== people) line.count = (line.count ?? 1) * (people ?? 1);
  }
}
