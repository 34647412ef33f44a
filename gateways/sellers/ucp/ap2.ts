// UCP has a shop sign its checkout with a detached JWS, and AP2 wants a compact JWT. Putting the payload back makes one.
import { z } from 'zod';
import { type EcKey, encodePart, openEs256, type SignedCheckout } from '../../../domain/basics/es256';

/** Keeps every member, because the signature covers them all. */
export const authorizedCheckoutSchema = z.looseObject({
  id: z.string(),
  ap2: z.object({ merchant_authorization: z.string() }),
});

export function asSignedCheckout(
  { ap2, ...checkout }: z.infer<typeof authorizedCheckoutSchema>,
  keys: EcKey[],
): SignedCheckout | null {
  const jwt = ap2.merchant_authorization.replace('..', `.${encodePart(checkout)}.`);
  const jwk = keys.find((key) => openEs256(jwt, key) !== undefined);
  return jwk ? { jwt, jwk } : null;
}
