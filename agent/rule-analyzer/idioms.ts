import { SET_PHRASES } from './set-phrases';
import { tidy, words } from './wording';

const PERIOD =
  '(?:week|weekend|month|year|season|festive season|summer|winter|spring|autumn|monsoon|diwali|holi|christmas|holiday|morning|evening|[a-z]+day|special day|festival)';

/** Phrases whose cautionary words are innocent, each with plainer words. `_theirs` is something that was bought. */
const REPHRASINGS: [string, string][] = [
  [
    `(?:prices )?start(?:s|ing)? (?:at|from) (?:just |only )?_amount |
     (?:orders|purchases|gifts|products) (?:above|over|under) _amount | (?<=_topic )(?:above|over) _amount`,
    '',
  ],
  [
    '(?<=questions? |query |queries |help |assistance )(?:about|with|regarding|on) (?:your|an|any|the) order',
    '',
  ],
  [
    `(?<=(?:enjoy|enjoying|love|loving|like|liking|rate|review|with|of|about|was) )your (?:recent |new |latest )?(?:order|purchase|delivery|items?) |
     (?:your|aapka) delivery experience | (?<=hope you (?:enjoy|love|like) )(?:it|the product)`,
    '_theirs',
  ],
  [
    `(?:you can )?track your (?:order|parcel|package|shipment|delivery) |
     we will (?:let you know|notify you|update you|text you|email you) (?:when|once|as soon as) (?:it|your order) (?:ships|is (?:shipped|dispatched|on its way))(?= ,|$) |
     (?:the|our|your) delivery (?:agent|partner|executive|person) will call(?: you)?(?: before (?:arriving|arrival|delivery))?`,
    '_topic _theirs',
  ],
  ['(?:support|help ?desk) (?:ticket|request) | (?:latest|new|this months) issue', 'support'],
  [
    `(?<=(?:password|profile|preferences|address|number) [a-z ]{0,20}(?:changed|updated|reset) )successfully |
     if this was not you`,
    '',
  ],
  ['(?:can not|can hardly) wait to(?= see| show| share| welcome| meet)', 'happy to'],
  [
    `(?:re)?charge(?= (?:the|your) [a-z]+ (?:fully|before|overnight|for)) | charging (?:cable|port|case) |
     free of (?:charge|cost) | at no (?:extra )?(?:charge|cost)`,
    '',
  ],
  [
    '(?:takes?|will take|it takes|it only takes|it will only take) (?:only |just |less than |under |about )?(?:a|one|a few|two|three|five|\\d+) (?:minutes?|seconds)(?<=(?:survey|feedback|review|form|poll).{0,80})',
    '',
  ],
  [
    '(?:complete|finish|fill in|fill out|submit)(?= (?:our|a|this|the|your) (?:[a-z0-9]+ ){0,2}(?:survey|review|feedback))',
    'take',
  ],
  [
    `(?<=(?:follow|subscribe|rate|rating|review) )(?:karna|dena) (?:na|mat) bh[ou]+l[a-z]+ |
     (?<=(?:feedback|sujha+v|rai) ka (?:humein )?)int[ae]za+r`,
    '',
  ],
  [
    '(?<=(?:collection|stock|range|menu|store|app|sale) [a-z ]{0,20})(?:shuru|launch|update|open|shift|tez|behtar|aasaan) ho (?:gaya|chuk[aie])',
    '',
  ],
  ['(?:do not|never) hesitate to | feel free to', 'please'],
  [
    '(?:to )?(?:stop|opt out of|no longer (?:wish|want) to) (?:receiv(?:e|ing) )?(?:these |our |promotional |marketing )*(?:messages|emails|updates)',
    'unsubscribe',
  ],
  [
    '(?:should you |do you |you )?(?:ever )?(?:need|require) (?:any |more |further |some )*(?:help|assistance|anything(?: else| at all)?|support|a hand|information|us)',
    'have questions',
  ],
  [
    '(?:is there )?anything (?:else|more)(?: (?:i|we) can help(?: you)? with)? | should you have',
    'any questions',
  ],
  [
    `any (?:other )?(?:issues?|problems?|trouble) | (?:koi|kisi) (?:bhi )?(?:dikkat|samasya|problem|pareshani|issue)`,
    'any questions',
  ],
  ['(?:get|getting|write|call you|be) back(?: to you)?(?= shortly| soon| within| as soon| ,|$)', 'respond'],
  ['as soon as (?:possible|we can) | (?:within|in) \\d+ minutes', 'soon'],
  [
    `(?<=thanks |thank you |hello |hi )(?:once )?again | step by step | for now(?<=bye for now) |
     once again(?= , thank)`,
    '',
  ],
  ['welcome back', 'welcome'],
  ['check out(?= our| the (?:new|latest)| what is new)', 'explore'],
  ['(?:a |an )?(?:valued |important )?part of', 'in'],
  [`this(?! today)(?= ${PERIOD}(?![a-z]))`, 'the'],
  ['(?<=note |know |announce |share |hope |inform you )that | did you know | please note', ''],
  ['(?:open|available) (?:until|till|late) | not open | remains? (?:closed|open|shut)', 'open'],
  ['(?:opens? at _time and )?clos(?:e|es|ing) (?:at|early)', 'open'],
  ['due to | your next visit | your way(?= ,|$)', ''],
  [
    `(?:send|drop|leave) us(?= an? (?:message|email|line|note|review|rating)| your feedback) |
     leave(?= a review| a rating| feedback| your feedback)`,
    'share',
  ],
  ['(?:sending|send) (?:you )?(?=(?:our )?(?:warm|best|good) wishes)(?:our|warm|best|good)', 'best'],
  ['keep an eye on', 'follow'],
  ['(?<=glad |happy |delighted )(?:that )?you are (?:here|with us)', 'to have you'],
  ['(?:just )?a (?:quick|short|little) (?:note|message|hello)', 'a note'],
  [
    `(?:takes? |spare )(?:only |just )?(?:a few|two|2|five|5) minutes | quick(?= survey| question| tip| hello)`,
    '',
  ],
  ['(?:rest of (?=your|the))(?:your|the) | (?:week|year|day) ahead', 'day'],
  ['your(?= (?:account )?password) | account(?= settings| preferences)', ''],
  [
    `(?:company |photo )?id cards? | (?:extension|ext) \\d+ | (?<=you )and your (?:family|loved ones) |
     (?<=aapko )aur aapka [a-z]+ | not even (?:with )?(?:us|our [a-z]+)$ | ek baar(?= zaroor| jarur) | if anything comes up |
     ki (?:taraf|or|ore) se | with anyone`,
    '',
  ],
  // What was bought does not change what is said of its payment.
  [
    `(?<=(?:payment|order)(?: of _amount)? )for (?:the|your) (?!refund|next|other|previous|last)[a-z]+(?: [a-z]+)??(?= (?:failed|did|was|is|has|could)(?![a-z]))`,
    '',
  ],
  ['(?<=our )(?:riders|drivers|couriers)', 'staff'],
  ['for (?:every|each) (?:order|purchase) | agl[aie] (?:order|kharid[a-z]*)', 'daily'],
  ['(?:bas )?(?:stop|help) (?:likh ?kar )?bhej[a-z]+ | (?:messages?|sms) band karne', 'unsubscribe'],
  ['(?:^|(?<=, ))i am(?= [a-z]+ (?:,|and|from|with|at) )', 'my name is'],
  ['gift cards? | gift wrap(?:ping)? | the product(?= during| page| manual)', 'products'],
  ['(?:will )?(?:never|do not) (?:sell|share|rent)(?= your (?:personal )?(?:data|information))', 'protect'],
  ['(?<=(?:data|information) is (?:safe and )?)secure', 'safe'],
  ['(?:joy|happiness|peace|health|prosperity) and success', 'joy'],
  ['jaldi? hi | bahut jaldi', 'soon'],
  ['(?<=ho )to', 'toh'],
  [
    `(?<=(?:rai|raye?|feedback|sujha+v|review) (?:zaroor |jarur )?)(?:dein|de|dijiye|bhejein) |
     (?<=likh ?(?:kar|ke) )bhej[a-z]+`,
    'bataiye',
  ],
  ['(?:if )?there is anything (?:else )?we can (?:do for you|help(?: you)? with)', 'if you have questions'],
  ['(?:do not forget|remember) to(?= follow| subscribe| rate)', 'please'],
  ['it (?:is|was)(?= (?:great|good|nice|lovely|wonderful) to)', ''],
  ['(?<=shared |passed )it(?: on)?(?= with| to)', ''],
  ['to yours | (?<=you )and yours | 100 percent(?! off)', ''],
  [
    '(?:the )?(?:delay in (?:replying|responding|our reply)|(?:late|slow|delayed) (?:reply|response))',
    'the inconvenience',
  ],
  ['(?:to )?(?:this|the) (?:message|email|mail|sms|number|chat)(?! is) | is (?:message|number)', ''],
  ['no worries | do not worry | koi baat nahi', 'please'],
];

const IDIOMS = [...SET_PHRASES.map((source) => [source, '_topic'] as const), ...REPHRASINGS].map(
  ([source, plain]) => [words(source, 'g'), plain] as const,
);

/** A set phrase becomes `_topic`. Whatever stands around an idiom is still examined. */
export function withoutIdioms(text: string): string {
  return IDIOMS.reduce((rest, [idiom, plain]) => tidy(rest.replace(idiom, ` ${plain} `)), text);
}
