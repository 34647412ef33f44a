// What an agent may ask for, and never do.
import { z } from 'zod';
import { insertEnvelope } from '../../../db/authority/envelopes';
import { revokeEnvelope } from '../../../db/payments/blocks/release';
import { requestRefund } from '../../../db/payments/refund-requests';
import { insertAddress } from '../../../db/people/addresses';
import { changePurchase } from '../../../db/purchases/change';
import { agentEnvelopeSchema } from '../../../domain/authority/envelope';
import { id, positivePaise } from '../../../domain/basics/fields';
import { MINIMUM_CHARGE_PAISE } from '../../../domain/basics/money';
import { newAddressSchema } from '../../../domain/people/address';
import { tellTemporal } from '../../basics/tell-temporal';
import { applyWithdrawal } from '../../purchases/purchasing';
import { requestKind } from './kind';

export const envelopeKind = requestKind(agentEnvelopeSchema, {
  permission: 'manage',
  async apply({ keyring }, transaction, { person, terms }) {
    return { envelopeId: (await insertEnvelope(transaction, keyring, person.id, terms)).id };
  },
});

export const revocationKind = requestKind(z.strictObject({ envelopeId: id }), {
  permission: 'manage',
  async apply(_context, transaction, { person, terms }) {
    await revokeEnvelope(transaction, person.id, terms.envelopeId);
    return terms;
  },
  async afterwards(context, { agentId }) {
    if (agentId) await applyWithdrawal(context, agentId);
  },
});

/** An agent cannot ask for its address to become the default: that would redirect everyone's parcels. */
export const addressTermsSchema = newAddressSchema.omit({ isDefault: true });

export const addressKind = requestKind(addressTermsSchema, {
  permission: 'manage',
  async apply(_context, transaction, { person, terms }) {
    return { addressId: (await insertAddress(transaction, person.id, terms)).id };
  },
});

export const refundTermsSchema = z.strictObject({
  purchaseId: id,
  amountPaise: positivePaise.min(MINIMUM_CHARGE_PAISE).optional(),
});

export const refundKind = requestKind(refundTermsSchema, {
  permission: 'refund',
  async apply(_context, transaction, { person, terms: { purchaseId, amountPaise }, request }) {
    const refund = await changePurchase(transaction, purchaseId, person.id, (change) =>
      requestRefund(change, request.id, amountPaise),
    );
    return { refundId: refund.id };
  },
  afterwards: (context, { terms, result }) =>
    tellTemporal(context, String(terms.purchaseId), context.workflows.startRefund(String(result?.refundId))),
});
