// Do the events, the approvals, the envelope and the mandate tell one story, in which the spending was authorized?
import { ENVELOPE_TYPE, envelopeClaimsSchema, envelopeName } from '../../authority/envelope';
import { checkMandate } from '../../authority/mandate';
import { canonicalJson, sha256Hex } from '../../basics/canonical';
import { openJws } from '../../basics/jws';
import { formatRupees } from '../../basics/money';
import { approvalCovers, paysLater, totalOf } from '../../merchants/cart';
import { askedIn, authorizationOf, pricedCart } from './authorization';
import { demand } from './checklist';
import { factsOf, sumOf } from './facts';
import { type Evidence, keysAt } from './log-checks';
import { checkPayable } from './payable-checks';

/** A hold's event is written a moment after the envelope's expiry was judged. */
const CLOCK_SLACK_MS = 60_000;

export function checkPolicy({ receipt }: Evidence): string {
  const authorization = authorizationOf(receipt.events);
  if (!authorization) return 'No budget was held.';
  const { hold, cart, policyVersion } = authorization;
  demand(hold.amountPaise === totalOf(cart.lines, cart.charges), "The amount held is not the cart's total.");
  demand(
    hold.authority.envelope ?? hold.authority.approvals.length > 0,
    'Neither an approval nor an envelope stands behind the hold.',
  );
  return `Policy version ${policyVersion} allowed ${formatRupees(hold.amountPaise)} at ${cart.merchantId}.`;
}

export function checkApprovals({ receipt }: Evidence): string {
  const authorization = authorizationOf(receipt.events);
  const approvals = authorization?.hold.authority.approvals ?? [];
  demand(
    canonicalJson(receipt.approvals) === canonicalJson(approvals.map(({ seat, ...approval }) => approval)),
    "The receipt's approvals are not the ones that the hold names.",
  );
  if (!authorization || approvals.length === 0) return 'No approval was relied on.';
  const { before, cart, hold } = authorization;
  const { requisition } = hold.authority;
  for (const { id, personId, cartHash: seen } of approvals) {
    const granted = factsOf(askedIn(receipt, before), 'approval.granted').find(
      ({ approvalId }) => approvalId === id,
    );
    demand(
      granted?.event.actor === personId && granted.cartHash === seen,
      `No event shows ${personId} giving the approval ${id}.`,
    );
    demand(personId !== granted.event.agentId, `The agent itself gave the approval ${id}.`);
    const covers = requisition ? seen === requisition.hash : approvalCovers(pricedCart(before, seen), cart);
    demand(covers, `The approval ${id} was for another cart.`);
  }
  const people = new Set(approvals.map(({ personId }) => personId)).size;
  return `${people === 1 ? '1 person' : `${people} people`} approved this cart before budget was held.`;
}

export function checkEnvelope(evidence: Evidence): string {
  const { receipt } = evidence;
  const authorization = authorizationOf(receipt.events);
  const named = authorization?.hold.authority.envelope;
  if (!authorization || !named) {
    demand(receipt.envelope === null, 'The receipt has an envelope that no hold drew on.');
    return 'No envelope was drawn on.';
  }
  const { hold, cart } = authorization;
  demand(receipt.envelope !== null, `The envelope ${named.id} is missing.`);
  const grant = openJws(ENVELOPE_TYPE, envelopeClaimsSchema, receipt.envelope, keysAt(evidence, hold.event));
  demand(grant, 'The envelope was changed, or no trusted key signed it.');
  demand(
    sha256Hex(receipt.envelope) === named.digest && grant.envelopeId === named.id,
    'The envelope is not the one that the hold names.',
  );
  const teamId = receipt.events.find(({ type }) => type === 'purchase.requested')?.data.teamId;
  demand(
    (grant.teamId ? grant.teamId === teamId : grant.agentId === hold.event.agentId) &&
      (grant.payee ?? cart.merchantId) === cart.merchantId,
    'The envelope is for another agent, team or merchant.',
  );
  demand(
    !cart.bill || (grant.bills ?? hold.authority.approvals.length > 0),
    'Nobody approved the bill, and the envelope does not allow bills.',
  );
  demand(
    hold.amountPaise <= Math.min(grant.limitPaise, grant.maxPerPurchasePaise ?? Infinity),
    'The amount held is more than the envelope allows.',
  );
  demand(Date.parse(hold.event.at) < grant.exp * 1_000 + CLOCK_SLACK_MS, 'The envelope had expired.');
  return `${grant.grantedBy} granted ${formatRupees(grant.limitPaise)} to ${envelopeName(grant.teamId ? 'this team' : 'this agent', grant.payee, grant.renews ?? null)}.`;
}

export function checkReceiptMandate(evidence: Evidence): string {
  const { receipt } = evidence;
  const authorization = authorizationOf(receipt.events);
  const signed = factsOf(receipt.events, 'mandate.signed').find(
    ({ revision }) => revision === authorization?.hold.revision,
  );
  demand(
    receipt.mandate === (signed?.mandate ?? null),
    receipt.mandate === null ? 'The mandate is missing.' : 'The mandate is not one that the log records.',
  );
  if (!authorization || !signed) return 'No mandate was signed.';
  const { hold, cart, policyVersion } = authorization;
  const { revision, authority, event } = hold;
  const terms = { purchaseId: receipt.purchaseId, agentId: event.agentId ?? '', revision, authority };
  const check = checkMandate(
    signed.mandate,
    { ...terms, jti: signed.jti, cart, policyVersion },
    keysAt(evidence, signed.event),
  );
  demand(check.valid, check.valid ? '' : check.detail);
  return `A trusted key signed ${signed.jti} for exactly this cart, agent and authority.`;
}

export function checkMoney(evidence: Evidence): string {
  const { events } = evidence.receipt;
  const [orders, captures] = [factsOf(events, 'order.created'), factsOf(events, 'hold.captured')];
  const hold = authorizationOf(events)?.hold;
  const signed = factsOf(events, 'mandate.signed').find(({ revision }) => revision === hold?.revision);
  const used = factsOf(events, 'mandate.consumed').find(({ jti }) => jti === signed?.jti);
  for (const { event, amountPaise } of [...orders, ...captures]) {
    demand(
      used && events.indexOf(used.event) < events.indexOf(event),
      `Event ${event.number} moves money before a mandate was used.`,
    );
    demand(amountPaise === hold?.amountPaise, `Event ${event.number} is not for the mandate's amount.`);
  }
  demand(captures.length <= 1, 'The hold was captured more than once.');
  const [paidPaise, refundedPaise] = [sumOf(captures), sumOf(factsOf(events, 'hold.credited'))];
  demand(refundedPaise <= paidPaise, 'More was refunded than was paid.');
  if (paidPaise === 0) return 'Nothing was spent.';
  const cart = authorizationOf(events)?.cart;
  if (cart && paysLater(cart.account?.rail))
    return checkPayable(events, cart, (event) => keysAt(evidence, event));
  const [corrected] = factsOf(events, 'hold.corrected');
  if (corrected)
    return `The mandate allowed ${formatRupees(paidPaise)}. A person paid the shop directly, and ${formatRupees(corrected.amountPaise)} was booked.`;
  const refunded = refundedPaise > 0 ? `, and ${formatRupees(refundedPaise)} came back` : '';
  return `${formatRupees(paidPaise)} was paid, as the mandate allows${refunded}.`;
}
