// Signs that a clause may be about an order, each of which also turns up in harmless ones.
import { words } from './wording';

/** Usually about an order, but "don't miss our sale" and "never click unknown links" are not. */
const STRONG = words(
  `
    miss[a-z]* | click[a-z]* | tap | links? | button | enter | submit | arriv(?:e[sd]?|ing) | try | receiv[a-z]+ |
    accepted | items? | goods | book | tickets? | regist[a-z]+ | membership | valid | flexible | third party |
    consider[a-z]* | prefer | easier | parts | clos(?:e|ing) (?:our|the|this|your) | hate | sad | hard | tough |
    afraid | unfortunately | risk | forced | majboo?r[a-z]* | soch[a-z]* | samajh[a-z]* | baith[aei] | different |
    trick | right now | denge | methods? | landed | twice | plans? | trial | upgrad[a-z]+ | (?:the|this) sale |
    buy[a-z]* | picks? | pick(?:ed|ing) | chosen? | selected | los(?:e|ing|t) | chance | running | fix[a-z]* | issues? |
    problems? | trouble | late | prompt[a-z]* | active | secur(?:e|ed|ing) | grab | claim | ahead | yours | steps? |
    remind[a-z]* | forget | leav(?:e|ing) | kept | mind | thinking | interested | success | process | continue |
    remains? | clear | attention | act | action | requir[a-z]+ | must | expect[a-z]* | half | behind | once | another |
    instead | earlier | tonight | midnight | ignore | things? | heard | records? | costs? | budget |
    (?:have|has|had|did|could|was|were) not | unable | you (?:to|were|did|had|got|need|should|[a-z]+ed) |
    (?:after|before|until|till|when|moment) (?:you|we) | we (?:sent|gave) | (?:from|on|up to) you$ |
    (?<!(?:update|report|enjoyed|read|enjoy|enjoying|love|loving|loved|like|liked|liking|wash|store|clean|wipe|oil|rate|appreciate|download|wear|share) )(?<!^|as |since )(?:it|them) |
    (?:this|that|these|those)(?=$| (?:was|one|up|out|off|at|on|in|for|with|over|through|today|now|soon)(?![a-z])) |
    dikkat | samasya | yaad | bh[ou]+l[a-z]* | abhi | jaldi | ph?ir | fir | jab | aage | ho gaya | mil(?:a|e|i) |
    daa?l[a-z]* | nika?l[a-z]* | ise | isse | isko | iska | use?ko | woh? | neeche | kaam | aa?ye(?:ga|gi|nge) | milne |
    aakar | ja+kar`,
  'g',
);

const WEAK = words(
  `
    not | no | never | nothing | none | without | nahi | na | mat | bina | this | that | these | those | ^it | below |
    yeh? | yahaa?n | you (?:are|have|will|would) | for you | until | till | before | after | when | while | else |
    maybe | perhaps | have to | only | last | quick(?:ly)? | fast | delay[a-z]* | minutes | recent(?:ly)? | yesterday |
    today(?! is) | tomorrow | need(?:s|ed)? | want(?:s|ed)? | should | ready | (?<!we )will | keep(?:ing)? | back |
    away | sen[dt][a-z]* | clos(?:e[sd]?|ing) | end(?:s|ing)? | avoid | returns? | price[sd]? | options? | discounts? |
    coupons? | vouchers? | code | percent | pehle | baad | der | deri | bas | sirf | baar | tak | kal | ja+y?eg[ai] |
    bhej[a-z]* | de | shuru | chal[a-z]* | pad[aie] | rah[aie] (?:hai|hain)`,
  'g',
);

/** Verbs that mean little by themselves, and so make up most figures of speech: "put it to bed", "fell through". */
const LIGHT_VERBS = words(
  `
    put[a-z]* | gave | giv(?:e|es|en|ing) | t(?:ake|akes|aking|ook|aken) | c(?:ome|omes|oming|ame) | go(?:es|ing)? |
    f(?:all|alls|ell) | mov(?:e|es|ed) | walk[a-z]* | do(?! you| not| better| our) | doing | did | make | get | got |
    start[a-z]* | bring[a-z]* | set | pull[a-z]* | push[a-z]* | drop(?! by| in)[a-z]* | turn[a-z]* | ring | lift |
    split | cover[a-z]* | handl[a-z]+ | prepar[a-z]+ | carry | choose | through | off | over(?! \\d) | up | out | in$`,
  'g',
);

/** "The lamp" is one that both sides know of, "to stump" could be paying, and "was boxed" tells of an event. */
const LEADS_TO_A_PARTICULAR = /\b(?:the|to|been|was|were|being) (?=([a-z]+))/g;

/** `strange` holds the clause's words that are neither everyday ones nor names. */
export function countDoubts(clause: string, strange: string[]): number {
  const count = (pattern: RegExp): number => [...clause.matchAll(pattern)].length;
  const particulars = [...clause.matchAll(LEADS_TO_A_PARTICULAR)].filter(([, word = '']) =>
    strange.includes(word),
  );
  return 2 * count(STRONG) + count(WEAK) + count(LIGHT_VERBS) + particulars.length;
}
