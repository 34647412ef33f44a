// What a clause can be about and stay true whatever happened to an order.
import { words } from './wording';

export const FESTIVAL = `
  diwali | deepavali | holi | eid | ramadan | ramzan | christmas | easter | new year | pongal | onam | vishu | bihu |
  navratri | dussehra | puja | chaturthi | janmashtami | gurpurab | raksha bandhan | rakhi | lohri | baisakhi |
  sankranti | ugadi | (?:republic|independence|mothers|fathers|womens|teachers|childrens|valentines) day | birthday |
  anniversary | holidays? | festive | festival | t[y]?oh[a]+r[a-z]* | janamdin | janmdin | nay[ae] saal`;

export const COURTESY = words(`
  ^(?:good|great|big|exciting) news$ | greetings | suprabhat | shubh [a-z]+ |
  ^(?:just |please )?ask(?: us)?(?: anything)?$ | (?:din|weekend|hafta|saal|safar|yatra) [a-z ]*(?:ho|rahe) |
  aapka khushi | say (?:hello|hi|thanks|thank you) | checking in to see how you are |
  congratulations on your (?:new (?:home|job|baby)|wedding|graduation) |
  ^(?:many |a big |a huge |heartfelt )?(?:thanks|thank you)(?: so much| very much| a lot| a ton)?(?: [a-z]+)?$ |
  (?:thanks|thank you|grateful|thankful)(?: so much| very much| a lot)? (?:for|to) (?:[a-z]+ing (?:us|our (?:store|page|team|community|newsletter))|your|being|choosing|shopping|visiting|contacting|reaching|writing|getting in touch|calling|joining|signing up|subscribing(?! to the)|supporting|trusting|sharing|staying|stopping|dropping|coming (?:to|by)|reading|using|attending|helping|making (?:us|our)|taking the time|letting us|bearing|growing|spending|all|every[a-z]*|an? (?:[a-z]+ )?year|[a-z0-9]+ (?:[a-z]+ )?years|the (?:feedback|review|love|support|kind|lovely)) |
  (?:^|we )(?:really |truly |sincerely |greatly |deeply )?(?:value|appreciate|cherish|care about|respect|love (?:having|serving|seeing|hearing)) |
  wish(?:es|ing)? (?:you|everyone|all) | means? (?:a lot|the world|so much) |
  ^(?:your [a-z ]+|you) (?:matters?|means?|is important|are important) | customers like you |
  (?:glad|happy|delighted|thrilled|grateful|lucky|proud|great|good|nice|lovely|pleasure|honou?red)(?: to)? (?:have|having|serve|serving|see|seeing|meet|meeting|speak(?:ing)?|talk(?:ing)?|chat(?:ting)?|welcome|hear from) |
  ^(?:a warm |you are (?:always |most )?)?welcome | (?:made|makes?) our day |
  (?:we are|i am) (?:so |very |truly )?(?:grateful|thankful) |
  hope (?:you|all|everything|your [a-z]+)(?: are| is| have| had)?(?: doing| having| going| keeping| staying| been)?(?: an?)? (?:well|good|great|fine|safe|healthy|lovely|wonderful|nice|fantastic|relaxing|restful) |
  finds you well | treating you (?:well|kindly) | off to a (?:good|great) start | ^(?:ride|drive|travel) safe(?:ly)? |
  what brings you | ^sending (?:you )?(?:[a-z]+ )?(?:love|hugs|smiles|sunshine|wishes|joy) |
  ^(?:ram ram|jai [a-z ]+|sat sri akal|salaam|adaab)(?: ji)?$ | kushal | (?:ac+h+a|badhiya) laga |
  aapka (?:bharosa|vishwas|pyaa?r|saath) | ^how are you | (?:best|warm|warmest|good) wishes | seasons greetings |
  have an? (?:[a-z]+ ){1,3}(?:day|week|weekend|evening|morning|night|one|year|season|trip|break|[a-z]+day) |
  many happy returns | good luck | ^(?:a very )?(?:happy|merry|shubh) | ^may (?:the|this|your|you|all) |
  enjoy (?:the|your) (?:long |lovely |festive )?(?:day|week|weekend|evening|holidays?|festivities|celebrations) |
  ^take (?:good )?care |
  ^stay (?:safe|healthy|well|warm|cool|dry|tuned|happy|hydrated|blessed|connected|indoors|alert) |
  ^(?:(?:with )?(?:warm|kind|best|warmest) )?(?:regards|wishes)(?: [a-z]+){0,3}$ |
  ^(?:sincerely|cheers|best|warmly|goodbye|bye|with love|with gratitude|all the best)$ | ^team [a-z]+$ |
  ^(?:the )?(?:[a-z]+ ){1,2}team$ | see you (?:soon|there) |
  look(?:ing)? forward to (?:serving|seeing|welcoming|meeting) |
  (?:sorry|apologi[sz]e|apologies|regret)(?: for)? (?:any|the) (?:inconvenience|confusion|mix up) | ^we are sorry$ |
  ^sorry$ | dhanya[vw]aa?d | shukriya | aabhaa?r[a-z]* | shubh ?kaa?mna[a-z]* | mubarak[a-z]* | [vw]adhai[a-z]* |
  a (?:big|huge) thank you | badhaa?i[a-z]* | s[vw]aa?gat | din (?:shubh|ac+h+a|mangalmay) | kais[ei] (?:hain|ho) |
  kh[a]?yaa?l rakh[a-z]+ | dhyaa?n rakh[a-z]+ | milte hain | long time no see |
  (?:sorry|apologi[sz]e) (?:that )?(?:we missed your call|if our|for the (?:delay|mistake|typo)) | khushiy[a-z]+ |
  khushi (?:hui|hogi|hai) | (?:khush|swasth|surakshit|muskurate) rah[a-z]+ |
  (?:sab|aap) (?:theek|thik|ach+h?e|badhiya) | asuvidha ke liye`);

