import type { z } from 'zod';
import type { StoredRequest } from '../../../db/authority/inbox';
import type { Db } from '../../../db/basics/connect';
import type { Proof } from '../../../domain/authority/passkeys/statement';
import { parseInput } from '../../../domain/basics/refusal';
import type { Caller, Permission } from '../../../domain/people/access';
import type { ApiContext } from '../../basics/context';

interface Approval<Terms> {
  person: Caller;
  terms: Terms;
  request: StoredRequest;
  proof?: Proof;
}

/** One thing that a person can be asked to do. */
export interface RequestKind<Terms = unknown> {
  /** What doing the thing directly needs. Nobody else may approve or reject the request. */
  permission: Permission;
  /** Does the thing as the approver, in the deciding transaction. What it returns is the request's `result`. */
  apply: (context: ApiContext, transaction: Db, approval: Approval<Terms>) => Promise<object>;
  /** Runs after an approval has committed, and again if it is repeated: the place to tell Temporal. */
  afterwards?: (context: ApiContext, request: StoredRequest) => Promise<void>;
}

/** Stored terms are checked again on approval, because time has passed: an expiry may now be behind us. */
export function requestKind<Terms>(schema: z.ZodType<Terms>, kind: RequestKind<Terms>): RequestKind {
  return {
    ...kind,
    apply: (context, transaction, approval) =>
      kind.apply(context, transaction, { ...approval, terms: parseInput(schema, approval.terms) }),
  };
}
