import { applyAccountChange } from '../../../db/payments/account-changes';
import { forbidden } from '../../../domain/basics/refusal';
import { accountChangeSchema } from '../../../domain/merchants/payment-details';
import { requestKind } from './kind';

/** A change to where a merchant's money goes. Whoever asked may reject it, but never confirm it. */
export const accountKind = requestKind(accountChangeSchema, {
  permission: 'pay',
  apply(_context, transaction, { person, terms, request }) {
    if (person.id === request.requestedBy.id) {
      const way = terms.takesEffectAt
        ? 'It takes effect a day after you asked.'
        : 'Someone else must confirm it.';
      throw forbidden('self_approval', `You asked for this change. ${way}`);
    }
    return applyAccountChange(transaction, person.id, terms);
  },
});
