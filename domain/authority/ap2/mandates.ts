// Closed AP2 v0.2 mandates: SD-JWTs that say what one of our own mandates says, about a checkout that its seller signed.
import { z } from 'zod';
import { canonicalJson } from '../../basics/canonical';
import { conflict } from '../../basics/refusal';
import type { MandateClaims } from '../mandate';
import {
  digestOf,
  ecKeySchema,
  encodePart,
  type Es256Key,
  openEs256,
  type SignedCheckout,
} from '../../basics/es256';

/** The members of a UCP checkout that a mandate is held to. */
export const checkoutSchema = z.object({
  currency: z.string(),
  merchant: z.object({ id: z.string(), name: z.string() }).optional(),
  line_items: z.array(z.object({ item: z.object({ id: z.string() }), quantity: z.int() })),
  totals: z.array(z.object({ type: z.string(), amount: z.int() })),
});

export function totalOfCheckout({ totals }: z.infer<typeof checkoutSchema>): number | undefined {
  const [total, ...others] = totals.filter(({ type }) => type === 'total');
  return others.length === 0 ? total?.amount : undefined;
}

const tokenSchema = z.object({ chain: z.string().max(1_000_000), aud: z.string(), nonce: z.string() });

export const ap2BundleSchema = z
  .object({
    root_jwk: ecKeySchema,
    merchant_jwk: ecKeySchema,
    now: z.int().describe('When the mandates were made, in Unix seconds. Judge their expiry by it.'),
    spent: z.int(),
    checkout: tokenSchema,
    payment: tokenSchema,
  })
  .meta({ id: 'Ap2Mandates' });
export type Ap2Bundle = z.infer<typeof ap2BundleSchema>;

/** Whether the seller signed the mandate's goods, at its total. */
export function isAuthorized(
  { lines, amountPaise, currency }: MandateClaims,
  { jwt, jwk }: SignedCheckout,
): boolean {
  const checkout = checkoutSchema.safeParse(openEs256(jwt, jwk)).data;
  const goodsOf = (items: [string, number][]): string => items.map(canonicalJson).sort().join();
  return (
    checkout?.currency === currency &&
    totalOfCheckout(checkout) === amountPaise &&
    goodsOf(checkout.line_items.map(({ item, quantity }) => [item.id, quantity])) ===
      goodsOf(lines.map(({ sku, quantity }) => [sku, quantity]))
  );
}

/** `claims` must be those of a mandate that has been verified. */
export function issueAp2(claims: MandateClaims, signed: SignedCheckout, key: Es256Key): Ap2Bundle {
  if (!isAuthorized(claims, signed))
    throw conflict('checkout_differs', 'The merchant has not signed the checkout that was authorized.');
  const { jti, iat, exp, payee, account, amountPaise, currency } = claims;
  const { merchant = { id: payee, name: payee } } = checkoutSchema.parse(openEs256(signed.jwt, signed.jwk));

  const disclose = (...parts: unknown[]): string => encodePart([key.saltFor([jti, parts]), ...parts]);
  const token = (content: object, ...inner: string[]): string => {
    const whole = disclose({ ...content, iat, exp, ...(inner.length > 0 && { _sd: inner.map(digestOf) }) });
    const jwt = key.sign('dc+sd-jwt', { delegate_payload: [{ '...': digestOf(whole) }], _sd_alg: 'sha-256' });
    return [jwt, ...inner, whole, ''].join('~');
  };
  const hash = digestOf(signed.jwt);
  const rail = account?.rail ?? 'checkout';
  const payment = {
    vct: 'mandate.payment.1',
    transaction_id: hash,
    payee: merchant,
    payment_amount: { amount: amountPaise, currency },
    payment_instrument: { id: account?.digest ?? rail, type: rail },
  };
  const closed = token(
    { vct: 'mandate.checkout.1', checkout_hash: hash },
    disclose('checkout_jwt', signed.jwt),
  );
  return {
    root_jwk: key.jwk,
    merchant_jwk: signed.jwk,
    now: iat,
    spent: 0,
    checkout: { chain: closed, aud: 'merchant', nonce: jti },
    payment: { chain: token(payment), aud: 'psp', nonce: jti },
  };
}