const HELP = `
  _contact | (?:here|happy|glad|available|love|ready) to (?:help|assist|answer)(?! you [a-z]) | here for you |
  (?:can|may) (?:we|i) (?:help|assist) | for (?:help|assistance) | questions | a question | doubts | concerns | advice |
  consultation | with you shortly | jawab | quer(?:y|ies) | enquir(?:y|ies) | faqs? | toll free | time to call |
  (?:team|agents?|someone|person|we|executive|manager|i) (?:will|would) (?:respond|reply|contact|call|be in touch)(?: you| to you)?(?= soon| shortly| within| in |
  as | tomorrow|$) | we (?:usually |always |aim to )?(?:respond|reply|answer) | repl(?:y|ies) within | for a reply |
  incoming calls | be helping you | response times? | phone lines |
  ^(?:just |please |simply )*reply(?: with)?(?: help| stop| start)?$ |
  (?:reply|text|sms|send|type) (?:with )?(?:stop|help) | let us know (?:how we|if you have) |
  ^(?:please )?let us know$ | ^we are (?:always )?here | unsubscribed? | opt out | mailing list | preferences? |
  settings | point of contact | my name is | you have reached |
  (?:madad|sahaa?yata|se[vw]a|jaa?nkaa?ri) (?:ke liye|chahiye|mein|karegi|karenge) | sa[vw]aa?l[a-z]* |
  p[ou]+chh?(?:iye|ein|na) | ^(?:[a-z]+ ){0,2}(?:bataiye|bata(?:ye|yein|o))$ | baare mein`;

const FEEDBACK = `
  feedback | (?:an?|your|every|google|customer|honest|short|quick) reviews? | reviews | ratings? |
  rate (?:us|your|our|this|the|_theirs) | (?:an|any) ideas? | stars | survey | poll | vote | suggestions? | opinions? |
  experience | (?:love|like|happy|glad) to hear | recommend | scale of |
  how (?:did (?:we|our [a-z]+)|are we|we are|we can|we) (?:do|did|doing|improve) | what you think |
  your (?:thoughts|ideas|views) | help(?:s)? us (?:improve|serve|grow) |
  how (?:do you like|are you (?:liking|enjoying|finding)|was (?:your|_theirs)) |
  hope you (?:are )?(?:enjoy|lov|lik)[a-z]* | ^enjoy (?:your|_theirs) | sujha+[vw] | raa?ye? | rai | anubhav |
  kais[aie] (?:lag|rah)[a-z]+ | pasand aa?y[a-z]*`;

const HOURS_AND_PLACES = `
  (?:_time|\\d+) (?:to |se |and )?(?:raat |shaam )?_time | (?:closes|opens) at |
  (?:business|working|opening|office|holiday|store|support) hours | timings? |
  (?:is|are|be|stays?|remains?) (?:now |also )?(?:open|closed|shut|operational|hiring|located|based) | we are moving |
  moved to | relocat[a-z]+ | reopen | (?:re)?open(?:s|ed|ing) | khul(?:ega|egi|ta|ti) | (?:we|will) (?:re)?open |
  on (?:leave|holiday|vacation) | maintenance | downtime | renovations? | under repair | parking | wheelchair | pop up |
  metro | traffic | lines are | serves? (?:breakfast|lunch|dinner) | (?:national|world|international) [a-z ]+ day |
  turns? [a-z0-9]+ today | (?:short|summer|winter|annual) break | back on (?:\\d+|[a-z]+day) | weekdays | monday to |
  khul[a-z]* (?:hai|hain|gaya|rah[a-z]+) | band r[ae]h[a-z]+ | chh?utti`;

