import { applyAccountChange } from '../../../db/payments/account-changes';
import { forbidden } from '../../../domain/basics/refusal';
import { accountChangeSchema } from '../../../domain/merchants/payment-details';
import { signAccount } from '../passkeys/accounts';
import { requestKind } from './kind';

/** A change to where a merchant's money goes. Whoever asked may reject it, but never confirm it. */
export const accountKind = requestKind(accountChangeSchema, {
  permission: 'pay',
  async apply(context, transaction, { person, terms, request, proof }) {
    if (person.id === request.requestedBy.id) {
      const way = terms.takesEffectAt
        ? 'It takes effect a day after you asked.'
        : 'Someone else must confirm it.';
      throw forbidden('self_approval', `You asked for this change. ${way}`);
    }
    const result = await applyAccountChange(transaction, person.id, terms);
    await signAccount(context, transaction, person, {
      merchantId: terms.merchantId,
      proof,
      page: '/inbox',
    });
    return result;
  },
});
