// A mandate names one account for good. When a merchant's account changes, an approver's yes is signed beside it.
import { z } from 'zod';
import { openJws, type Signer, signJws, type Verifier } from '../../basics/jws';
import { payeeAccountSchema } from '../../merchants/cart';

const REDIRECTION_TYPE = 'countersign-redirection+jws';

const claimsSchema = z.object({
  version: z.literal(1),
  iat: z.int(),
  purchaseId: z.string(),
  account: payeeAccountSchema,
  approvedBy: z.string(),
});
export type Redirection = z.infer<typeof claimsSchema>;

export function signRedirection(claims: Omit<Redirection, 'version'>, signer: Signer): string {
  return signJws(REDIRECTION_TYPE, { version: 1, ...claims }, signer);
}

/** Null unless a trusted key signed it for this purchase. */
export function openRedirection(jws: string, purchaseId: string, verifier: Verifier): Redirection | null {
  const claims = openJws(REDIRECTION_TYPE, claimsSchema, jws, verifier);
  return claims?.purchaseId === purchaseId ? claims : null;
}
