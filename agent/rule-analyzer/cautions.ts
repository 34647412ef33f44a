// Words that tie a sentence to one customer's order. A sentence that has one is never called harmless.
import { words } from './wording';

const MONEY = `
  _amount | [a-z]*pay[a-z]* | [a-z]*paid | money | monies | cash[a-z]* | funds? | amounts? | balances? | dues? | overdue | ow(?:e[sd]?|ing) |
  outstanding | arrears | debts? | bill(?:s|ed|ing)? | invoic[a-z]+ | receipts? | statements? | (?:re|sur)?charg(?:e[sd]?|ing) | fees? | penalt[a-z]+ |
  remit[a-z]* | [a-z]*settl[a-z]+ | transfer[a-z]* | deposit[a-z]* | debit[a-z]* | credit[a-z]* | deduct[a-z]* | refund[a-z]* | revers[a-z]+ |
  reimburs[a-z]+ | transactions? | txn | cards? | upi | phonepe | bhim | neft | imps | cheque | [a-z]*bank[a-z]* | wallet | emi | instal+ments? | cod | qr |
  otp | cvv | pin | rupees? | rs | inr | dollars? | bucks | total | sum | tab | penny | cost | mandate | gateway | subscription | renew[a-z]* | accounts? |
  accounting | financ[a-z]+ | ledger | books show | records? | systems? | collect(?:ed|ing|ions)? | recover[a-z]* | legal | counter | cashier |
  discount | coupon | voucher | code | percent | default[a-z]* | contribution | obligation | commitment |
  pais[ae]y? | rupa?y[ae]? | ra+shi | ra[kq]am | baa?ki | bakaa?ya | udhaa?r[a-z]* | hisaa?b | kisht? | chuk[a-z]+ | jama | shulk | khaa?t[ae] | len den | jurmana`;

const ORDER = `
  [a-z]*order[a-z]* | purchas[a-z]+ | buy[a-z]* | bought | cart | basket | bag | checkout | check(?:ing|ed)? out | items? | goods | goodies | book(?:ed|ings?) |
  reserv[a-z]+ | seats? | slot | spot | tickets? | parcel | package | pack(?:ed|ing) | ship[a-z]* | dispatch[a-z]* | deliver[a-z]* | courier | track[a-z]* |
  arriv(?:e[sd]?|ing) | on (?:its|the|their) way | stock | sold | selling | cancel[a-z]* | [a-z]*confirm[a-z]* | status | links? | button | selection | picks? | picked | chosen? |
  (?:the|new) product | you (?:will )?(?:love|like|enjoy)[a-z]*(?! to) | will (?:visit|come|install|bring) | price | valid | available (?:now|today|for) | get (?:one|over) | offer stands |
  make good | say the word | easier way | options? | the case | (?:stop|end|cut)[a-z]* (?:the |our )?services? | services? will (?:stop|end) | band ho | ja+y?eg[ai] |
  saa?maa?n | kharee?d[a-z]* | kharid[a-z]* | radd | pah[ua]n?ch[a-z]* | nikl[a-z]+ | rava+na`;

const PROGRESS = `
  fail[a-z]* | declin[a-z]+ | reject[a-z]* | den(?:y|ied) | [a-z]*success[a-z]* | errors? | glitch | hiccup | snag | wrong | oops | trouble | issues? | problems? | stuck |
  interrupt[a-z]* | bounc[a-z]+ | pending | a?wait[a-z]* | hold[a-z]* | held | [a-z]*complet[a-z]+ | [a-z]*finish[a-z]* | final[a-z]* | conclude | resum[a-z]+ | continue | proceed |
  re(?:try|do|send|submit|attempt|start|enter|visit|turn|consider)[a-z]* | tr(?:y|ied|ying) | attempt[a-z]* | left | leav(?:e|ing) | behind | abandon[a-z]* | forg[eo]t[a-z]* | overlook[a-z]* |
  slip[a-z]* | remind[a-z]* | nudge | remember | follow(?:ing)? up | chas(?:e|ing) | miss[a-z]* | expir[a-z]+ | laps[a-z]+ | steps? | halfway | done | sort(?:ed|ing)? | wrap[a-z]* | seal | square |
  secur(?:e|ed|ing) | claim | grab | unlock | lock(?:ed)? | [a-z]*activat[a-z]+ | active | restor[a-z]+ | releas(?:e|ed) | suspen[a-z]+ | paus[a-z]+ | disconnect[a-z]* | terminat[a-z]+ | block[a-z]* |
  receiv[a-z]+ | process[a-z]* | approv[a-z]+ | authori[a-z]+ | verif[a-z]+ | clear[a-z]* | resolv[a-z]+ | fix[a-z]* | arrang[a-z]+ | regulari[a-z]+ | action | attention | needful | (?:the|a) matter |
  formalit[a-z]+ | requir[a-z]+ | must | should | need(?:s|ed)? | expect[a-z]* | ready | sav(?:ed|ing) | kept | keep(?:ing)? | aside | notic(?:e|ed) | seems? | looks like | decid[a-z]+ | mind | thinking | thoughts on |
  los(?:e|ing|t) | avoid | remain[a-z]* | rest | short | gone | went | through | ahead | back | away | yours | all set | good to go | sen[dt][a-z]* | submit | enter | click | tap | scan | swipe | cover[a-z]* | cooperat[a-z]+ |
  congrat[a-z]+ | ticking | running | run out | clos(?:e|ing) | ends? | ending | started | began | stopped | dropped | spare | part | side | turn | court |
  a?safal[a-z]* | vifal | adh[ou]+r[aie] | p[ou]+r[aie] | at[a]?k[a-z]* | ruk[a-z]* | rok[a-z]* | int[ae]z[a]+r | koshish | praya+s | bh[ou]+l[a-z]* | yaad | chh?[ou]+[td][a-z]* | reh | bhej[a-z]* |
  bhar(?:o|na|iye|ein|e|de)? | nipt[a-z]+ | nipat[a-z]* | pakka | kat[ae]? | mil(?:a|e|i|te)? | wa+pas | va+pas | khatam | dikkat | samasya | gadbad | kadam | rakh[aie] | de(?:na|nge|do|de|dena|dijiye)? | daa?l[a-z]*`;

