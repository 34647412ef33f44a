import { chooseDestination } from '../../domain/shopping/ucp/basket';

const place = { line1: '12 MG Road', city: 'Bengaluru', state: 'Karnataka', postalCode: '560001' };
const saved = [
  { ...place, id: 'first', line2: 'Floor 1' },
  { ...place, id: 'second', line2: 'Floor 2' },
  { ...place, id: 'depot', line1: '3 Depot Lane' },
];
const depot = { street_address: '3 depot lane.', postal_code: '560 001' };
const choose = (method) => chooseDestination([method], saved);

test.each([
  [{ selected_destination_id: 'second' }, 'second'],
  [{ destinations: [{ ...depot, id: 'mine', address_region: 'KA', address_country: 'IN' }] }, 'depot'],
  [{ destinations: [{ street_address: '12 MG Road, Floor 2', postal_code: '560001' }] }, 'second'],
  [{ destinations: [{ id: 'first' }, { id: 'depot' }], selected_destination_id: 'depot' }, 'depot'],
  [{ type: 'shipping' }, undefined],
])('%j goes to %s', (method, addressId) => {
  expect(choose(method)).toEqual({ addressId });
});

test.each([
  { selected_destination_id: 'unknown' },
  { destinations: [{ postal_code: '560001' }] },
  { destinations: [{ street_address: '12 MG Road', postal_code: '560001' }] },
  { destinations: [{ ...depot, extended_address: 'Back gate' }] },
  { destinations: [{ ...depot, address_country: 'US' }] },
  { destinations: [{ ...depot, address_region: 'Kerala' }] },
  { destinations: [{ id: 'depot', street_address: '9 Elsewhere' }], selected_destination_id: 'depot' },
  { destinations: [{ street_address: '9 Elsewhere' }], selected_destination_id: 'depot' },
  { destinations: [{ id: 'first' }, { id: 'depot' }] },
  { type: 'pickup' },
])('%j goes nowhere', (method) => {
  expect(choose(method)).toEqual({ addressProblem: expect.any(String) });
});
