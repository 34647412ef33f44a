// The kinds of sentence that are true whatever happened to an order.
import { isEveryday } from './vocabulary';
import { words } from './wording';

const FESTIVAL = `
  diwali | deepavali | holi | eid | christmas | new year | pongal | onam | navratri | dussehra | durga puja | ganesh chaturthi | raksha bandhan | rakhi | lohri |
  baisakhi | sankranti | ugadi | republic day | independence day | birthday | anniversary | holidays? | festive | festival | t[y]?oh[a]+r[a-z]* | janamdin | janmdin | nay[ae] saal`;

const COURTESY = words(`
  ^(?:hi|hello|hey|dear|greetings|namaste|namaskar|good (?:morning|afternoon|evening|day|night))(?: there| from)?(?: (?!please)[a-z]+){0,3}$ | ^(?:good|great) news$ | greetings | ^(?:just |please )?ask(?: us)?(?: anything)?$ | aapka (?:din|weekend|hafta|saal) [a-z ]*(?:ho|rahe)$ | aapka khushi | say (?:hello|hi|thanks|thank you) |
  ^(?:many |a big |heartfelt )?(?:thanks|thank you)(?: so much| very much| a lot| a ton)?(?: [a-z]+)?$ |
  (?:thanks|thank you|grateful|thankful)(?: so much| very much| a lot)? for (?:your|being|choosing|shopping|visiting|contacting|reaching|writing|getting in touch|calling|joining|signing up|subscribing|supporting|trusting|sharing|staying|stopping|reading|using|taking the time|letting us|bearing|all|the (?:feedback|review|love|support|kind)) |
  (?:^|we )(?:really |truly |sincerely |greatly |deeply )?(?:value|appreciate|cherish|care about|respect) | wish(?:es|ing)? you | means? (?:a lot|the world) | ^(?:your [a-z ]+|you) (?:matters?|means?|is important|are important) |
  (?:glad|happy|delighted|thrilled|grateful|lucky|proud|great|good|nice|honou?red) to (?:have|serve|see|meet|welcome|hear from) | ^welcome |
  hope (?:you|all|everything|your [a-z]+)(?: are| is| have| had)?(?: doing| having| going| keeping| been)?(?: an?)? (?:well|good|great|fine|safe|lovely|wonderful|nice|fantastic) | finds you well | ^how are you |
  (?:best|warm|warmest|good) wishes | seasons greetings | have an? (?:[a-z]+ ){1,3}(?:day|week|weekend|evening|morning|night|one|year|season) |
  ^(?:a very )?(?:happy|merry|shubh) | ^may (?:the|your|you) | enjoy (?:the|your) (?:long |lovely |festive )?(?:day|week|weekend|evening|holidays?|festivities|celebrations) | ^take care$ | ^stay (?:safe|healthy|well|warm|cool|dry|tuned|happy|hydrated|blessed|connected) |
  ^(?:(?:with )?(?:warm|kind|best|warmest) )?(?:regards|wishes)(?: [a-z]+){0,3}$ | ^(?:sincerely|cheers|best|warmly|goodbye|bye|with love|all the best)$ | ^team [a-z]+$ | ^(?:the )?(?:[a-z]+ ){1,2}team$ |
  see you soon | look(?:ing)? forward to (?:serving|seeing|welcoming) | (?:sorry|apologi[sz]e|apologies|regret)(?: for)? (?:any|the) inconvenience | ^we are sorry$ | ^sorry$ |
  dhanya[vw]aa?d | shukriya | aabhaa?r[a-z]* | shubh ?kaa?mna[a-z]* | mubarak | badhaa?i | s[vw]aa?gat | din (?:shubh|ac+h+a|mangalmay) | kaise (?:hain|ho) | kh[a]?yaa?l rakh[a-z]+ | dhyaa?n rakh[a-z]+ |
  (?:khush|swasth|surakshit) rah[a-z]+ | (?:sab|aap) (?:theek|thik|ach+h?e|badhiya) | asuvidha ke liye`);

const TOPIC = words(`
  _topic | _contact | ${FESTIVAL} |
  support | help ?(?:line|desk|cent(?:re|er)|section|page) | customer (?:care|service) | (?:here|happy|glad|available|love) to (?:help|assist) | here for you | (?:can|may) (?:we|i) (?:help|assist) | for (?:help|assistance) |
  questions? | quer(?:y|ies) | (?:contact|call|email|message|text|whatsapp|reach|visit|follow|find|join|rate|tell|write to|chat with|talk to|connect with) us | reach out | get in touch | live chat | faqs? |
  (?:team|agents?|someone|we|executive) will (?:respond|reply|contact|call|be in touch) | ^(?:just |please |simply )*reply$ | let us know (?:how we|if you have) | ^(?:please )?let us know$ | what you think | we (?:usually |always |aim to )?(?:respond|reply|answer) | point of contact | refer a friend | spread the word | business | our (?:new )?(?:address|location|number|staff|founders?|company|brand) | se baat kar | p[ou]+chh?(?:iye|ein) | ^we are (?:always )?here | unsubscribe | opt out | preferences |
  feedback | reviews? | survey | suggestions? | opinions? | your experience | hear from you | how (?:did we|are we|we are) do(?:ing)? |
  stores? | shops? | showrooms? | branch(?:es)? | outlets? | offices? | studio | cafe | warehouse | (?:business|working|opening|office) hours | we are (?:open|closed|available|hiring|located|based) | maintenance | service cent(?:re|er) |
  website | app | blog | newsletter | instagram | facebook | twitter | youtube | linkedin | social media | community | careers | podcast | workshops? | webinars? | events? | exhibition |
  collection | catalog(?:ue)? | range | products? | launch[a-z]* | menu | recipes? | flavou?rs? | sale | (?:loyalty|rewards|referral) program(?:me)? | warranty | guides? | manual | tutorials? | ^(?:pro |care )?tips? | ^fun fact |
  polic(?:y|ies) | terms | privacy | your (?:personal )?(?:data|information|security|safety|satisfaction) | fraud[a-z]* | scam[a-z]* | phishing | passwords? |
  handmade | handcrafted | made (?:from|in|with|of|by) | recycl[a-z]+ | sustainab[a-z]+ | organic | eco friendly | packaging | quality | founded | awards? | our (?:mission|story|customers|team) |
  madad | sahaa?yata | se[vw]a | sampark | sa[vw]aa?l[a-z]* | jaa?nkaa?ri | dukaa?n | sujha+[vw] | raa?ye? | anubhav | humein (?:call|whatsapp|message|email|follow|likh[a-z]+) | saa?vdhaa?n | grahak | khul[aie] (?:hai|hain|rah[a-z]+) | p[ou]+chna | service | rai | bataiye`);

