// Words that tie a clause to one customer's order.
import { words } from './wording';

const MONEY = `
  _amount | [a-z]*pay[a-z]* | [a-z]*paid | money | monies | monetary | cash[a-z]* | fund(?:s|ed|ing)? | amounts? |
  balances? | dues? | overdue | ow(?:e[sd]?|ing) | outstanding | arrears | debts? | bill(?:s|ed|ing)? | invoic[a-z]+ |
  receipts? | statements? | (?:re|sur)?charg(?:e[sd]?|ing) | chargebacks? | fees? | penalt[a-z]+ | fine[sd] |
  remit[a-z]* | [a-z]*settl[a-z]+ | transfer[a-z]* | deposit[a-z]* | debit[a-z]* | credit[a-z]* | deduct[a-z]* |
  refund[a-z]* | revers[a-z]+ | waive[a-z]* | wire[ds]? | reimburs[a-z]+ | compensat[a-z]+ | transact[a-z]* | txn |
  utr | cards? | visa | mastercard | rupay | upi | phonepe | bhim | neft | imps | rtgs | ifsc | cheques? |
  [a-z]*bank[a-z]* | issuer | atm | wallets? | purse | pockets? | emis? | instal+ments? | cod | qr | otp | cvv | pin |
  rupees? | rs | inr | dollars? | bucks | total | sum | tab | tally | penny | cents? | coins? | dough | mandate |
  gateway | subscription | renew[a-z]* | accounts? | accounting | accountants? | financ[a-z]+ | ledger |
  (?:our|the) (?:books|till) | collect(?:ed|ing)? | collections? (?:team|agen[a-z]+|depart[a-z]+|desk) | recover[a-z]* |
  legal | lawyers? | agency | clearance(?! sale) | clean books | tankh[a-z]+ | deni | counter | cashier |
  default[a-z]* | contribut[a-z]+ | obligations? | liab[a-z]+ | shortfall | (?:is|are|am|fell|bit|little) short |
  short (?:by|of) | deficit | remainder | difference | advance | loan | rent | fare | tuition | afford | salary |
  cibil | accru[a-z]+ | (?:exact|the|some) change | screenshot | proof | envelope | figure |
  (?:the|your) (?:rest|details|price|deal|gap|line) |
  (?:other|more|easy|flexible|different|alternat[a-z]+) (?:options?|ways?|methods?|modes?) | pais[ae]y? | rupa?y[ae]? |
  ra+shi | ra[kq]am | baa?ki | ba[kq]aa?ya | udhaa?r[a-z]* | hisaa?b | kisht? | (?<!aa |ho )chuk[a-z]+ | jama | shulk |
  khaa?t[ae] | len den | jurmana | na[kq]a?d | [kq]ar[zj]a? | byaa?j | ada | adaa?ya?gi | vasool[a-z]* | rasee?d |
  daam | [kq]eemat | khulle`;

const ORDER = `
  [a-z]*order[a-z]* | purchas[a-z]+ | bought | carts? | basket | trolley | (?:your|the|shopping) bag | wishlist |
  checkout | check(?:ing|ed)? out | goodies | book(?:ed|ings?) | reserv[a-z]+ | seats? | slot | spot | package |
  consignment | pack(?:ed|ing) | boxed | (?:ends?|closes?) (?:today|in) | shipped | shipment | dispatch[a-z]* |
  delivered | (?:will|can|to) (?:ship|deliver)(?! to| across) | (?:the|for) delivery | rider | driver |
  (?<!every |each )parcel |
  (?:your|aapka|the|these|those|this|that|new|fresh|old)(?: [a-z]+)? (?:items?|goods|picks?|selection|choice|links?|button|tickets?|delivery|shipping|courier|membership|registration) |
  an? link | (?:be|make it|make them) yours | (?:has|have) arrived$ | (?:last|next|final|one) step |
  (?:buy|act|grab|claim) (?:now|it|today|fast) | miss(?:es|ing)? (?:out|you) | track[a-z]* | transit | pick ?up |
  hand(?:ed)? over | on (?:its|the|their) way | sold | selling | cancel[a-z]* | void[a-z]* | [a-z]*confirm[a-z]* |
  status | eyeing | the product | will (?:visit|come|install|bring) | enrol[a-z]* | admission | offer stands |
  saa?maa?n | maal | kharee?d[a-z]* | kharid[a-z]* | radd | pah[ua]n?ch[a-z]* | rava+na`;

