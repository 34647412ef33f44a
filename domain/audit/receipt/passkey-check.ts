// Did each approver sign with a key of their own, that leads back to a pinned one?
import { mandateClaimsSchema, MANDATE_TYPE } from '../../authority/mandate';
import { judgeSignatures, seenAlone } from '../../authority/passkeys/approvals';
import { rootOf } from '../../authority/passkeys/chain';
import { codeOf, isSameCode } from '../../authority/passkeys/statement';
import { asOf, openJws } from '../../basics/jws';
import { proposalHash, seenWhole } from '../../requisitions/proposal';
import { authorizationOf, pricedCart } from './authorization';
import { demand, type Step } from './checklist';
import { factsOf } from './facts';
import type { Evidence } from './log-checks';

/** `pinned` are codes that the reader holds. Without them the mandate's count, and a receipt that names none has no such check. */
export function passkeySteps({ receipt, keys }: Evidence, pinned: string[]): Step<Evidence>[] {
  // Whether a revoked key signed it in time is for the mandate's own check to say.
  const named =
    openJws(MANDATE_TYPE, mandateClaimsSchema, receipt.mandate ?? '', asOf(keys, -1))?.passkeys ?? [];
  const codes = pinned.length > 0 ? pinned : named;
  if (codes.length === 0) return [];
  return [['passkeys', "Signed by the approver's own key", (evidence) => checkPasskeys(evidence, codes)]];
}

function checkPasskeys({ receipt }: Evidence, codes: string[]): string {
  const authorization = authorizationOf(receipt.events);
  demand(authorization, 'No budget was held, so nothing was signed for.');
  const { before, cart, hold } = authorization;
  const ofSum = receipt.requisition?.events ?? [];
  const granted = factsOf([...ofSum, ...before], 'approval.granted');
  const sum = factsOf(ofSum, 'requisition.quoted').find(
    (terms) => proposalHash(terms) === hold.authority.requisition?.hash,
  );
  const approvals = hold.authority.approvals.map((approval) => ({
    ...approval,
    signature: granted.find(({ approvalId }) => approvalId === approval.id)?.signature ?? null,
    seen: sum ? seenWhole(sum) : seenAlone(receipt.purchaseId, pricedCart(before, approval.cartHash)),
  }));
  const roots = judgeSignatures(receipt.purchaseId, cart, approvals, (signature) => {
    const chain = approvals.find((approval) => approval.signature === signature)?.signature?.chain ?? [];
    const root = rootOf(signature, chain, 'approve');
    return root && codes.some((code) => isSameCode(code, root)) ? root : null;
  });
  demand(Array.isArray(roots), Array.isArray(roots) ? '' : roots.detail);
  const who = approvals.length === 1 ? 'The approval is' : 'Each approval is';
  return `${who} signed by the approver's own key, which leads to the pinned passkey ${[...new Set(roots.map(codeOf))].join(' or ')}.`;
}
