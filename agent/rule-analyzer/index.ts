// The default analyzer, for English and Hinglish. A sentence is harmless only if each of its clauses is of a
// known harmless kind and holds no word that could tie it to an order. Anything else is a claim, or unknown.
import type { Analyzer, StateDependency, Unit } from '../../domain/preflight/analysis';
import type { Grounding } from '../../domain/preflight/resolver';
import { splitMessage } from '../../domain/preflight/units';
import { needsCaution } from './cautions';
import { readClaims, withoutChasingWords } from './claims';
import { isPlain, kindOf } from './harmless';
import { withoutIdioms } from './idioms';
import { kindOfLink } from './links';
import { clausesOf, isUnreadable, namesIn, normalize, words } from './wording';

export const ruleAnalyzer: Analyzer = {
  source: { analyzer: 'rules', model: null },
  analyze(message) {
    const pieces = splitMessage(message);
    const sentences = pieces.map(({ text, isLink }) => (isLink ? null : readSentence(text)));
    const isChasing = sentences.some((unit) => unit?.dependencies.some(assumesDebt));
    return Promise.resolve(
      pieces.map(({ text }, index) => sentences[index] ?? readLink(text, isChasing, sentences.some(Boolean))),
    );
  },
};

/** The tail of a list, such as "Tamil" in "Hindi, Tamil and Bengali". Anything longer must stand by itself. */
const LONGEST_FRAGMENT_WORDS = 6;
const FORM_OF_ADDRESS = words(
  '^(?:please|sir|madam|maam|ji|bhai|friends?|everyone|as always|also|[a-z]+ ji)$',
);

function readSentence(text: string): Unit {
  const normalized = normalize(text);
  const names = namesIn(text);
  const isName = (phrase: string): boolean => phrase.split(' ').every((word) => names.has(word));
  const clauses = clausesOf(withoutIdioms(normalized)).map((clause) => ({
    clause,
    ...readClaims(clause, text.includes('?')),
    kind: needsCaution(clause) ? null : kindOf(clause, names),
  }));
  const dependencies = clauses.flatMap(({ clause, claims }) =>
    claims.flatMap(({ grounding, kind, amount }) => [
      dependency(grounding, kind),
      ...(clause.includes('_amount') || (normalized.includes('_amount') && amount.startsWith('amount_due'))
        ? [dependency(amount, 'stated')]
        : []),
    ]),
  );
  const isChasing = dependencies.some(assumesDebt);
  const informs = clauses.some(({ kind }) => kind === 'information');
  const checksAmount = dependencies.some(({ predicate }) => predicate.endsWith('stated_amount'));

  const isPlaced = clauses.every(({ clause, claims, rest, kind }) => {
    if (claims.length > 0) return !rest || (!needsCaution(rest) && isName(rest));
    if (kind) return true;
    if (isChasing && !withoutChasingWords(clause)) return checksAmount || !clause.includes('_amount');
    if (needsCaution(clause) || !isPlain(clause, names) || clauses.length === 1) return false;
    const isFragment = informs && clause.split(' ').length <= LONGEST_FRAGMENT_WORDS;
    return isFragment || isName(clause) || FORM_OF_ADDRESS.test(clause);
  });
  const isAnchored = dependencies.length > 0 || clauses.length === 0 || clauses.some(({ kind }) => kind);

  const unique = [...new Map(dependencies.map((one) => [`${one.target}.${one.predicate}`, one])).values()];
  if (!isPlaced || !isAnchored || isUnreadable(normalized))
    return { text, type: 'unknown', dependencies: unique };
  if (unique.length === 0) return { text, type: informs ? 'information' : 'courtesy', dependencies: [] };
  const asks = isChasing && unique.some(({ kind }) => kind === 'latent');
  return { text, type: asks ? 'request' : 'statement', dependencies: unique };
}

/** In a message that asks for money, any link is taken to be the way to pay. */
function readLink(text: string, isChasing: boolean, isExplained: boolean): Unit {
  const kind = kindOfLink(text);
  if (kind === 'paying' || isChasing)
    return { text, type: 'link', dependencies: [dependency('payment_status.unpaid', 'latent')] };
  return { text, type: kind === 'reading' && isExplained ? 'link' : 'unknown', dependencies: [] };
}

function dependency(grounding: Grounding, kind: StateDependency['kind']): StateDependency {
  const [target = '', predicate = ''] = grounding.split('.');
  return { kind, target, predicate };
}

function assumesDebt({ target, predicate }: StateDependency): boolean {
  return target !== 'refund_status' && ['unpaid', 'failed', 'positive'].includes(predicate);
}
