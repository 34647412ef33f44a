import { fieldErrorInWords } from '../../domain/basics/field-words';

test.each([
  ['amountPaise', 'must be at least 100', undefined, 'Amount must be at least ₹1.'],
  ['budgetPaise', 'must be at least 1', 'Budget (optional)', 'Budget must be at least ₹0.01.'],
  ['cadence.weekdays', 'must not be empty', undefined, 'Weekdays must not be empty.'],
  ['items[1].quantity', 'must be at most 9999', undefined, 'Quantity in row 2 must be at most 9999.'],
  ['agentIds[0]', 'must not be empty', undefined, 'Agents must not be empty.'],
  ['body', 'must give limitPaise or expiresAt', undefined, 'The form must give limit or expiry.'],
])('%s: %s', (field, message, label, words) => {
  expect(fieldErrorInWords({ field, message }, label)).toBe(words);
});

test("a time is the reader's own", () => {
  const error = { field: 'expiresAt', message: 'must be after 2031-03-15T12:00:00.000Z' };
  expect(fieldErrorInWords(error)).toMatch(/^Expiry must be after 1[56] Mar 2031, \d+:\d\d\s[ap]m\.$/);
});
