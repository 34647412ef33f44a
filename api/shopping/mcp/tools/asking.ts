// These tools only file a request. Whatever follows is done by the person who approves it.
import { z } from 'zod';
import { readEnvelope } from '../../../../db/authority/envelope-views';
import { agentEnvelopeSchema } from '../../../../domain/authority/envelope';
import { inboxRequestSchema } from '../../../../domain/authority/inbox';
import { id, text } from '../../../../domain/basics/fields';
import { formatRupees } from '../../../../domain/basics/money';
import { conflict, forbidden } from '../../../../domain/basics/refusal';
import { addressTermsSchema, refundTermsSchema } from '../../../authority/inbox/authority-kinds';
import { fileRequest, viewRequest } from '../../../authority/inbox/requests';
import { requireMerchant } from '../../../merchants/register';
import { viewPurchase } from '../../../purchases/purchasing';
import { idempotencyKey, tool } from './session';

const asking = { reason: text(1_000).describe('Why, for the person who will decide.'), idempotencyKey };
const ONLY_ASKS = 'It only files a request in the approval inbox; follow it with get_request.';

export const askForEnvelope = tool({
  name: 'ask_for_envelope',
  title: 'Ask a person for an envelope',
  description: `Asks an owner for a standing budget at a merchant where this agent has none. ${ONLY_ASKS}`,
  effect: 'adds',
  input: agentEnvelopeSchema.omit({ agentId: true }).extend(asking),
  output: inboxRequestSchema,
  async run({ context, agent }, { reason, idempotencyKey, ...wanted }) {
    await requireMerchant(context, wanted.merchantId);
    const summary = `Grant ${agent.name} an envelope of ${formatRupees(wanted.limitPaise)} at ${wanted.merchantId}.`;
    const terms = { ...wanted, agentId: agent.id };
    return fileRequest(context, agent, { kind: 'envelope', summary, terms, reason, idempotencyKey });
  },
});

export const askToRevokeEnvelope = tool({
  name: 'ask_to_revoke_envelope',
  title: 'Ask a person to revoke an envelope',
  description: `Asks an owner to revoke one of this agent's envelopes. ${ONLY_ASKS}`,
  effect: 'adds',
  input: z.strictObject({ envelopeId: id, ...asking }),
  output: inboxRequestSchema,
  async run({ context, agent }, { envelopeId, ...rest }) {
    const { name, agentId } = await readEnvelope(context.db, agent, envelopeId);
    if (agentId !== agent.id) throw forbidden('forbidden', "That envelope is the team's, not this agent's.");
    const summary = `Revoke the envelope of ${name}, and cancel the unpaid purchases that draw on it.`;
    return fileRequest(context, agent, { kind: 'revocation', summary, terms: { envelopeId }, ...rest });
  },
});

export const askForAddress = tool({
  name: 'ask_for_address',
  title: 'Ask a person to add an address',
  description: `Asks an owner to save a new delivery address. ${ONLY_ASKS}`,
  effect: 'adds',
  input: addressTermsSchema.extend(asking),
  output: inboxRequestSchema,
  run({ context, agent }, { reason, idempotencyKey, ...terms }) {
    const summary = 'Save a new delivery address, which every agent may then send goods to.';
    return fileRequest(context, agent, { kind: 'address', summary, terms, reason, idempotencyKey });
  },
});

export const askForRefund = tool({
  name: 'ask_for_refund',
  title: 'Ask a person for a refund',
  description: `Asks an owner to refund a paid purchase: amountPaise of it, or all that is left. ${ONLY_ASKS}`,
  effect: 'adds',
  input: refundTermsSchema.extend(asking),
  output: inboxRequestSchema,
  async run({ context, agent }, { reason, idempotencyKey, ...terms }) {
    const { id, cart, payment, merchantId } = await viewPurchase(context, agent, terms.purchaseId);
    if (!cart || !payment?.paymentId)
      throw conflict('wrong_state', 'That purchase is not paid. While it is open, use cancel_purchase.');
    const paid = formatRupees(cart.totalPaise);
    if ((terms.amountPaise ?? 0) > cart.totalPaise)
      throw conflict('refund_too_large', `amountPaise: only ${paid} was paid`);
    const amount = terms.amountPaise ? formatRupees(terms.amountPaise) : 'all that is left';
    const summary = `Refund ${amount} of the ${paid} paid to ${merchantId} for ${id}.`;
    return fileRequest(context, agent, { kind: 'refund', summary, terms, reason, idempotencyKey });
  },
});

export const getRequest = tool({
  name: 'get_request',
  title: 'Read a request',
  description: 'Says whether a person has answered a request, and what their approval made.',
  effect: 'reads',
  input: z.strictObject({ requestId: id }),
  output: inboxRequestSchema,
  run: ({ context, caller }, { requestId }) => viewRequest(context, caller, requestId),
});
