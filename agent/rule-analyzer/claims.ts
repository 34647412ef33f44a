// What a clause says, or takes for granted, about an order's money.
import type { StateDependency } from '../../domain/preflight/analysis';
import type { Grounding } from '../../domain/preflight/resolver';
import { tidy, words } from './wording';

export interface Claim {
  grounding: Grounding;
  kind: StateDependency['kind'];
  /** What an amount in the same clause would be. */
  amount: Grounding;
}

const OWED = 'amount_due.equals_stated_amount';
const TAKEN = 'payment_status.captured_stated_amount';
const RETURNED = 'refund_status.refunds_stated_amount';

const OF = '(?: (?:of|for|ka) _amount)?(?: for (?:your|the|this) order| for order)?';
const PAYMENT = `(?:(?:your|the|aapka) )?(?:_amount (?:ka )?)?(?:payment|transaction|paise|paisa)${OF}`;
const REFUND = `(?:(?:your|the|a|aapka) )?(?:_amount (?:ka )?)?refund${OF}`;
const IS = '(?: is| was| has been| has)?(?: now| successfully)?';
const WE_HAVE = 'we (?:have )?(?:now |successfully )?';
const THANKS = '(?:thank you|thanks)(?: so much| very much)? for';

/**
 * Good news must match the whole clause. One more word can turn it around: "once your payment is received",
 * "make sure the payment is complete".
 */
const whole = (source: string): RegExp => new RegExp(`^${words(source).source}$`);

const GOOD_NEWS: [RegExp, Claim][] = [
  [
    whole(`
      ${PAYMENT}${IS} (?:received|successful|confirmed|completed?|captured|gone through|went through)(?: successfully| in full| with thanks)? |
      ${WE_HAVE}(?:received|got) (?:${PAYMENT}|_amount) | (?:your |the |this )?order${IS} (?:fully )?paid(?: in full)? |
      (?:humein )?${PAYMENT} (?:humein )?(?:mil gaya|aa gaya|safal raha|(?:safal|successful|receive|prapt) (?:ho gaya|hua|raha))(?: hai| hain)?`),
    { grounding: 'payment_status.captured', kind: 'stated', amount: TAKEN },
  ],
  [
    whole(`${THANKS} (?:${PAYMENT}|paying) | payment (?:karne )?ke liye (?:dhanya[vw]aa?d|shukriya)`),
    { grounding: 'payment_status.captured', kind: 'latent', amount: TAKEN },
  ],
  [
    whole(`
      ${THANKS} (?:your|the) (?:recent )?(?:order|purchase)(?: with us)? | (?:your |the )?order${IS} confirmed |
      (?:aapka )?order confirm ho gaya(?: hai)? | (?:aapka )?order ke liye (?:dhanya[vw]aa?d|shukriya)`),
    { grounding: 'order_status.paid', kind: 'latent', amount: TAKEN },
  ],
  [
    whole(`
      (?:there is )?(?:no need to|you do not (?:need|have) to|(?:please )?do not) pay(?: again)? |
      nothing (?:more )?is (?:due|owed)(?: on (?:this|your) order)? | you owe (?:us )?nothing |
      your balance is (?:zero|nil) | (?:dobara|phir se) pay(?:ment)? (?:na|mat) karein`),
    { grounding: 'amount_due.zero', kind: 'stated', amount: OWED },
  ],
  [
    whole(`
      ${REFUND}${IS} (?:processed|completed?|credited|successful)(?: successfully| to your (?:account|card))? |
      ${WE_HAVE}(?:refunded (?:you|_amount|${PAYMENT}|the amount|your order)|processed ${REFUND})(?: to your (?:account|card))? |
      ${REFUND} (?:process |complete |credit )?(?:ho|kar diya) gaya(?: hai)?`),
    { grounding: 'refund_status.processed', kind: 'stated', amount: RETURNED },
  ],
  [
    whole(`
      ${REFUND} is (?:still )?(?:being processed|pending|processing|in progress|on (?:its|the) way) |
      we are (?:still )?processing ${REFUND} | ${REFUND} (?:abhi )?(?:pending|process ho raha) hai`),
    { grounding: 'refund_status.pending', kind: 'stated', amount: RETURNED },
  ],
  [
    whole(`
      ${REFUND}${IS} (?:initiated|issued|started) | ${WE_HAVE}(?:initiated|issued|started) ${REFUND} |
      ${REFUND} (?:shuru|initiate) (?:ho|kar diya) gaya(?: hai)?`),
    { grounding: 'refund_status.initiated', kind: 'stated', amount: RETURNED },
  ],
  [
    whole(`${REFUND}${IS} (?:failed|unsuccessful) | ${REFUND} fail ho gaya(?: hai)?`),
    { grounding: 'refund_status.failed', kind: 'stated', amount: RETURNED },
  ],
];