/** Leads to a link, which is judged by itself. */
const LEAD_IN = words(
  `^(?:please )?(?:visit|see|(?:take|have) a look|(?:drop|stop|come) by|(?:read|learn|find out|know) more(?: at| here)?|(?:for )?more (?:details|information|info)(?: at| here| visit)?)$`,
);

/** "Open the app to square up": a purpose that is not listed here could be paying. */
const UNKNOWN_PURPOSE = words(`
  to (?!(?:the|an?|our|us|you|your|all|every|everyone|[a-z]+day|mon|fri|sat|sun|_[a-z]+|\\d+|help|assist|serve|serving|hear|hearing|see|seeing|know|learn|read|explore|discover|browse|find|join|meet|
    welcome|welcoming|have|announce|introduce|inform|share|say|thank|wish|rate|review|improve|answer|ask|chat|talk|speak|reach|contact|call|write|visit|follow|subscribe|unsubscribe|opt|stay|prevent|protect|
    celebrate|bring|check in|keep|offer|provide|providing|quality|be|get (?:in touch|updates|tips|the latest|help)|manage|change)(?![a-z]))[a-z]+`);

/** Ways to speak of the customer that say nothing of what they did or must do. */
const PLAIN_YOU = words(
  `(?:thank|thanks to|to|for|with|from|like|wish|wishes|wishing|help|helping|assist|serve|serving|see|seeing|have|having|appreciate|value|finds|bring|brings|welcome|meet|contact|call|inform|let|tell|protect) you |
  you (?:can|may|could|would)(?: also| always| now)? (?:reach|contact|call|email|write|chat|message|find|visit|follow|read|browse|explore|unsubscribe|opt|change|manage|update|reply|share|rate|download|learn|view|check|count|ask|take|spare|tell|let|get in touch|join|subscribe|use|see) |
  you (?:may|might) have$ | you (?:have )?(?:subscribed|signed up) | you (?:have|face) (?:any |a )?(?:[a-z]+ )?(?:questions?|quer(?:y|ies)|feedback|suggestions?|concerns?|doubts?) | (?:hope|how are|are|how do|how would|how did) you | you (?:think|matter|mean|are important|like|love|prefer|would like)`,
  'g',
);

/** A business speaking of itself, in words that no short list could cover: what it sells, where, and made of what. */
const ABOUT_THE_BUSINESS = words('^(?:(?:all|every|each)(?: of)? )?(?:our|we|hamara|hum) | ^(?:every|all)');
const THE_CUSTOMER = words('you | your | aap[a-z]*');
const WELL_WISHING = words(
  `${FESTIVAL} | ^wishing you | ^have an? | ^(?:pro |care )?tips? | shubh ?kaa?mna[a-z]* | s[vw]aa?gat`,
);
const GREETING = words('^(?:hi|hello|hey|dear|namaste) [a-z]+$');

export function kindOf(clause: string, names: Set<string>): 'courtesy' | 'information' | null {
  if (GREETING.test(clause)) return 'courtesy';
  if (!isPlain(clause, names)) return null;
  if (TOPIC.test(clause) || LEAD_IN.test(clause)) return 'information';
  return COURTESY.test(clause) ? 'courtesy' : null;
}

function strangeWordsAllowed(clause: string): number {
  if (ABOUT_THE_BUSINESS.test(clause)) return THE_CUSTOMER.test(clause) ? 1 : 3;
  return WELL_WISHING.test(clause) ? 2 : 0;
}

/** Whether a clause keeps to everyday words and `names`, and asks nothing unknown of the customer. */
export function isPlain(clause: string, names: Set<string>): boolean {
  const strange = clause.split(' ').filter((word) => !isEveryday(word) && !names.has(word));
  const withNames = clause.replace(/(?<=\bto )[a-z]+/g, (word) => (names.has(word) ? '_name' : word));
  return (
    strange.length <= strangeWordsAllowed(clause) &&
    // "We boxed it up": an unknown verb in the past tense reports an event.
    !strange.some((word) => word.endsWith('ed')) &&
    !words('you').test(clause.replace(PLAIN_YOU, ' ')) &&
    !UNKNOWN_PURPOSE.test(withNames)
  );
}
