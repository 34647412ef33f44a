// Turns a sentence into lower-case words with single spaces, so that the rules need to know only one spelling.
import { AMOUNT } from '../../domain/preflight/units';

/** A pattern over whole words. White space on both sides of a `|`, or at the ends, is only layout. */
export function words(source: string, flags = ''): RegExp {
  return new RegExp(`(?<![a-z0-9])(?:${source.trim().replace(/\s+\|\s+/g, '|')})(?![a-z0-9])`, flags);
}

/** Tokens that stand for something are written `_likethis`. A message cannot bring its own. */
const RESPELLINGS: [RegExp, string][] = [
  [/(?<=\border )(?:no\.? |number |id )?\d+\b/g, ' '],
  [/\b(?:order|pur|pay)_[a-z0-9]+|#\s?[a-z0-9-]*\d[a-z0-9-]*/g, ' '],
  [/[_#]/g, ' '],
  [/\b(mr|mrs|ms|dr|pvt)\./g, '$1'],
  [/(?<=\bcode:? )[a-z]+\d+\b|(?<=\d)\+|°c?/g, ' '],
  [AMOUNT, ' _amount '],
  [/[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+/g, ' _contact '],
  [/(?<![\d])\+?\d(?:[ -]?\d){7,12}(?!\d)/g, ' _contact '],
  [/\b\d{1,2}(?:[:.]\d\d)?\s?(?:[ap]\.?m\b\.?|baje)|\b24\s?[x/×*]\s?7\b|\b\d{1,2}:\d\d\b/g, ' _time '],
  [/\b(\d+)(?:st|nd|rd|th)\b/g, '$1'],
  [/\bcan'?t\b|\bcannot\b/g, 'can not'],
  [/\bwon'?t\b/g, 'will not'],
  [/\b(did|do|does|has|have|had|is|was|were|are|could|would|should)n'?t\b/g, '$1 not'],
  [/\b(it|that|here|there|what|who)'s\b/g, '$1 is'],
  [/\blet's\b/g, 'shall we'],
  [/'re\b/g, ' are'],
  [/'ve\b/g, ' have'],
  [/'ll\b/g, ' will'],
  [/'d\b/g, ' would'],
  [/'m\b/g, ' am'],
  [/'/g, ''],
  [/&/g, ' and '],
  [/%/g, ' percent '],
  [/\b(?:pls|plz|kindly|kripya|kripaya|krupya)\b/g, 'please'],
  [/\b(?:nahin|nhi|nai|nahee)\b/g, 'nahi'],
  [/\b(?:paymnt|pymt|pymnt|peyment|bhugtaa?n|bhugataa?n)\b/g, 'payment'],
  [/\ba?ap ?(?:ka|ki|ke)\b|\btumhaa?r[aie]\b|\bter[aie]\b/g, 'aapka'],
  [/\bh[au]maa?r[aie]y?\b/g, 'hamara'],
  [/\bh[au]m(?:ein|e|en|ko)\b/g, 'humein'],
  [/\b(?:gay[aie]|gya|gyi|gai)\b/g, 'gaya'],
  [/\bho(gaya|gya)\b/g, 'ho gaya'],
  [
    /\b(?:kare|karen|kariye|kijiye|kijie|keejiye|karo|karein|kr(?:o|e|ein)|kar (?:dijiye|dein|do|lijiye|lein|lo|dena))\b/g,
    'karein',
  ],
  [/\bur\b/g, 'your'],
  [/\bu\b/g, 'you'],
  [/\s[-–—]+\s|[–—]|[,;:.!?()|…]+/g, ' , '],
  [/[-"“”*/~]/g, ' '],
];

/** Money, a cart, a parcel, a clock, a warning, a tick or a pointing finger says something. Other emoji do not. */
const DECORATION =
  /(?![💳💰💸💵💲🪙🤑🏦🏧🧾🛒🛍📦🚚⏰⏳⌛⏱⚠🚨❌❗‼⛔🚫✅✔☑🔗👇👉🔁🔄])[\p{Extended_Pictographic}\p{Regional_Indicator}]/gu;

export function normalize(sentence: string): string {
  const plain = sentence
    .normalize('NFKD')
    .replace(/(?<=[a-z])\p{M}/giu, '')
    .replace(/[\p{Cf}\p{Emoji_Modifier}]|\uFE0F/gu, '')
    .replace(DECORATION, ' , ')
    .replace(/[‘’`]/g, "'")
    .toLowerCase();
  return tidy(RESPELLINGS.reduce((text, [from, to]) => text.replace(from, to), plain));
}

/** Capitalised words inside a sentence. In shouting or title case, capitals mean nothing. */
export function namesIn(sentence: string): Set<string> {
  const isSignature = /^[-–— ]*\p{Lu}\p{Ll}+(?: (?:& )?\p{Lu}\p{Ll}+){0,2},?$/u.test(sentence);
  const names =
    (isSignature ? ` ${sentence}` : sentence).match(/(?<=\s)\p{Lu}(?:\p{Ll}\p{L}*|\p{Lu}\b)/gu) ?? [];
  const isTitleCase = names.length > 3 && !/\s\p{Ll}/u.test(sentence);
  return new Set(isTitleCase ? [] : names.map((name) => name.toLowerCase()));
}

export function tidy(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

/** Another script, a symbol, a payment handle, `p4y` or `p a y`: the word lists would not see what it says. */
export function isUnreadable(text: string): boolean {
  return /[^a-z0-9_,@ ]|[a-z0-9]@|[a-z]\d+[a-z]|(?:^| )[a-z] [a-z](?: [a-z])(?: |$)/.test(text);
}

export function clausesOf(text: string): string[] {
  return text
    .split(
      words(
        ', | and | but | (?<!do )so(?! close| far| much| very| many| glad| happy| grateful) | or | then | because | aur | lekin | magar | par(?= ,) | toh | ya | isliye',
      ),
    )
    .map(tidy)
    .filter(Boolean);
}