const NEWS = `
  blog | articles? | our story | stall | fair | live (?:[a-z]+ )?(?:session|stream|demo) | opted in | newsletter |
  instagram | facebook | twitter | youtube | linkedin | social media | careers | internships? | podcast | episode |
  videos? | webinars? | exhibition | expo | mela | published | reading list | magazine | tag us |
  your (?:[a-z]+ )?photos | join (?:us|our) | contest | giveaway | quiz | tasting | charity | donates? | volunteers? |
  trees? | planet | environment | plastic | founded | awards? | proud to | years (?:in|of) | refer a friend |
  invite (?:a friend|your friends) | spread the word | collections? | catalog(?:ue)? | lookbook | launch[a-z]* |
  introducing | coming soon | (?:new|latest|nay[aei]) (?!link|way|method|tareeka)[a-z]+s |
  (?:new|latest) (?:[a-z]+ )?(?:range|look|app|store|branch|outlet|update|version|website|line|address) |
  nay[aei] [a-z ]+ (?:aay[aei]|aa gaya) | menu | recipes? | flavou?rs? | bestsellers? | in stock | restocked |
  now (?:available|live) | ab (?:[a-z]+ ){0,5}(?:available|uplabdh) | (?<!the |this )sale | offers |
  (?:loyalty|rewards?|referral) program(?:me)? | early access | gifts? (?:ideas?|guide|hampers?|box(?:es)?)`;

const ADVICE = `
  (?:year|month|lifetime) (?:warranty|guarantee) | guides | (?:an?|our|the|size|care|user|gift|style) guide | manual |
  instructions | tutorials? | tips? | fun fact | (?:size|sizing) chart | sizing | label | ingredients | allergens? |
  shelf life | best results | sunlight | moisture | (?:cold|warm|lukewarm) water | dry place | airtight |
  lasts? longer | batter(?:y|ies) | firmware | plants | (?:of|from) children | with care | shika+yat | complaints? |
  ^(?:please |always |do not |never )?(?:hand |machine |dry )?(?:wash|wipe|clean|iron|bleach|tumble|refrigerate|rinse|shake|brew|soak|water|drink|unplug|microwave|descale|drive|store|wear) |
  dho(?:yein|ye|iye|na) | sukh[ae][a-z]* | dhoop | paani | fridge | handmade | handcrafted |
  hand (?:poured|woven|stitched|painted) |
  (?:is|are) (?:[a-z]+ly )?(?:made|sourced|roasted|baked|grown|crafted|woven|tested) | recycl[a-z]+ | sustainab[a-z]+ |
  organic | vegan | (?:cruelty|gluten|sugar) free | eco friendly | packaging | ban(?:te|ta|ti) (?:hai|hain) |
  polic(?:y|ies) | terms (?:of|and) | privacy | your (?:personal )?(?:data|information|security|safety|satisfaction) |
  safety | fraud[a-z]* | scam[a-z]* | phishing | suspicious | fake | beware | be (?:careful|wary|alert) | dishwasher |
  (?:air|sun) dr(?:y|ied) | ironed | plenty of water | microwave | works best | helpful | aa gaya hain | passwords? |
  saa?vdhaa?n | weather | rains? | monsoon | cyclone | floods? | storm | heat(?:wave)? | istemaa?l | fog | elections? |
  umbrella | baa?rish | garmi | sardi[a-z]* | mausam`;

/** Says what the whole clause is about, so that its other words may be any. */
export const SUBJECT = words(['_topic', HELP, FEEDBACK, HOURS_AND_PLACES, NEWS, ADVICE].join(' | '));

/** Says only who or where. A demand can have the same setting, so the rest of the clause must be literal. */
export const SETTING = words(`
  our | with us | hamara | ${FESTIVAL} | _time | deliver(?:y|ies) | shipping | courier | support |
  help ?(?:line|desk|cent(?:re|er)|section|page) | customer (?:care|service|happiness) | (?:live|on|via) chat |
  reach out | get in touch | question | terms | warranty | quality | service | products? | range | members | offers |
  deals |
  (?:contact|call|email|message|text|whatsapp|reach|visit|follow|find|tell|ask|write to|chat with|talk to|connect with) (?:us|me) |
  our (?:team|staff|experts?|stylists?) | stores? | shops? | showrooms? | branch(?:es)? | outlets? | offices? | studio |
  cafe | restaurant | bakery | salon | clinic | boutique | service cent(?:re|er) | website | site | app | channel |
  community | workshops? | events? | madad | sahaa?yata | se[vw]a | sampark | judiye | whatsapp | weekend |
  jaa?nkaa?ri | dukaa?n | grahak | humein (?:call|whatsapp|message|email|follow|likh[a-z]+) | confusion`);

/** Leads to a link, which is judged by itself. */
export const LEAD_IN = words(`
  ^(?:please |you can )?(?:visit|see|watch|browse|explore|(?:take|have) a look|(?:drop|stop|come) by|(?:read|learn|find out|know)(?: more| it| all about it)?|(?:for )?(?:more |full )?(?:details|information|info))(?: at| here| on| visit)?$`);
