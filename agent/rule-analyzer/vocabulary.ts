// The everyday words that harmless sentences are made of. No list of dangerous words is ever complete, so
// any other word may raise a doubt.
import { distance } from 'fastest-levenshtein';
import { isEnglish } from '../planner/language';

const GRAMMAR = `
  a an the and or of for to in on at by with from about as into over across around near via per between during within
  than if how what where why who which whenever wherever whether there here i me my we us our ours you your yourself
  they their he she his her its am is are was were be been being have has had do does can could may might will would
  all any each every some many much more most few several both other lot lots such very so too also just always ever
  often usually really truly simply even now soon shortly today tomorrow daily anytime everyone everything anyone
  anything someone something up out down please third party parties long right high low old young real main full less
  least further especially together itself ourselves one two three four five six seven ten twenty hundred first next
  same own like well yes`;

const COURTESY = `
  hi hello hey dear greeting welcome thank thanks thankful grateful gratitude appreciate appreciation value valuable
  cherish care respect trust patience understanding loyal loyalty kind kindness warm warmest regard sincere sincerely
  cheer best good great nice lovely wonderful fantastic amazing awesome beautiful pleasant happy happiness glad
  delight thrill excite proud lucky honour honor pleasure privilege joy joyful joyous peace peaceful prosperous
  prosperity bright light bless blessing health healthy safe safety merry hope wish love laughter smile fun sweet
  special heart heartfelt deeply greatly entire whole fill full bring celebrate celebration enjoy relax restful cosy
  cozy colourful colorful sorry apology apologise apologize regret inconvenience cause bear goodbye bye sir madam maam
  friend family customer member guest patron folks people person world mean matter important priority top satisfaction
  choose choosing shop shopping continued fine warmly tuned hydrated dry cool`;

const TIME = `
  day week weekend weekday month year hour minute moment time timing morning afternoon evening night noon season
  seasonal holiday festive festival festivity occasion birthday anniversary summer winter spring autumn monsoon rain
  weather clock round monday tuesday wednesday thursday friday saturday sunday mon tue wed thu fri sat sun january
  february march april june july august september october november december public national ist early future since
  annual upcoming schedule except diwali deepavali holi eid christmas pongal onam navratri dussehra durga puja ganesh
  chaturthi raksha bandhan rakhi lohri baisakhi sankranti ugadi republic independence`;

const SERVICE = `
  help helpful helpline helpdesk desk assist assistance support service serve team staff agent executive
  representative expert colleague contact call phone email mail message text sms chat whatsapp write talk speak reach
  touch connect reply respond response answer ask question query doubt concern enquiry inquiry request hear listen let
  know tell say share inform information info detail note number toll free line live online available open closed
  working work business office further general feedback review rate rating survey opinion suggestion suggest idea
  thought think experience improve improvement better short brief honest word voice comment subscribe unsubscribe stop
  opt preference prefer setting notification profile manage change update language english hindi regional list
  promotional marketing communication policy term condition privacy private data personal protect protection security
  serious seriously fraud fraudster fraudulent scam scammer phishing fake suspicious beware alert aware careful
  official pretend report password strong unique regular regularly caller record training purpose quality monitor
  automated point name introduce get take give make go come see look find meet visit drop stay follow join sign read
  learn browse explore discover view watch download use show check refer spread invite feel pass switch assign explain
  publish reopen shut renovate post mention enjoy cook taste wear travel train guide pair suit match reduce keep save
  receive prevent count offer provide strive aim commit committed believe try host move relocate locate base launch
  announce add expand grow hire redesign refresh design build built`;

const BUSINESS = `
  store showroom branch outlet studio cafe warehouse centre center location address city town area road street mall
  floor nearest nearby local home country india website web site page section app mobile version feature blog post
  article newsletter news story video channel podcast social media instagram facebook twitter youtube linkedin
  community career job opening role workshop webinar event exhibition session class collection catalog catalogue range
  product brand company style trend colour color size menu recipe flavour flavor sale reward referral program
  programme warranty guide manual tutorial faq tip trick fact inspiration new latest fresh favourite favorite popular
  easy easier simple faster smooth big small wide little maintenance planned unavailable upgrade packaging made
  handmade handcrafted recycle recyclable sustainable organic eco friendly natural material paper cotton plastic plant
  tree planet award mission journey founded parking search dark mode android ios play content sneak peek highlight run
  fit own craft artisan design designer maker source ethical environment green clean free premium fine classic modern
  limited edition gift art book read library music food coffee tea kitchen garden fashion clothing stationery
  electronic accessory gadget device office school kid children men women everyday daily weekly monthly partner
  supplier retail pvt ltd private test longer storage wash care use user direction map entrance wheelchair accessible
  accessibility wifi pet volunteer charity donate poll contest photo picture tag hashtag recommend recommendation
  insight input encouragement convenience comfort wellbeing dedicated knowledgeable professional glad eager constantly
  continually hard excellent exceptional possible`;

