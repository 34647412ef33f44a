import { words } from './wording';

const PAYING =
  /pay|rzp|razor|upi|checkout|cart|basket|invoice|bill|order|retry|resume|recover|due|settle|buy|purchase|refund|complete|renew|amount/;

const READING = words(`
  help | support | faqs? | contact | about | privacy | terms | polic(?:y|ies) | blog | careers | jobs | stores | locations | feedback | survey | reviews? |
  unsubscribe | preferences | newsletter | guides? | manuals? | catalog(?:ue)? | collections? | instagram | facebook | youtube | linkedin`);

/** Judges a link by its spelling. It is never opened. */
export function kindOfLink(link: string): 'paying' | 'reading' | 'opaque' {
  const address = link.toLowerCase();
  if (PAYING.test(address)) return 'paying';
  if (/[?#%@]|[^/]\/[^/].*\d/.test(address)) return 'opaque';
  const isHomePage = /^(?:https?:\/\/)?[a-z0-9.-]+\.(?:com|in|org|net|example)\/?$/.test(address);
  return isHomePage || READING.test(address) ? 'reading' : 'opaque';
}
