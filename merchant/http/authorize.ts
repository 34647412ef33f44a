import type { Request } from 'express';
import { forbidden, unauthenticated } from '../../domain/basics/refusal';
import { findGrant, type Grant } from '../store/api-keys';
import type { Store } from '../store/connect';
import type { Scope } from '../store/scopes';

/** The caller's key, if it has the scope. */
export async function authorize(store: Store, request: Request, scope: Scope): Promise<Grant> {
  const key = /^Bearer (\S+)$/i.exec(request.get('authorization') ?? '')?.[1];
  const grant = key && (await findGrant(store, key));
  if (!grant)
    throw unauthenticated('unauthenticated', 'Send a valid API key as "Authorization: Bearer KEY".');
  if (!grant.scopes.includes(scope)) throw forbidden('missing_scope', `This key lacks the ${scope} scope.`);
  return grant;
}

export function requireMerchant(grant: Grant, merchantId: string): void {
  if (grant.merchantId !== null && grant.merchantId !== merchantId) {
    throw forbidden('wrong_merchant', 'This key belongs to another merchant.');
  }
}
