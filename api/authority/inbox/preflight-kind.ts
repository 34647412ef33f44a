import { escalationTermsSchema } from '../../../domain/preflight/api';
import { requestKind } from './kind';

/** A yes sends nothing. The next check of the same action reads Razorpay afresh, and only then counts it. */
export const preflightKind = requestKind(escalationTermsSchema, {
  permission: 'approve',
  apply: () => Promise.resolve({ next: 'check_again' }),
});
