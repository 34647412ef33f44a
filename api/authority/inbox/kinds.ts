import { ACCOUNT_CHANGE } from '../../../domain/merchants/payment-details';
import { accountKind } from './account-kind';
import { addressKind, envelopeKind, refundKind, revocationKind } from './authority-kinds';
import type { RequestKind } from './kind';
import { preflightKind } from './preflight-kind';

/** Everything that can wait in the inbox besides a purchase, by the name it is stored under. */
export const REQUEST_KINDS: Record<string, RequestKind> = {
  [ACCOUNT_CHANGE]: accountKind,
  address: addressKind,
  envelope: envelopeKind,
  refund: refundKind,
  preflight: preflightKind,
  revocation: revocationKind,
};
