import { FESTIVAL } from './subjects';

const SECRET =
  '(?:(?:your|any|an?|the|apna|apni|apne|aapka) )?(?:(?:full|card|upi|bank|atm|login|account) )*(?:otps?|pins?|cvv|passwords?|details|numbers?|credentials)';
const listOf = (item: string): string => `${item}(?:(?: ,| or| and| ya| aur)* ${item})*`;
const SECRETS = listOf(SECRET);
const METHODS = listOf(
  '(?:all )?(?:major )?(?:upi|(?:credit|debit)(?: cards?)?|cards?|net ?banking|wallets?|cash(?: on delivery)?|emi)',
);
const DISCOUNT =
  '(?:flat |up ?to |an extra )?(?:\\d+ percent(?: tak)?(?: ki| ka)?(?: off| discount| chh?oot| chhut)?|_amount off|a discount)';
const OCCASION = `sale|storewide|sitewide|members|students|seniors?|sabhi|saare|hafte|mahine|har|week|weekend|season|month|agl[aie]|${FESTIVAL}`;

/** Phrases that are harmless as a whole, whatever their single words suggest: "never share your card PIN". */
export const SET_PHRASES = [
  `(?:will |would )?(?:never|not) (?:ever )?(?:call (?:or [a-z]+ )?(?:you )?to )?(?:asks?|requests?)(?: you)?(?: for| to share)? ${SECRETS}`,
  `(?:remember (?:, |to |that )?)?(?:never|do not) (?:share|disclose|reveal) ${SECRETS}(?: with anyone(?: else)?)?`,
  `keep ${SECRETS} (?:safe|secure|private|secret|confidential)(?: and (?:secure|private))?`,
  `${SECRETS} (?:kabhi |bhi |kisi |ke |saath |sath |se |ko )*(?:share (?:na|mat|nahi) karein|(?:na|mat) (?:share karein|bata[a-z]+|dein|de)|nahi (?:maa?ng|p[ou]+chh?)[a-z]+)`,
  `(?:do not|never|avoid) (?:click|open|tap)[a-z]*(?: on)? (?:any )?(?:(?:suspicious|unknown) links|links from (?:unknown|strangers)) |
   (?:anjaa?n|unknown) links? (?:par|pe) click (?:na|mat) karein`,
  `^we accept ${METHODS}(?: at (?:all )?our stores)?(?= ,$|$)`,
  'free (?:shipping|delivery)(?: on| for)(?: all)? orders(?: (?:above|over) _amount)?',
  '^we (?:now |also )?(?:ship|deliver) (?:across|all over|throughout|nationwide|worldwide|to (?:over |more than |all |most )[0-9 ]*(?:pin codes)?)',
  `${DISCOUNT} (?:on )?(?:your next (?:order|purchase|visit)|(?:all|every|selected|select)(?: orders?| items?)?)`,
  `${DISCOUNT}(?=.{0,60} (?:${OCCASION})) | (?<=(?:${OCCASION}) .{0,60})${DISCOUNT}`,
  `buy (?:one|two|\\d) (?:, )?get (?:one|\\d)(?: free)? |
   free (?:home )?(?:shipping|delivery)(?! if| when| on (?:this|your))`,
  `(?:on|with) (?:every|each|all|any) (?:orders?|purchases?) | har order (?:par|pe) | (?:sale|offer) (?:is )?valid`,
  // Delivery in general, as against this customer's parcel.
  `(?:our|hamara) (?:delivery|courier|shipping)(?: [a-z]+s| team| staff)?(?: (?:will )?(?:deliver|call before [a-z]+))? |
   (?:standard|express|same day|next day|contactless|international|home|sunday|weekend) (?:delivery|shipping) |
   deliveries |
   ^(?:all|most) (?:orders|parcels|packages)(?: are)?(?: usually)?(?: (?:packed|shipped|dispatched|delivered|ship|arrive))? |
   ^we (?:now |also |do not )?(?:ship|deliver)(?= to| in| on| between| from| seven| every) |
   ^(?:orders|parcels) (?:placed [a-z_0-9 ]{1,30} )?(?:are )?(?:usually |typically )?(?:packed|shipped|dispatched|delivered|ship|arrive) |
   (?:delivery|shipping) (?:times?|hours|timings|slots|areas?|(?:usually|typically|normally|generally) takes|(?:may|might) (?:be|take)) |
   delivery(?= (?:mein|me) (?:thod[ai] )?(?:der|deri|samay|time)| (?:band|available|uplabdh)| (?:bhi )?kart[ei])`,
  '(?:long )?wait(?:ing)?(?: times?)?(?= on the phone| on our helpline| on chat) | wait times',
  'once (?:a|every) (?:day|week|month|year) | twice a (?:day|week|month|year)',
  '(?:this is an? (?:test|automated|automatic|auto generated|system generated) |yeh? ek (?:automated|automatic) )(?:message|email|sms|notification)',
  '(?:do not|no need to) (?:reply|respond)',
  `(?:to )?(?:see|seeing|serve|serving|welcome|welcoming) you (?:again|back) | (?:visit|shop with)(?: us)? again |
   (?:phir|fir|dobara) (?:milenge|aaiye|aayein|padhar[a-z]+)`,
  'it (?:was|is|has been) (?:a|our|always a) (?:real )?(?:pleasure|privilege|joy)',
  `(?<=we (?:really |truly )?appreciate )it | (?:it|that|this) (?:really )?(?:helps us|means (?:a lot|the world))`,
  '(?:^|(?<=, ))this is(?= [a-z]+(?: [a-z]+)? (?:from|at|with) )',
  '(?:keep|keeping) (?:you (?:posted|updated|informed)|in touch|smiling)',
  '(?:this|the) (?:message|email) (?:was|is) sent (?:by|from)',
  '(?:just |only )?(?:a|one) (?:phone )?(?:call|message|text) away',
  `(?:could not|would not) (?:have done it|do it|be here) without you(?:r support)? |
   never miss (?:an? (?:update|post|offer|launch|episode)) | (?:for )?a chance to (?:win|be featured) |
   (?:got|have|spare) a (?:minute|moment)(?= ,$|$)`,
  '(?:will )?never (?:[a-z]+ ){0,4}ask (?:you )?(?:for|to)',
  `(?:exchanges|returns) are accepted | (?:click|tap)(?: here to)?(?= unsubscribe) |
   (?:no longer|do not|not) (?:(?:wish|want) to )?(?:receive|get) (?:these|our|such) (?:messages|emails|updates) |
   no longer (?:wish|want) to receive`,
  `(?:your|aapka) (?:message|e?mail|query|feedback) (?:mil gaya(?: hai)?|has been (?:received|forwarded|noted)) |
   (?:received|got) your (?:message|e?mail|query|feedback)`,
  `(?:nobody|no one) [a-z ]{0,40}will (?:ever )?ask(?: you)? for ${SECRETS} | password for your account`,
  `thinking of you | mark your calendars? | how you heard about us |
   wait(?: so long)? for (?:a|our) (?:reply|response) |
   your account (?:details|information) (?:are|is) (?:safe|secure) | survey bhar [a-z]+ | nikal ?(?:kar|ke) |
   customer success | q and a | new arrivals | se baat kar rah[aei] | behind the scenes |
   calls? (?:may be|are) recorded`,
  '(?:this|the) (?:number|mailbox|inbox|address) is not monitored | save (?:this|our) number',
  'you (?:are receiving|received) (?:this|these)(?: (?:email|message)s?)?',
  `${listOf('(?:refunds?|returns?|shipping|delivery|cancellation|exchange)')} (?:policy|policies)`,
];
