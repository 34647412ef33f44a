// The kinds of sentence that are true whatever happened to an order.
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
  ['(?:to )?(?:this|the) (?:message|email|mail|sms|number|chat)(?! is) | is (?:message|number)', ''],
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
    '(?:see|seeing|serve|serving) you again | (?:visit|shop with)(?: us)? again | (?:phir|fir|dobara) (?:milenge|aaiye|aayein|padhar[a-z]+)',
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
  ['(?:just |only )?(?:a|one) (?:call|message|text) away', '_topic'],
  [
    '(?:takes? |spare )(?:only |just )?(?:a few|two|2|five|5) minutes | quick(?= survey| question| tip| hello)',
    '',
  ],
  ['(?:rest of (?=your|the))(?:your|the) | (?:week|year|day) ahead', 'day'],
  ['your(?= (?:account )?password) | (?<=your )account(?= settings| preferences)', ''],
  ['gift cards? | gift wrapping | new arrivals', 'products'],
  ['(?:will )?(?:never|do not) (?:sell|share)(?= your (?:personal )?(?:data|information))', 'protect'],
  ['(?<=(?:data|information) is (?:safe and )?)secure', 'safe'],
  ['(?:joy|happiness|peace|health|prosperity) and success', 'joy'],
  ['jaldi? hi | bahut jaldi', 'soon'],
];
const IDIOM_PATTERNS = IDIOMS.map(([source, plain]) => [words(source, 'g'), plain] as const);

export function withoutIdioms(text: string): string {
  return IDIOM_PATTERNS.reduce((rest, [idiom, plain]) => tidy(rest.replace(idiom, ` ${plain} `)), text);
}

const FESTIVAL = `
  diwali | deepavali | holi | eid | christmas | new year | pongal | onam | navratri | dussehra | durga puja | ganesh chaturthi | raksha bandhan | rakhi | lohri |
  baisakhi | sankranti | ugadi | republic day | independence day | birthday | anniversary | holidays? | festive | festival | t[y]?oh[a]+r[a-z]* | janamdin | janmdin | nay[ae] saal`;

const COURTESY = words(`
  ^(?:hi|hello|hey|dear|greetings|namaste|namaskar|good (?:morning|afternoon|evening|day|night))(?: there| from)?(?: [a-z]+){0,3}$ |
  ^(?:many |a big |heartfelt )?(?:thanks|thank you)(?: so much| very much| a lot| a ton)?(?: [a-z]+)?$ |
  (?:thanks|thank you|grateful|thankful)(?: so much| very much| a lot)? for (?:your|being|choosing|shopping|visiting|contacting|reaching|writing|getting in touch|calling|joining|signing up|subscribing|supporting|trusting|sharing|staying|stopping|reading|using|taking the time|letting us|bearing|all|the (?:feedback|review|love|support|kind)) |
  we (?:really |truly |sincerely |greatly |deeply )?(?:value|appreciate|cherish|care about|respect) | ^(?:your [a-z ]+|you) (?:matters?|means?|is important|are important) |
  (?:glad|happy|delighted|thrilled|grateful|lucky|proud|great|good|nice|honou?red) to (?:have|serve|see|meet|welcome|hear from) | ^welcome |
  hope (?:you|all|everything|your [a-z]+)(?: are| is| have| had)?(?: doing| having| going| keeping| been)?(?: an?)? (?:well|good|great|fine|safe|lovely|wonderful|nice|fantastic) | finds you well | ^how are you |
  ^(?:we )?wish(?:ing)? you | (?:best|warm|warmest|good) wishes | seasons greetings | have an? (?:[a-z]+ ){1,3}(?:day|week|weekend|evening|morning|night|one|year|season) |
  ^(?:a very )?(?:happy|merry|shubh) | ^may (?:the|your|you) | enjoy (?:the|your) (?:day|week|weekend|evening|holidays?|festivities|celebrations) | ^take care$ | ^stay (?:safe|healthy|well|warm|cool|dry|tuned|happy|hydrated|blessed|connected) |
  ^(?:(?:with )?(?:warm|kind|best|warmest) )?(?:regards|wishes)(?: [a-z]+){0,3}$ | ^(?:sincerely|cheers|best|warmly|goodbye|bye|with love|all the best)$ | ^team [a-z]+$ | ^(?:the )?(?:[a-z]+ ){1,2}team$ |
  see you soon | look(?:ing)? forward to (?:serving|seeing|welcoming) | (?:sorry|apologi[sz]e|apologies|regret)(?: for)? (?:any|the) inconvenience | ^we are sorry$ | ^sorry$ |
  dhanya[vw]aa?d | shukriya | aabhaa?r[a-z]* | shubh ?kaa?mna[a-z]* | mubarak | badhaa?i | s[vw]aa?gat | din (?:shubh|ach+h?a|mangalmay) | kaise (?:hain|ho) | kh[a]?yaa?l rakh[a-z]+ | dhyaa?n rakh[a-z]+ |
  (?:khush|swasth|surakshit) rah[a-z]+ | (?:sab|aap) (?:theek|thik|ach+h?e|badhiya) | asuvidha ke liye`);

