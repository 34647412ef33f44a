// The receipt verifier, whole. It needs no server, database or Node API: the command line and the browser both run it.
import type { PublicKey, TrustedKeys } from '../../basics/jws';
import {
  checkApprovals,
  checkEnvelope,
  checkMoney,
  checkPolicy,
  checkReceiptMandate,
} from './authority-checks';
import { type Check, runChecklist, type Step } from './checklist';
import type { Receipt } from './format';
import { checkGoods } from './goods-check';
import { trustKeys } from './keys';
import {
  checkCheckpoint,
  checkCompleteness,
  checkInclusion,
  checkStatement,
  type Evidence,
  gatherEvidence,
} from './log-checks';
import { passkeySteps } from './passkey-check';
import { readReceipt } from './read';
import { checkRequisition } from './requisition-check';
import { checkRoute } from './route-check';

export { MAXIMUM_RECEIPT_BYTES } from './format';
export { readKeys, readReceipt, receiptTooLarge } from './read';
export type { Check, PublicKey, Receipt };

const CHECKLIST: Step<Evidence>[] = [
  ['checkpoint', 'The checkpoint is signed', checkCheckpoint],
  ['statement', 'The count of events is signed', checkStatement],
  ['completeness', 'No event is missing', checkCompleteness],
  ['inclusion', 'Every event is in the log', checkInclusion],
  ['policy', 'The policy allowed what was held', checkPolicy],
  ['requisition', 'A requisition that opened it was judged whole', checkRequisition],
  ['approvals', 'The approvals cover the cart', checkApprovals],
  ['route', 'The approvals followed the route', checkRoute],
  ['envelope', 'The envelope covers the cart', checkEnvelope],
  ['mandate', 'The mandate agrees with the events', checkReceiptMandate],
  ['goods', 'Invoices cover only what came', checkGoods],
  ['money', 'Money moved only as the mandate allows', checkMoney],
];

export interface Verification {
  valid: boolean;
  purchaseId: string;
  /** The name of the check that failed. */
  failed: string | null;
  checks: Check[];
}

/**
 * Verifies the text of a receipt file. `trustedKeys` must come from somewhere other than the receipt.
 * With `pinnedPasskeys`, its approvals must be signed under one of those codes.
 * Throws a Refusal if the text is not a receipt at all.
 */
export function verifyReceipt(
  text: string,
  trustedKeys: PublicKey[],
  pinnedPasskeys: string[] = [],
): Verification {
  return checkReceipt(readReceipt(text), trustKeys(trustedKeys), pinnedPasskeys);
}

/** The same checks, on a receipt that has been read already and with the caller's own cryptography. */
export function checkReceipt(
  receipt: Receipt,
  keys: TrustedKeys,
  pinnedPasskeys: string[] = [],
): Verification {
  const evidence = gatherEvidence(receipt, keys);
  const checks = runChecklist([...CHECKLIST, ...passkeySteps(evidence, pinnedPasskeys)], evidence);
  const failed = checks.find(({ outcome }) => outcome === 'failed')?.name ?? null;
  return { valid: failed === null, purchaseId: receipt.purchaseId, failed, checks };
}
