import { CURRENCY } from '../../../domain/basics/money';

const CODES = new Set(Intl.supportedValuesOf('currency'));
/** Windows-1252 has no ₹: Excel saves it as "?", and shows UTF-8's as "â‚¹". */
const RUPEES = ['₹', '₨', 'rs', 're', 'rupee', 'rupees', 'रु', 'रू', '?', 'â‚¹'];
/** Those that Intl lacks, or gives to several currencies. */
const SIGNS = new Map([
  ...RUPEES.map((sign) => [sign, CURRENCY] as const),
  ...Object.entries({ $: 'USD', us$: 'USD', c$: 'CAD', s$: 'SGD', '€': 'EUR', '£': 'GBP', '¥': 'JPY' }),
  ...Object.entries({ '₩': 'KRW', rm: 'MYR', rp: 'IDR', tk: 'BDT', ksh: 'KES', zł: 'PLN', kč: 'CZK' }),
  ...Object.entries({ dollars: 'USD', euro: 'EUR', euros: 'EUR' }),
]);
/** Codes that are also everyday words, as in "Price per cup" or "MRP incl. all taxes". */
const WORDS = new Set(['all', 'cup', 'gel', 'mop', 'pen', 'top', 'try']);

let intlSigns: Map<string, string> | undefined;

function intlSign(sign: string): string | undefined {
  intlSigns ??= new Map(
    [...CODES].flatMap((currency) =>
      (['narrowSymbol', 'symbol'] as const).map((currencyDisplay): [string, string] => {
        const zero = new Intl.NumberFormat('en', { style: 'currency', currency, currencyDisplay }).format(0);
        return [zero.replace(/[\d.\s]/g, '').toLowerCase(), currency];
      }),
    ),
  );
  return intlSigns.get(sign);
}

/** The ISO code for a sign or a code. */
export function currencyOf(mark: string): string | undefined {
  const [sign, code] = [mark.toLowerCase().replace(/\.$/, ''), mark.toUpperCase()];
  return SIGNS.get(sign) ?? (CODES.has(code) ? code : /\p{Sc}/u.test(sign) ? intlSign(sign) : undefined);
}

/** The same, for one of a header's words. */
export function currencyWord(word: string): string | undefined {
  return WORDS.has(word) ? undefined : currencyOf(word);
}