const TOPIC = words(`
  _topic | _contact | ${FESTIVAL} |
  support | help ?(?:line|desk|cent(?:re|er)|section|page) | customer (?:care|service) | (?:here|happy|glad|available|love) to (?:help|assist) | here for you | (?:can|may) (?:we|i) (?:help|assist) | for (?:help|assistance) |
  questions? | quer(?:y|ies) | (?:contact|call|email|message|text|whatsapp|reach|visit|follow|find|join|rate|tell|write to|chat with|talk to|connect with) us | reach out | get in touch | live chat | faqs? |
  (?:team|agents?|someone|we|executive) will (?:respond|reply|contact|call|be in touch) | ^(?:just |please |simply )*reply$ | ^(?:please )?let us know(?:$| (?:how we|what you think|if you have)) | unsubscribe | opt out | preferences |
  feedback | reviews? | survey | suggestions? | opinions? | your experience | hear from you | how (?:did|are) we do(?:ing)? |
  stores? | shops? | showrooms? | branch(?:es)? | outlets? | offices? | studio | cafe | warehouse | (?:business|working|opening|office) hours | we are (?:open|closed|available|hiring|located|based) | maintenance | service cent(?:re|er) |
  website | app | blog | newsletter | instagram | facebook | twitter | youtube | linkedin | social media | community | careers | podcast | workshops? | webinars? | events? | exhibition |
  collection | catalog(?:ue)? | range | products? | launch[a-z]* | menu | recipes? | flavou?rs? | sale | (?:loyalty|rewards|referral) program(?:me)? | warranty | guides? | manual | tutorials? | ^(?:pro |care )?tips? | ^fun fact |
  polic(?:y|ies) | terms | privacy | your (?:personal )?(?:data|information|security|safety|satisfaction) | fraud[a-z]* | scam[a-z]* | phishing | passwords? |
  handmade | handcrafted | made (?:from|in|with|of|by) | recycl[a-z]+ | sustainab[a-z]+ | organic | eco friendly | packaging | quality | founded | awards? | our (?:mission|story|customers|team) |
  madad | sahaa?yata | se[vw]a | sampark | sa[vw]aa?l[a-z]* | jaa?nkaa?ri | dukaa?n | sujha+[vw] | raa?ye? | anubhav | humein (?:call|whatsapp|message|email|follow|likh[a-z]+) | saa?vdhaa?n | grahak`);

/** Leads to a link, which is judged by itself. */
const LEAD_IN = words(
  `^(?:please )?(?:visit|see|(?:read|learn|find out|know) more(?: at| here)?|(?:for )?more (?:details|information|info)(?: at| here| visit)?)$`,
);

/** "Open the app to square up": a purpose that is not listed here could be paying. */
const UNKNOWN_PURPOSE = words(`
  to (?!(?:the|an?|our|us|you|your|all|every|everyone|[a-z]+day|mon|fri|sat|sun|_[a-z]+|\\d+|help|assist|serve|serving|hear|hearing|see|seeing|know|learn|read|explore|discover|browse|find|join|meet|
    welcome|welcoming|have|announce|introduce|inform|share|say|thank|wish|rate|review|improve|answer|ask|chat|talk|speak|reach|contact|call|write|visit|follow|subscribe|unsubscribe|opt|stay|prevent|protect|
    celebrate|bring|offer|provide|providing|quality|be|get (?:in touch|updates|tips|the latest|help)|manage|change)(?![a-z]))[a-z]+`);

/** Ways to speak of the customer that say nothing of what they did or must do. */
const PLAIN_YOU = words(
  `(?:thank|thanks to|to|for|with|from|like|wish|wishing|help|helping|assist|serve|serving|see|seeing|have|having|appreciate|value|finds|bring|brings|welcome|meet|contact|call|inform|let|tell|protect) you |
  you (?:can|may)(?: also| always| now)? (?:reach|contact|call|email|write|chat|message|find|visit|follow|read|browse|explore|unsubscribe|opt|change|manage|update|reply|share|rate|download|learn|view|check|count|ask) |
  you (?:have|face) (?:any |a )?(?:[a-z]+ )?(?:questions?|quer(?:y|ies)|feedback|suggestions?|concerns?|doubts?) | (?:hope|how are|are) you | you (?:think|matter|mean|are important|like|love|prefer|would like)`,
  'g',
);

function isImpersonal(clause: string): boolean {
  return !words('you').test(clause.replace(PLAIN_YOU, ' '));
}

/** `names` are the capitalised words of the sentence, which "to" may lead to. */
export function kindOf(clause: string, names: Set<string>): 'courtesy' | 'information' | null {
  if (!isPlain(clause, names)) return null;
  if (TOPIC.test(clause) || LEAD_IN.test(clause)) return 'information';
  return COURTESY.test(clause) ? 'courtesy' : null;
}

export function isPlain(clause: string, names: Set<string>): boolean {
  const withNames = clause.replace(/(?<=\bto )[a-z]+/g, (word) => (names.has(word) ? '_name' : word));
  return isImpersonal(clause) && !UNKNOWN_PURPOSE.test(withNames);
}
