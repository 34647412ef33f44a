import type { WaitingKind } from '../../../domain/notices/waiting';

export const KIND_TITLES: Record<WaitingKind, string> = {
  approval: 'To approve',
  request: 'Requests',
  question: 'Questions for you',
  fit: 'Are these the right products?',
  payment: 'To pay at a checkout',
  outcome: 'Did the shop take the order?',
  payable: 'Due to be paid',
  invoice: 'Disputed invoices',
  delivery: 'Has it come?',
  owed_back: 'Owed back to us',
  passkey: 'Passkeys to vouch for',
  attention: 'Needs attention',
  coming: 'On its way',
};