const GAP = '(?: (?!not |no |never |nahi )[a-z_]+){0,5}?';
const CHARGE = '(?:payment|transaction|card|charge|upi|attempt)';

/** Chasing comes in endless wordings, so these match anywhere. The caller must account for the words left over. */
const CHASING: [RegExp, Claim][] = [
  [
    words(
      `
        (?<=${CHARGE}${GAP} )(?:failed|declined|rejected|unsuccessful|bounced|timed out|(?:got )?interrupted|not successful|fail (?:ho gaya|hua)|decline ho gaya|asafal|vifal) |
        (?:failed|declined|unsuccessful)(?=${GAP} ${CHARGE}) | (?:did|has|have) not (?:go|gone) through |
        (?<=${CHARGE} )did not (?:work|succeed) |
        (?:could not|unable to|not able to) (?:be )?(?:process|charge|complete|collect|confirm)(?:ed|d)? |
        (?:could not|unable to) (?:take|accept|verify)(?= your payment) |
        insufficient (?:funds|balance) |
        (?:there (?:was|is|has been) |we (?:had|faced|hit) )?(?:an? )?(?:problem|issue|error|trouble|hiccup|glitch|went wrong) (?:with|(?:while |in )?processing)(?= (?:your|the)${GAP} ${CHARGE})`,
      'g',
    ),
    { grounding: 'payment_status.failed', kind: 'stated', amount: OWED },
  ],
  [
    words(
      `
        (?:(?:not|never)(?: yet)?(?: been)?|yet to) (?:received?|got|seen|completed?|finish(?:ed)?|made)(?=${GAP} (?:payment|_amount|money)) |
        not(?: yet)? (?:completed?|finish(?:ed)?)(?= (?:your )?(?:order|purchase|checkout|checking out)) |
        (?<=(?:payment|order|checkout|purchase|_amount|invoice|bill)${GAP} )(?:(?:did )?not(?: yet)?(?: been)? (?:received|completed?|made|confirmed)|pending|incomplete|almost (?:complete|done)|adhoor[ai]|adhur[ai]) |
        (?:pending|incomplete|awaiting|waiting for)(?=${GAP} (?:payment|_amount|invoice|bill)) | unpaid | unsettled |
        not(?: yet)?(?: been)? paid |
        (?<=(?:payment|paise|paisa|transaction)${GAP} )(?:(?:poora|pura|complete|receive) )?nahi (?:hua|hui|mil[aie]|aay[aie]|kiya|ho (?:paya|saka))`,
      'g',
    ),
    { grounding: 'payment_status.unpaid', kind: 'stated', amount: OWED },
  ],
  [
    words(
      `
        overdue | outstanding(?=${GAP} (?:_amount|amount|balance|payment|dues|invoice|bill)) |
        (?<=(?:is|still|remains) )outstanding | past due | due(?! to ) | dues | owes? | payable | bakaa?ya |
        (?<=(?:_amount|payment|paise|paisa)${GAP} )baa?ki`,
      'g',
    ),
    { grounding: 'amount_due.positive', kind: 'stated', amount: OWED },
  ],
  [
    words(
      `
        pay(?! attention) | retry | (?:complete|finish) it | (?<=(?:order is|cart is|items are) (?:still )?)waiting |
        re try | try (?:it |paying |(?:your|the) payment )?(?:again|once more) | give it another (?:try|go|shot) |
        (?:doosr[ae]|dusr[ae]) (?:card|upi) se try |
        will be (?:confirmed|placed|processed) (?:once|when|after) (?:the |your )?payment(?: is (?:complete|completed|made|received))? |
        update(?= your (?:payment|card)) |
        (?:try|use|choose) (?:another|a different)(?=${GAP} (?:card|method|upi|option)) |
        (?:try|use)(?= (?:upi|net ?banking)) |
        (?:complete|finish|finalise|finalize|make|resume|settle|clear)(?= (?:your|the|this|a)${GAP} (?:payment|order|purchase|checkout|booking|transaction|balance|bill|invoice|_amount)) |
        (?:^|(?<=(?:please|to) ))(?:complete|finish) (?:payment|checkout|paying|checking out) | payment link |
        (?<=(?:payment|order)${GAP} )(?:poora|pura|complete) (?:karein|karne) |
        (?<=payment (?:abhi |jaldi |aaj |hi )*)karein | paise bhej(?:o|iye|ein| do| dijiye) |
        (?:dobara|dubara|phir se|fir se) (?:try|koshish|prayas) karein | (?:phir|fir) try karein |
        (?:left|waiting|still|saved)(?=${GAP} (?:cart|basket)) | if you have already (?:paid|made the payment) |
        to avoid (?:(?:order )?cancell?ation|losing)`,
      'g',
    ),
    { grounding: 'payment_status.unpaid', kind: 'latent', amount: OWED },
  ],
];