const PROGRESS = `
  fail[a-z]* | declin[a-z]+ | reject[a-z]* | refus[a-z]+ | den(?:y|ied) | [a-z]*successful[a-z]* | succeed[a-z]* |
  errors? | glitch[a-z]* | hiccups? | snag | hitch | wrong | oops | whoops | stuck | stall(?:ed|ing) | interrupt[a-z]* |
  bounc[a-z]+ | timed? ?out | crash[a-z]* | broke | pending | limbo | a?wait[a-z]* | hold[a-z]* | held |
  [a-z]*complet[a-z]+ | [a-z]*finish[a-z]* | final[a-z]* | conclude | resum[a-z]+ | proceed |
  re(?:try|tri|do|send|submit|attempt|start|enter|visit|consider|instat|connect|ctif)[a-z]* | tr(?:ied|ying) |
  attempt[a-z]* | left | abandon[a-z]* | forgot[a-z]* | overlook[a-z]* | oversight | ignor(?:ed|ing) | disregard |
  slip[a-z]* | nudg[a-z]+ | follow(?:ing)? up | circling | chas(?:e|ing) | expir[a-z]+ | laps[a-z]+ | forfeit[a-z]* |
  halfway | midway | done | sort(?:ed|ing)? | wrap(?:ped)? | seal | squar[a-z]+ | quits | unlock | lock(?:ed)? |
  [a-z]*activat[a-z]+ | inactive | restor[a-z]+ | releas(?:e|ed) | suspen[a-z]+ | restricted | revok[a-z]+ | frozen |
  paus[a-z]+ | dis(?:connect|continu|abl)[a-z]* | terminat[a-z]+ | [a-z]*block[a-z]* | acknowledg[a-z]+ |
  reflect[a-z]* | process(?:ed|ing) | approv[a-z]+ | auth(?:ori|enti)[a-z]+ | verif[a-z]+ | clear(?:s|ed|ing) |
  resolv[a-z]+ | arrang[a-z]+ | regulari[a-z]+ | fulfil[a-z]* | honou?r(?! to| of) | escalat[a-z]+ | needful |
  necessary | (?:the|a|this) matter | formalit[a-z]+ | paperwork | saved | aside | notic(?:e|ed) | seems? | looks like |
  decid[a-z]+ | decision | second thoughts | hesitat[a-z]+ | tempted | remain(?:ing|ed) | gone | went |
  (?:go|goes|going|come|came|get|got|put|push|see|follow)(?: [a-z]+)? through | all set | good to go | scan | swipe`;

