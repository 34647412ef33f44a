// What the database cannot change: the line comes from the environment, and the rest from the key folder.
import { z } from 'zod';
import { MINUTE_MS } from '../../basics/duration';
import { formatRupees, parseRupees } from '../../basics/money';
import { forbidden, Refusal } from '../../basics/refusal';
import type { PayeeAccount } from '../../merchants/cart';
import { type ChainedSignature, hasPower, type Link, rootOf } from './chain';
import type { Claim, Passkey, Power, Proof, Signature } from './statement';

export const PASSKEY_REQUIRED = 'passkey_required';
const FRESH_MS = 10 * MINUTE_MS;

export const passkeySettings = z.object({
  COUNTERSIGN_PASSKEY_ABOVE: z
    .string()
    .transform(parseRupees)
    .pipe(z.number('must be an amount in rupees, such as 25000').min(0))
    .optional(),
});

export interface Trust {
  /** Null if no line is set. */
  readonly linePaise: number | null;
  /** Empty for a passkey that was never pinned or vouched for, or is revoked. */
  chainOf(passkeyId: string): Link[];
  /** The last signature for where this merchant's money goes. */
  accountSignature(merchantId: string): Signature | undefined;
}

/** The API's side, which also knows where people sign. */
export interface Desk extends Trust {
  readonly origin: string;
  linksOf(personId: string): Link[];
}

export function isAboveLine(trust: Pick<Trust, 'linePaise'> | undefined, amountPaise: number): boolean {
  return !(amountPaise <= (trust?.linePaise ?? Infinity));
}

export function needsPasskey(decision: { rules: { code: string }[] } | null): boolean {
  return decision?.rules.some(({ code }) => code === PASSKEY_REQUIRED) ?? false;
}

export function lineText(linePaise: number): string {
  return `Above ${formatRupees(linePaise)}, a person must approve with a passkey.`;
}

/** WebAuthn takes a host name, never an address. */
export function passkeyOrigin(publicUrl: string): string {
  const url = new URL(publicUrl);
  if (url.hostname === '127.0.0.1') url.hostname = 'localhost';
  return url.origin;
}

/** The pinned key behind a signature by a passkey that is trusted now. */
export function trustedRoot(trust: Trust, signature: Signature, power: Power): Passkey | null {
  return rootOf(signature, trust.chainOf(signature.assertion.id), power);
}

/** Only these rails send money to details that we store. */
export function needsSignature(trust: Trust, account: PayeeAccount | undefined): account is PayeeAccount {
  return trust.linePaise !== null && (account?.rail === 'payout' || account?.rail === 'checkout');
}

export const UNSIGNED_ACCOUNT = {
  code: 'account_unsigned',
  detail: "No trusted passkey has signed these payment details. Check them, and sign on the merchant's page.",
};

/** Holds at any amount, or many small payments could empty the bank into a planted account. */
export function mayPayInto(trust: Trust, merchantId: string, account: PayeeAccount | undefined): boolean {
  if (!needsSignature(trust, account)) return true;
  const signature = trust.accountSignature(merchantId);
  if (signature?.statement.type !== 'account') return false;
  const { statement } = signature;
  return (
    statement.merchantId === merchantId &&
    statement.digest === account.digest &&
    trustedRoot(trust, signature, 'approve') !== null
  );
}

/** Checks a caller's proof of the claim. Without one, the refusal says what to sign, and on which page. */
export function requireSignature(
  desk: Desk,
  claim: Claim,
  proof: Proof | undefined,
  { why, page }: { why: string; page: string },
): ChainedSignature {
  const power = claim.type === 'vouch' ? 'vouch' : 'approve';
  if (!proof) {
    const { origin } = desk;
    const usable = desk.linksOf(claim.personId).filter((link) => hasPower(link, power));
    const passkeyIds = usable.flatMap(({ passkey }) => (passkey.origin === origin ? passkey.id : []));
    const way =
      passkeyIds.length > 0
        ? `Sign it at ${origin}${page}`
        : `You have no passkey that may ${power} yet. Add one at ${origin}/passkeys`;
    const statement = { ...claim, version: 1 as const, at: Date.now() };
    throw new Refusal(403, PASSKEY_REQUIRED, `${why} ${way}`, undefined, { statement, origin, passkeyIds });
  }
  const { at, ...assertion } = proof;
  const signature = { statement: { ...claim, version: 1 as const, at }, assertion };
  const chain = desk.chainOf(assertion.id);
  if (Math.abs(Date.now() - at) > FRESH_MS)
    throw forbidden('passkey_invalid', 'That took too long. Sign it again.');
  if (!rootOf(signature, chain, power))
    throw forbidden('passkey_invalid', 'That is not a signature for this, by a trusted passkey of yours.');
  return { ...signature, chain };
}
