// The default analyzer, for English and Hinglish. A clause is harmless only if no word ties it to an order, and
// what it is about outweighs the doubts that its wording raises. Anything else is a claim, or unknown.
import type { Analyzer, StateDependency, Unit } from '../../domain/preflight/analysis';
import type { Grounding } from '../../domain/preflight/resolver';
import { splitMessage } from '../../domain/preflight/units';
import { type ClaimsRead, readClaims, withoutChasingWords } from './claims';
import { addsNothing, type ClauseKind, kindOf } from './harmless';
import { withoutIdioms } from './idioms';
import { kindOfLink } from './links';
import { presumesPurchase } from './ownership';
import { clausesOf, isUnreadable, namesIn, normalize } from './wording';

export const ruleAnalyzer: Analyzer = {
  source: { analyzer: 'rules', model: null },
  analyze(message) {
    const pieces = splitMessage(message);
    const sentences = pieces.map(({ text, isLink }) => (isLink ? null : readSentence(text)));
    const clauses = sentences.flatMap((sentence) => sentence?.clauses ?? []);
    const context = {
      isChasing: sentences.some((sentence) => sentence?.dependencies.some(assumesDebt)),
      informs: clauses.some(({ kind }) => kind === 'information'),
      isExplained: clauses.some(({ kind, claims }) => claims.length > 0 || standsAlone(kind)),
    };
    return Promise.resolve(
      pieces.map(({ text }, index) => {
        const sentence = sentences[index];
        return sentence ? placeSentence(text, sentence, context) : placeLink(text, context);
      }),
    );
  },
};

interface Clause extends ClaimsRead {
  text: string;
  kind: ClauseKind | null;
}

interface Sentence {
  normalized: string;
  names: Set<string>;
  clauses: Clause[];
  dependencies: StateDependency[];
}

/** What the message as a whole does. */
interface Context {
  isChasing: boolean;
  informs: boolean;
  isExplained: boolean;
}

const standsAlone = (kind: ClauseKind | null): boolean =>
  kind === 'information' || kind === 'courtesy' || kind === 'greeting';

function readSentence(sentence: string): Sentence {
  const normalized = normalize(sentence);
  const names = namesIn(sentence);
  const clauses = clausesOf(withoutIdioms(normalized)).map((text): Clause => {
    const read = readClaims(text, sentence.includes('?'));
    return { text, ...read, kind: read.claims.length > 0 ? null : kindOf(text, names) };
  });
  const found = clauses.flatMap(({ text, claims, kind }) => {
    if (kind && presumesPurchase(text)) return [dependency('order_status.paid', 'latent')];
    return claims.flatMap((claim) => {
      const namesAmount = (claim.amount.startsWith('amount_due') ? normalized : text).includes('_amount');
      return [
        dependency(claim.grounding, claim.kind),
        ...(namesAmount ? [dependency(claim.amount, 'stated')] : []),
      ];
    });
  });
  const dependencies = [...new Map(found.map((one) => [`${one.target}.${one.predicate}`, one])).values()];
  return { normalized, names, clauses, dependencies };
}

function placeSentence(text: string, sentence: Sentence, context: Context): Unit {
  const { normalized, names, clauses, dependencies } = sentence;
  const informs = clauses.some(({ kind }) => kind === 'information');
  const checksAmount = dependencies.some(({ predicate }) => predicate.endsWith('stated_amount'));
  const isPlaced = ({ text: clause, claims, rest, kind }: Clause, index: number): boolean => {
    if (claims.length > 0) return addsNothing(rest, names);
    if (standsAlone(kind)) return true;
    if (context.isChasing && addsNothing(withoutChasingWords(clause), names))
      return checksAmount || !clause.includes('_amount');
    if (kind === 'address') return context.isExplained;
    if (kind === 'fragment') return informs;
    // The tail of "wishing you joy, light and laughter".
    const endsList =
      clauses.slice(0, index).some((one) => one.kind === 'courtesy') && clause.split(' ').length <= 3;
    return kind === 'aside' && (context.informs || endsList);
  };

  if (!clauses.every(isPlaced) || isUnreadable(normalized)) return { text, type: 'unknown', dependencies };
  if (dependencies.length === 0) return { text, type: informs ? 'information' : 'courtesy', dependencies };
  const asks = dependencies.some((one) => one.kind === 'latent' && assumesDebt(one));
  return { text, type: asks ? 'request' : 'statement', dependencies };
}

/** In a message that asks for money, any link is taken to be the way to pay. */
function placeLink(text: string, { isChasing, isExplained }: Context): Unit {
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