/** Words that add no claim of their own to a request for payment. */
const PART_OF_CHASING = words(
  `
    (?:action|payment) (?:required|needed) | no problem | checking out | (?:bank|technical|network) (?:error|issue|problem) |
    we (?:can|will) (?:ship|dispatch|confirm) | jald se jald | appears | do not forget | to get (?:it|them) | contact (?:support|us) |
    to (?:confirm|place|complete|continue|proceed|secure|finish) | to get your order (?:shipped|moving) |
    confirm (?:karne|karein) | (?:ignore|disregard)(?: this)?(?: message| reminder)? |
    at (?:your|the) (?:earliest(?: convenience)?|convenience) | as soon as possible |
    when you (?:can|get a (?:chance|moment)) | account | currently | instead | process | complete karein | want |
    if needed | last | latest | did | would | could | were | something | details | diye | reh gaya | tha | ek baar |
    poora | sir | madam | right away | if the (?:problem|issue) persists | recent |
    netbanking | mode | option | same | do | kar sakte | payments? | transaction | order | purchase | checkout | cart |
    basket | booking | items? | invoice | bill | balance | amount | total | money | paise | paisa | rashi | _amount |
    card | upi | bank | method | link | button | attempt | your | you | aapka | aap | it | this | that | is | yeh? |
    here | below | yahaa?n | neeche | now | abhi | tak | still | yet | again | dobara | phir | fir | jaldi | today |
    aaj | click | tap | use | using | karein | reminder | looks like | seems | noticed | unfortunately | securely |
    another | whenever | ready | please | a | an | the | of | for | on | at | in | to | by | with | via | from | we |
    us | our | are | was | has | have | been | can | may | will need | just | friendly | gentle | quick | remains |
    like | go | visit | following | secure | different | any ?time | convenient | sorry | oops | hi | hello | dear |
    there | ji | hai | hain | ka | ki | ke | ko | se | par | mein | liye | karke`,
  'g',
);

export interface ClaimsRead {
  claims: Claim[];
  /** The words that no claim accounts for. */
  rest: string;
}

export function readClaims(clause: string, isQuestion: boolean): ClaimsRead {
  const news = isQuestion ? undefined : GOOD_NEWS.find(([pattern]) => pattern.test(clause));
  if (news) return { claims: [news[1]], rest: '' };
  const found = CHASING.filter(([pattern]) => clause.search(pattern) >= 0);
  // Each pattern looks around in the whole clause, so their matches are blanked in place.
  const letters = clause.split('');
  for (const { 0: match, index } of found.flatMap(([pattern]) => [...clause.matchAll(pattern)]))
    letters.fill(' ', index, index + match.length);
  return { claims: found.map(([, claim]) => claim), rest: withoutChasingWords(letters.join('')) };
}

export function withoutChasingWords(text: string): string {
  return tidy(text.replace(PART_OF_CHASING, ' '));
}
