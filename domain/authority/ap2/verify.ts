// Verifies a pair of closed AP2 mandates. Whatever it does not understand, it refuses.
import { z } from 'zod';
import { decodePart, digestOf, type EcKey, openEs256 } from '../../basics/es256';
import { ap2BundleSchema, checkoutSchema, totalOfCheckout } from './mandates';

const CLOCK_SKEW_SECONDS = 300;

export interface Ap2Verdict {
  verdict: 'accepted' | 'rejected' | 'unsupported';
  detail: string;
}

class Stop extends Error {
  constructor(
    detail: string,
    readonly verdict: Ap2Verdict['verdict'] = 'rejected',
  ) {
    super(detail);
  }
}

const times = { iat: z.int().optional(), exp: z.int().optional() };
const checkoutMandateSchema = z.strictObject({
  vct: z.literal('mandate.checkout.1'),
  checkout_jwt: z.string(),
  checkout_hash: z.string(),
  ...times,
});
const paymentMandateSchema = z.strictObject({
  vct: z.literal('mandate.payment.1'),
  transaction_id: z.string(),
  payee: z.object({ id: z.string(), name: z.string() }),
  payment_amount: z.object({ amount: z.int(), currency: z.string() }),
  payment_instrument: z.object({ id: z.string(), type: z.string() }),
  pisp: z.unknown().optional(),
  risk_data: z.unknown().optional(),
  ...times,
});
const rootSchema = z.object({
  delegate_payload: z.tuple([z.strictObject({ '...': z.string() })]),
  _sd_alg: z.literal('sha-256').optional(),
  ...times,
});
const contentSchema = z.tuple([z.string(), z.looseObject({ _sd: z.array(z.string()).default([]) })]);
const memberSchema = z.tuple([z.string(), z.string(), z.unknown()]);

export function verifyAp2Text(text: string): Ap2Verdict {
  try {
    return verifyAp2(JSON.parse(text.replace(/^\uFEFF/, '')));
  } catch {
    return { verdict: 'rejected', detail: 'It is not JSON.' };
  }
}

/** The keys are the bundle's own, so the caller must compare them with ones that it trusts. */
export function verifyAp2(bundle: unknown): Ap2Verdict {
  try {
    const given = read(ap2BundleSchema, bundle, 'It is not a pair of AP2 mandates under P-256 keys.');
    const open = (chain: string): unknown => openMandate(chain, given.root_jwk, given.now);
    const closed = read(
      checkoutMandateSchema,
      open(given.checkout.chain),
      'The first is not a closed checkout mandate.',
    );
    const payment = read(
      paymentMandateSchema,
      open(given.payment.chain),
      'The second is not a closed payment mandate.',
    );
    for (const mandate of [closed, payment]) requireCurrent(mandate, given.now);

    const hash = digestOf(closed.checkout_jwt);
    if (closed.checkout_hash !== hash || payment.transaction_id !== hash)
      throw new Stop('A mandate names another checkout.');
    const signed = openEs256(closed.checkout_jwt, given.merchant_jwk);
    if (signed === undefined) throw new Stop('The merchant did not sign this checkout.');
    const checkout = read(checkoutSchema, signed, 'What the merchant signed is not a UCP checkout.');
    const { amount, currency } = payment.payment_amount;
    if (amount !== totalOfCheckout(checkout) || currency !== checkout.currency)
      throw new Stop("The payment is not the checkout's total.");
    if (checkout.merchant && checkout.merchant.id !== payment.payee.id)
      throw new Stop("The payee is not the checkout's merchant.");
    return {
      verdict: 'accepted',
      detail: `Both mandates hold, under the key ${given.root_jwk.kid ?? given.root_jwk.x}.`,
    };
  } catch (error) {
    return error instanceof Stop
      ? { verdict: error.verdict, detail: error.message }
      : { verdict: 'rejected', detail: 'A disclosure is malformed.' };
  }
}

function read<T>(schema: z.ZodType<T>, value: unknown, otherwise: string): T {
  const result = schema.safeParse(value);
  if (!result.success) throw new Stop(otherwise, 'unsupported');
  return result.data;
}

function requireCurrent({ iat = 0, exp = Infinity }: { iat?: number; exp?: number }, now: number): void {
  if (now > exp + CLOCK_SKEW_SECONDS || now < iat - CLOCK_SKEW_SECONDS)
    throw new Stop('A mandate has expired, or is not yet valid.');
}

/** The one mandate in an SD-JWT, with its disclosed members put back. */
function openMandate(chain: string, key: EcKey, now: number): unknown {
  const [jwt = '', ...disclosures] = chain.split('~');
  if (disclosures.pop() !== '' || disclosures.includes(''))
    throw new Stop('Open mandates, and chains that delegate, are not supported.', 'unsupported');
  const payload = openEs256(jwt, key);
  if (payload === undefined) throw new Stop('The root key did not sign a mandate.');
  const root = read(rootSchema, payload, 'A token must disclose one mandate, by SHA-256.');
  requireCurrent(root, now);

  const whole = disclosures.find((each) => digestOf(each) === root.delegate_payload[0]['...']);
  if (!whole) throw new Stop('A mandate is not the one that was signed.');
  const [, { _sd: hidden, ...content }] = contentSchema.parse(decodePart(whole));
  const members = new Map<string, unknown>(Object.entries(content));
  for (const disclosure of disclosures.toSpliced(disclosures.indexOf(whole), 1)) {
    if (!hidden.includes(digestOf(disclosure))) throw new Stop('A disclosure is not one that was signed.');
    const [, name, value] = memberSchema.parse(decodePart(disclosure));
    if (members.has(name)) throw new Stop('A member is disclosed twice.');
    members.set(name, value);
  }
  return Object.fromEntries(members);
}
