// What an agent may ask for, and never do.
import { z } from 'zod';
import { insertAddress } from '../../db/addresses';
import { insertEnvelope, revokeEnvelope } from '../../db/envelopes';
import { newAddressSchema } from '../../domain/address';
import { newEnvelopeSchema } from '../../domain/envelope';
import { id } from '../../domain/fields';
import { applyWithdrawal } from '../purchasing';
import { requestKind } from './kind';

export const envelopeKind = requestKind(newEnvelopeSchema, {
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
