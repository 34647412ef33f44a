import type { ReactNode } from 'react';
import type { Address } from '../../../domain/people/address';
import { useGet } from '../../basics/api/hooks';

export function addressLine({ line1, line2, city, state, postalCode }: Address): string {
  return [line1, line2, city, `${state} ${postalCode}`].filter(Boolean).join(', ');
}

export function Delivery({ addressId }: { addressId: string }): ReactNode {
  const { data, error } = useGet<Address>(`/v1/addresses/${addressId}`);
  if (data) return `${data.label}: ${data.recipient}, ${addressLine(data)}`;
  return error ? 'The address could not be read.' : '…';
}