const HINGLISH = `
  aap aapka aapko aapse apna apni apne hum humein humse hamara main mera hai hain ho hoon hun hoga hogi honge tha thi
  ka ki ke ko se mein me par pe tak liye saath sath aur ya bhi hi ji to agar yadi koi kisi kuch sab sabhi saare sare
  har ek bahut bohot bahot zyada adhik hamesha kabhi ab aaj kal zaroor jarur kya kaisa kaisi kaise kar karein karna
  karne karke karte karti karta karenge karegi karega sakte sakti raha rahe rahi rahega rahegi rahenge rahiye rahein
  raho rakhiye rakhein rakhna gaya aa aaye aaiye laaye namaste namaskar dhanyavaad dhanyavad dhanyawad dhanyawaad
  shukriya aabhar aabhari abhaar swagat svagat shubh shubhkamnayein shubhkamnaye shubhkaamnayein shubhkamna mubarak
  badhai badhaai hardik dil dher saari mangalmay khush khushi khushiyan khushiyon swasth surakshit suraksha sehat
  khayal khyal dhyan theek thik accha achha acha acche achhe acchi badhiya umeed ummeed asha din raat subah shaam sham
  dopahar hafte mahine saal samay waqt tyohaar tyohar tyoharon janamdin janmdin naya naye nayi chutti chhutti dauraan
  dauran avsar parivaar parivar ghar dost doston somvar somvaar mangalvar budhvar guruvar shukravar shanivar shanivaar
  ravivar ravivaar itvaar roz rozana khula khuli khule khulta khulti khulega band dukaan dukan shehar madad sahayata
  sahaayata seva sewa sampark sawal sawaal saval sawalon prashn jankari jaankari jawab baat sujhav sujhaav rai raay
  raye anubhav grahak taiyaar taiyar tayyar hazir uplabdh chahiye zaroorat poochna puchna poochiye poochein puchiye
  bataiye batayein bataye batao likh likhein likhiye dekhein dekhiye dekhe padhein padhiye judne judiye jude judein
  chunne lagi laga pasand keemti zaroori mahatvapurn mayne bharosa bharose vishwas sahyog pyaar pyar dhairya asuvidha
  khed maafi maaf savdhan saavdhan dhokhadhadi bante bane taraf or wale wali behtar prathmikta bejhijhak besankoch
  shandaar shaandaar sukhad anand pyara pyari khaas khas behtareen hafta parv mauke mauka ghante bol bolein milte jud
  judi hamein sada humesha chuna`;

const setOf = (...lists: string[]): Set<string> => new Set(lists.join(' ').trim().split(/\s+/));
const EVERYDAY = setOf(GRAMMAR, COURTESY, TIME, SERVICE, BUSINESS, HINGLISH);
const FAMILIAR = setOf(COURTESY, SERVICE, BUSINESS);

const ENDINGS: [RegExp, string][] = [
  [/(?:s|ed|ing|ly)$/, ''],
  [/(?:es|ed|ing)$/, 'e'],
  [/es$/, ''],
  [/ie[sd]$/, 'y'],
  [/(.)\1(?:ed|ing)$/, '$1'],
];

const isIn = (list: Set<string>, word: string): boolean =>
  list.has(word) || ENDINGS.some(([ending, stem]) => list.has(word.replace(ending, stem)));

export function isEveryday(word: string): boolean {
  return /^(?:_[a-z]+|@[a-z0-9]+|\d+)$/.test(word) || isIn(EVERYDAY, word);
}

/** A word of small talk or of a shop's news, as against one that any sentence may have. */
export function isFamiliar(word: string): boolean {
  return isIn(FAMILIAR, word);
}

/** Neither English nor known Hinglish, so the word lists cannot say what it means. */
export function isForeign(word: string): boolean {
  return !isEnglish(word);
}

const MONEY_WORDS = 'payment refund amount balance invoice pending checkout order paise bhugtan failed'.split(
  ' ',
);

const sorted = (word: string): string => word.split('').sort().join('');

/** Such as "paymet" or "pyament". */
export function looksMisspelt(word: string): boolean {
  return (
    isForeign(word) &&
    MONEY_WORDS.some((money) => distance(word, money) <= 1 || sorted(word) === sorted(money))
  );
}