/** Polite or figurative ways to ask for money without naming it. */
const HINTS = `
  shall we$ | keep the [a-z]+ (?:on|[a-z]+ing)$ | aap ab | p[ou]+chh? rah[aei] |
  expedit[a-z]+ | prioriti[sz]e | withh[eo]ld | insufficient | limit | standby | poke | bump[a-z]* | revert | attached |
  the above | (?:second|next|third) time | any (?:news|updates?) | update us | unpleasant[a-z]* | last date |
  nothing has | will stop | you are now | rasid | scanner | mauka mat | extra lag[a-z]+ | sahyog karein |
  cooperat[a-z]+ | promis[a-z]+ | agreed | as discussed | in this regard | (?:an?|the|our|mein) request |
  the (?:last |next |same )?(?:page|screen|notification) | froze | officer | nuksaa?n |
  you (?:chose|found|saw|took|put|began) | net \\d+ | date of | (?:one|a) [a-z]+ away |
  (?:start|are|get|break)(?: [a-z]+){0,3} even$ | let you down | resolution |
  (?:the|this|your) offer (?:is|on|for|ends|will) | (?:keep|continue) (?:enjoying|using|getting) |
  (?:for|receiving|do) the same | see you go | send (?:it )?to _contact | (?:is|are|still) open (?:from last|on your) |
  allows? [a-z0-9]+ days | commit | oblige | comply | your prompt | systems? (?:shows?|says?) |
  (?:do|doing|did|handle|manage|look into|see to|attend to) (?:it|so|that|this) | (?:please|kindly) (?:respond|revert) |
  as a customer | ticking | our patience | interest (?:will|is|of|on|at) | green light | token | draft | slate |
  shelf(?! life) | put you off | stopped you | ma+ml[ae] | sauda | raah | tar[ei]+ka | lifafa | rokda | runs? out |
  start (?:over|afresh) | (?:you|has|have) started | begun | stop(?:ped|ping)(?! by) | dropped | court | ball | loop |
  plunge | trigger | bargain | grace | extend[a-z]* (?:your|the) | overcharg[a-z]+ |
  make (?:good|[a-z]+ (?:right|official|happen)) | say the word | easier way | the case |
  (?:stop|end|cut)[a-z]* (?:the |our )?services? | services? will (?:stop|end) | take care of |
  (?:cough|pony|stump|top|catch|even|tie|fork|shell|chip|cut)(?: [a-z]+)? (?:up|out|over|in|off) |
  your (?:part|side|turn|end|bit|share|move|file|commitment|word|court|dues|approval|go|nod|access|plan|place) |
  hear[a-z]* (?:back )?from you (?:by|today)`;

const HINGLISH_PROGRESS = `
  a?safal[a-z]* | vifal | adh[ou]+r[aie] |
  p[ou]+r[aie] (?:kar|ho|hu|nahi)[a-z]* | at[a]?k[a-z]* | latk[a-z]* | ruk[a-z]* | rok[a-z]* | int[ae]z[a]+[rm] |
  koshish | praya+s | prati?ee?ksha | pratiksha | rakh[aei] | chh?[ou]+[td](?!ti|[aei] )[a-z]* | reh | bach[aei] |
  bhar(?:o|na|iye|ein|de)? | bhar d[a-z]+ | nipt[a-z]+ | nipat[a-z]* | sulj?h[a-z]+ | pakk[ai] | kat[ae]? | mil gaya |
  wa+pas | va+pas | laut[a-z]* | khatam | gadbad | kadam | baari | va+da | wa+da | band (?:ho|kar) |
  le (?:l[a-z]+|ja[a-z]*) | de (?:d[a-z]+) | dena | bhijwa[a-z]*`;

const TIME_PRESSURE = `
  again | still | yet | already | almost(?! here| the weekend) | on time | nearly | unless | otherwise | as soon as |
  so close | so far | meanwhile | hurry | (?:one|few|\\d+) more | urgent[a-z]* | asap | immediate[a-z]* | earliest |
  timely | right away | deadline | more time | this time | last (?:call|day|time|thing|bit) |
  by (?:_time|today|tonight|tomorrow|midnight|noon|eod|evening|end|the (?:end|\\d+)|[a-z]+day|\\d+) | dobaa?ra |
  dubaa?ra | ab tak | aaj hi | turant | f[ao]u?ran | warna | varna | tabhi | kab | aakhri`;

const TIES = [
  words([MONEY, ORDER, PROGRESS, HINTS, HINGLISH_PROGRESS, TIME_PRESSURE].join(' | ')),
  // A Hinglish "do" or "send" with nothing named, and a plea to get in touch today.
  words(`
    (?:^|(?:par|pe|se|hi|aaj|ab|tak|kuch|please|aap) )(?:karein|kar sakte|bhej[a-z]*|dein|dijiye) |
    nahi (?:hu|aa?y|ki|di|ho|mil)[a-z]* | (?:touch|call|contact|respond|reply)[a-z ]* today`),
  // A figure that is not a year could be an amount.
  words(String.raw`(?!(?:19|20)\d\d\b)\d{3,} | thousand | hazaa?r | sau`),
];

/** A clause that has one of these is never called harmless. */
export function isTiedToOrder(clause: string): boolean {
  return TIES.some((pattern) => pattern.test(clause));
}
