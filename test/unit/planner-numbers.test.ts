import { readNumber } from '../../agent/planner/language/numbers';

test.each([
  ['60 k', 60_000],
  ['1.2 lakh', 120_000],
  ['2,10,000', 210_000],
  ['sixty five thousand', 65_000],
  ['forty - five thousand', 45_000],
  ['two hundred and fifty', 250],
  ['one and a half lakh', 150_000],
  ['1 lakh 20 thousand', 120_000],
  ['half a dozen', 6],
  ['pachas hazaar', 50_000],
  ['dedh lakh', 150_000],
  ['sawa lakh', 125_000],
  ['sadhe teen hazar', 3_500],
  ['50 k 16 gb', 50_000],
])('%s is %d', (words, value) => {
  expect(readNumber(words.split(' '), 0).milli).toBe(value * 1_000);
});

test('other words are no number', () => {
  expect(readNumber(['laptop', '2'], 0)).toBeUndefined();
});
