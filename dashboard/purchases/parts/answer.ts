import type { Cart } from '../../../domain/merchants/cart';
import type { Purchase } from '../../../domain/purchases/purchase';
import { isRequisitionId } from '../../../domain/requisitions/states';
import { approves, postSigned } from '../../basics/api/passkey';

/** A purchase or a requisition, as it is on screen. */
export interface Shown {
  id: string;
  hash: string;
  carts: Pick<Cart, 'merchantId' | 'lines' | 'charges'>[];
}

export function shownOf({ id, cart, merchantId }: Purchase): Shown {
  return { id, hash: cart?.hash ?? '', carts: cart && merchantId ? [{ ...cart, merchantId }] : [] };
}

/** With a passkey, if it needs one. */
export function answerApproval({ id, hash, carts }: Shown, answer: object): Promise<unknown> {
  const [noun, field] = isRequisitionId(id) ? ['requisitions', 'hash'] : ['purchases', 'cartHash'];
  return postSigned(`/v1/${noun}/${id}/approval`, { ...answer, [field]: hash }, approves(id, hash, carts));
}
