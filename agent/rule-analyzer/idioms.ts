import { tidy, words } from './wording';

const SECRET =
  '(?:(?:your|any|an?|the|apna|apni|apne|aapka) )?(?:(?:full|card|upi|bank|atm|login|account) )*(?:otps?|pins?|cvv|passwords?|details|numbers?|credentials)';
const listOf = (item: string): string => `${item}(?:(?: ,| or| and| ya| aur)* ${item})*`;
const SECRETS = listOf(SECRET);
const METHODS = listOf(
  '(?:all )?(?:major )?(?:upi|(?:credit|debit)(?: cards?)?|cards?|net ?banking|wallets?|cash(?: on delivery)?|emi)',
);
const PERIOD =
  '(?:week|weekend|month|year|season|festive season|summer|winter|spring|autumn|monsoon|diwali|holi|christmas|holiday|morning|evening|[a-z]+day|special day|festival)';

/**
 * Set phrases whose cautionary words are innocent. Each becomes `_topic` if it makes a harmless clause by itself,
 * or plainer words if it does not. Whatever stands around it is still examined.
 */
const IDIOMS: [string, string][] = [
  [
    `(?:will |would )?(?:never|not) (?:ever )?(?:call (?:or [a-z]+ )?(?:you )?to )?(?:asks?|requests?)(?: you)?(?: for| to share)? ${SECRETS}`,
    '_topic',
  ],
  [
    `(?:remember (?:, |to |that )?)?(?:never|do not) (?:share|disclose|reveal) ${SECRETS}(?: with anyone(?: else)?)?`,
    '_topic',
  ],
  [`keep ${SECRETS} (?:safe|secure|private|secret|confidential)(?: and (?:secure|private))?`, '_topic'],
  [
    `${SECRETS} (?:kabhi |bhi |kisi |ke |saath |sath |se |ko )*(?:share (?:na|mat|nahi) karein|(?:na|mat) (?:share karein|bata[a-z]+)|nahi (?:maa?ng|p[ou]+chh?)[a-z]+)`,
    '_topic',
  ],
  ['(?:do not|never) (?:click|open|tap)(?: on)? (?:suspicious|unknown) links', '_topic'],
  [`^we accept ${METHODS}(?: at (?:all )?our stores)?(?= ,$|$)`, '_topic'],
  [
    `${listOf('(?:refunds?|returns?|shipping|delivery|cancellation|exchange)')} (?:policy|policies)`,
    'policy',
  ],
  ['free (?:shipping|delivery)(?: on| for)(?: all)? orders(?: (?:above|over) _amount)?', '_topic'],
  [
    '^we (?:now |also )?(?:ship|deliver) (?:across|all over|throughout|nationwide|worldwide|to (?:over |more than |all |most )[0-9 ]*(?:pin codes)?)',
    '_topic',
  ],
  ['(?:\\d+ percent off|a discount) (?:on )?your next (?:order|purchase|visit)', '_topic'],
  ['(?<=sale.{0,60})(?:up ?to )?\\d+ percent(?: off)?', ''],
  [
    '(?:this is an? (?:automated|automatic|auto generated|system generated) |yeh? ek (?:automated|automatic) )(?:message|email|sms|notification)',
    '_topic',
  ],
  ['(?:do not|no need to) (?:reply|respond)', '_topic'],
  ['(?:do not|never) hesitate to | feel free to', 'please'],
  [
    '(?:to )?(?:stop|opt out of|no longer (?:wish|want) to) (?:receiv(?:e|ing) )?(?:these |our |promotional |marketing )*(?:messages|emails|updates)',
    'unsubscribe',
  ],
  [
    '(?:should you |do you |you )?(?:ever )?(?:need|require) (?:any |more |further |some )*(?:help|assistance|anything(?: else)?|support|a hand|information|us)',
    'have questions',
  ],
  ['(?:is there )?anything else | should you have', 'any questions'],
  [
    'any (?:other )?(?:issues?|problems?|trouble) | (?:koi|kisi) (?:bhi )?(?:dikkat|samasya|problem|pareshani|issue)',
    'any questions',
  ],
  ['(?:get|getting|write|call you|be) back(?: to you)?(?= shortly| soon| within| as soon| ,|$)', 'respond'],
  ['as soon as (?:possible|we can) | (?:within|in) \\d+ minutes', 'soon'],
  [
    '(?:to )?(?:see|seeing|serve|serving|welcome|welcoming) you (?:again|back) | (?:visit|shop with)(?: us)? again | (?:phir|fir|dobara) (?:milenge|aaiye|aayein|padhar[a-z]+)',
    '_topic',
  ],
  ['(?<=thanks |thank you )(?:once )?again | once again(?= , thank)', ''],
  ['welcome back', 'welcome'],
  ['check out(?= our| the (?:new|latest)| what is new)', 'explore'],
  ['(?:a |an )?(?:valued |important )?part of', 'in'],
  ['it (?:was|is|has been) (?:a|our|always a) (?:real )?(?:pleasure|privilege|joy)', '_topic'],
  [
    '(?<=we (?:really |truly )?appreciate )it | (?:it|that|this) (?:really )?(?:helps us|means (?:a lot|the world))',
    '_topic',
  ],
  ['^this is(?= [a-z]+(?: [a-z]+)? (?:from|at|with) )', '_topic'],
  [`this(?= ${PERIOD}(?![a-z]))`, 'the'],
  ['(?<=note |know |announce |share |hope |inform you )that | did you know | please note', ''],
  ['(?:open|available) (?:until|till) | not open | remains? (?:closed|open)', 'open'],
  ['(?:opens? at _time and )?clos(?:e|es|ing) (?:at|early)', 'open'],
  ['due to | your next visit | your way(?= ,|$)', ''],
  [
    '(?:send|drop|leave) us(?= an? (?:message|email|line|note|review|rating)| your feedback) | leave(?= a review| a rating| feedback| your feedback)',
    'share',
  ],
  ['(?:sending|send) (?:you )?(?=(?:our )?(?:warm|best|good) wishes)(?:our|warm|best|good)', 'best'],
  ['(?:keep|keeping) (?:you (?:posted|updated|informed)|in touch|smiling)', '_topic'],
  ['(?:this|the) (?:message|email) (?:was|is) sent (?:by|from)', '_topic'],
  ['keep an eye on', 'follow'],
  ['(?<=glad |happy |delighted )(?:that )?you are (?:here|with us)', 'to have you'],
  ['(?:just )?a (?:quick|short|little) (?:note|message|hello)', 'a note'],
  ['(?:just |only )?(?:a|one) (?:call|message|text) away', '_topic'],
  [
    '(?:takes? |spare )(?:only |just )?(?:a few|two|2|five|5) minutes | quick(?= survey| question| tip| hello)',
    '',
  ],
  ['(?:rest of (?=your|the))(?:your|the) | (?:week|year|day) ahead', 'day'],
  ['your(?= (?:account )?password) | (?<=your )account(?= settings| preferences)', ''],
  ['gift cards? | gift wrapping | new arrivals', 'products'],
  ['(?:will )?(?:never|do not) (?:sell|share|rent)(?= your (?:personal )?(?:data|information))', 'protect'],
  ['(?<=(?:data|information) is (?:safe and )?)secure', 'safe'],
  ['(?:joy|happiness|peace|health|prosperity) and success', 'joy'],
  ['jaldi? hi | bahut jaldi', 'soon'],
  ['(?<=ho )to', 'toh'],
  [
    '(?<=(?:rai|raye?|feedback|sujha+v|review) (?:zaroor |jarur )?)(?:dein|de|dijiye|bhejein) | (?<=likh ?(?:kar|ke) )bhej[a-z]+',
    'bataiye',
  ],
  ['(?:if )?there is anything (?:else )?we can (?:do for you|help(?: you)? with)', 'if you have questions'],
  ['(?:this|the) (?:number|mailbox|inbox|address) is not monitored | save (?:this|our) number', '_topic'],
  ['you (?:are receiving|received) (?:this|these)(?: (?:email|message)s?)?', '_topic'],
  ['(?:do not forget|remember) to(?= follow| subscribe| rate)', 'please'],
  ['it is(?= (?:great|good|nice|lovely|wonderful) to)', ''],
  ['(?<=shared |passed )it(?: on)?(?= with| to)', ''],
  ['to yours | (?<=you )and yours | 100 percent(?! off)', ''],
  ['(?:the )?(?:delay in (?:replying|responding|our reply)|late reply)', 'the inconvenience'],
  ['(?:to )?(?:this|the) (?:message|email|mail|sms|number|chat)(?! is) | is (?:message|number)', ''],
  ['no worries | do not worry | koi baat nahi', 'please'],
];
const IDIOM_PATTERNS = IDIOMS.map(([source, plain]) => [words(source, 'g'), plain] as const);

export function withoutIdioms(text: string): string {
  return IDIOM_PATTERNS.reduce((rest, [idiom, plain]) => tidy(rest.replace(idiom, ` ${plain} `)), text);
}
