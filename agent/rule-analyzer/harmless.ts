// Whether one clause, which makes no claim about money, is harmless.
import { isTiedToOrder } from './cautions';
import { countDoubts } from './doubts';
import { presumesPurchase } from './ownership';
import { COURTESY, LEAD_IN, SETTING, SUBJECT } from './subjects';
import { isEveryday, isFamiliar, isForeign, looksMisspelt } from './vocabulary';
import { words } from './wording';

/**
 * The first three stand by themselves, and an `address` beside any of them. An `aside`, such as "a copy is
 * free", needs information in its message, and a `fragment`, such as the tail of a list, in its sentence.
 */
export type ClauseKind = 'information' | 'courtesy' | 'greeting' | 'address' | 'aside' | 'fragment';

/** The more surely a clause is about something harmless, the more doubts it can bear. */
const DOUBTS_BORNE = { subject: 3, courtesy: 2, setting: 1, fragment: 1 };

const GREETING = words(
  '^(?:hi|hello|hey|dear|namaste|namaskar|vanakkam|good (?:morning|afternoon|evening|day|night))(?: there| from)?(?: (?!please)[a-z]+){0,3}$',
);
const FORM_OF_ADDRESS = words(
  '^(?:please|sir|madam|maam|ji|bhai|friends?|everyone|as always|also|subject|note|ps|fyi|heads up|update|[a-z]+ ji)$',
);
const THANKS = words('(?:thanks|thank you) for');
const THE_BUSINESS = words('^(?:we|hum)');
const TO_THE_CUSTOMER = words('you | your | aap[a-z]* | please | karein');
const HINGLISH = words('hai | hain | mein | ko | ki | ke | ka | se | par | karein | aapka | hamara');

/** Whether the words that a claim leaves over add nothing to it. */
export function addsNothing(rest: string, names: Set<string>): boolean {
  const isKnown = rest.split(' ').every((word) => isEveryday(word) || names.has(word));
  return (
    !rest ||
    (isKnown && !isTiedToOrder(rest) && countDoubts(rest, []) === 0 && !/\b(?:free|fine|\d+)\b/.test(rest))
  );
}

export function kindOf(clause: string, names: Set<string>): ClauseKind | null {
  if (isTiedToOrder(clause)) return null;
  const all = clause.split(' ');
  const strange = all.filter((word) => !isEveryday(word) && !names.has(word));
  if ([...strange, ...names].some(looksMisspelt)) return null;
  const doubts = countDoubts(clause, strange);
  if (doubts === 0 && GREETING.test(clause)) return 'greeting';
  if (doubts === 0 && (FORM_OF_ADDRESS.test(clause) || all.every((word) => names.has(word))))
    return 'address';

  const foreign = strange.filter(isForeign).length;
  if (foreign > (HINGLISH.test(clause) ? 4 : 2)) return null;
  if (doubts <= DOUBTS_BORNE.subject && (SUBJECT.test(clause) || LEAD_IN.test(clause))) return 'information';
  if (doubts <= DOUBTS_BORNE.courtesy && COURTESY.test(clause)) return 'courtesy';

  // Thanks for something unlisted could be thanks for paying.
  if (THANKS.test(clause)) return null;

  // Without a subject, a word that cannot be read may be the one that matters.
  const allDoubts = doubts + Math.max(0, foreign - 1) + (presumesPurchase(clause) ? 2 : 0);
  const familiar = all.filter(isFamiliar).length;
  const hasSetting = SETTING.test(clause) || (THE_BUSINESS.test(clause) && familiar > 0);
  if (allDoubts <= DOUBTS_BORNE.setting && hasSetting) return 'information';
  if (allDoubts === 0 && familiar >= strange.length + 2) return 'information';
  // With nothing harmless of its own to say, a clause may not turn to the customer.
  if (TO_THE_CUSTOMER.test(clause) && (allDoubts > 0 || strange.length > 0)) return null;
  if (allDoubts === 0) return 'aside';
  return allDoubts <= DOUBTS_BORNE.fragment && foreign === 0 ? 'fragment' : null;
}