const TIME_PRESSURE = `
  again | another | still | yet | already | almost | nearly | once | until | till | before | after | unless | otherwise | else | instead | as soon as | when | while |
  hurry | (?:one|few|\\d+) more | quick(?:ly)? | fast | urgent[a-z]* | asap | immediate[a-z]* | prompt[a-z]* | earliest | timely | right now | deadline | last | chance | late | delay[a-z]* | in advance | only | more time |
  by (?:_time|today|tonight|tomorrow|midnight|noon|eod|the|[a-z]+day|\\d+) | midnight | tonight | minutes | earlier | recent(?:ly)? | yesterday | this time |
  dobaa?ra | dubaa?ra | ph?ir | fir | abhi | ab tak | jaldi | turant | f[ao]u?ran | warna | varna | tabhi | jab | kab | pehle | baad | aakhri | der | bas | sirf | baar`;

const NEGATION = 'not | no | never | nothing | none | without | unable | nahi | na | mat | bina';

/** "It" and "that" point at something outside the sentence, which may well be the payment. */
const POINTING =
  'it | this | that | these | those | them | things? | below | ise | isse | isko | iska | use?ko | yeh? | woh? | yahaa?n | neeche | kaam';

/** What a customer has that has nothing to do with an order. */
const THEIR_OWN = `
  (?:(?:valuable|honest|continued|kind|entire|whole|favou?rite|nearest|local|personal|shopping|communication|notification|email|marketing|language|contact|keemti) )*
  (?:feedback|opinions?|thoughts|views|voice|ideas|suggestions?|sujha+[vw]|raa?ye?|reviews?|rating|experience|anubhav|questions?|quer(?:y|ies)|sa[vw]aa?l[a-z]*|message|email|call|point|
  patience|understanding|support|trust|loyalty|interest|business|time|words|kindness|encouragement|visit|insights?|input|comments?|concerns?|recommendations?|name|convenience|comfort|wellbeing|satisfaction|happiness|khushi|privacy|data|information|security|safety|suraksha|preferences|settings|profile|
  family|families|friends|loved|pari[vw]aa?r|home|ghar|day|din|week|weekend|evening|morning|year|saal|birthday|holidays?|health|sehat|store|branch|city|area|inbox|service|
  madad|sahaa?yata|se[vw]a|s[vw]aa?gat|bharos[ae]|vishwas|saath|sahyog|pyaa?r|dhairya|bahut|dhanya[vw]aa?d|shukriya|aabhaa?r[a-z]*|liye|apna|hardik|dil)`.replace(
  /\n\s*/g,
  '',
);

const CAUTIONS = [
  words([MONEY, ORDER, PROGRESS, TIME_PRESSURE, NEGATION, POINTING].join(' | ')),
  words(`(?:your|aapka)(?! ${THEIR_OWN}(?![a-z]))`),
  // A Hinglish "do" with nothing named to do, and a plea to get in touch today.
  words('(?:^|par |pe |se |hi |aaj |please )karein | (?:touch|call|contact|respond|reply)[a-z ]* today'),
  // A figure that is not a year could be an amount.
  words(String.raw`(?!(?:19|20)\d\d\b)\d{3,}`),
];

export function needsCaution(text: string): boolean {
  return CAUTIONS.some((pattern) => pattern.test(text));
}
