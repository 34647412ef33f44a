export const CURRENCY = 'INR';

/** Razorpay refuses orders and refunds under ₹1. */
export const MINIMUM_CHARGE_PAISE = 100;

/** ₹1,000 crore: far above any real amount, and low enough that sums stay exact in a double. */
export const MAXIMUM_PAISE = 1_000_000_000_000;

const RUPEES = /^(?:₹|rs\.?|inr)?\s*(\d+|\d{1,3}(?:,\d{2,3})*,\d{3})(?:\.(\d{1,2})0*)?\s*(?:\/-)?$/i;

/** Reads "19.99", "₹1,20,000" or "Rs. 60,000/-" as paise, digit by digit. Null if it is not an exact amount. */
export function parseRupees(text: string): number | null {
  const match = RUPEES.exec(text.trim());
  if (!match) return null;
  const [, whole = '', fraction = ''] = match;
  const paise = Number(whole.replaceAll(',', '') + fraction.padEnd(2, '0'));
  return paise <= MAXIMUM_PAISE ? paise : null;
}

/** "₹1,20,000" or "₹19.99", with Indian grouping. */
export function formatRupees(paise: number): string {
  const digits = String(Math.abs(paise)).padStart(3, '0');
  const whole = digits.slice(0, -2).replace(/\B(?=(\d{2})*\d{3}$)/g, ',');
  const fraction = digits.endsWith('00') ? '' : `.${digits.slice(-2)}`;
  return `${paise < 0 ? '-' : ''}₹${whole}${fraction}`;
}

/** `part` in `whole` of an amount that is not negative, to the nearest paisa with a half going up. */
export function shareOf(paise: number, part: number, whole: number): number {
  return Number((2n * BigInt(paise) * BigInt(part) + BigInt(whole)) / (2n * BigInt(whole)));
}

/** Divides an amount by weights, so that the parts add up to it exactly. With no weight at all, they are equal. */
export function apportion(paise: number, weights: number[]): number[] {
  const used = weights.some((weight) => weight > 0) ? weights : weights.map(() => 1);
  const whole = sumOf(used);
  let [weighed, given] = [0, 0];
  return used.map((weight) => {
    const before = given;
    given = shareOf(Math.abs(paise), (weighed += weight), whole);
    return paise < 0 ? before - given : given - before;
  });
}

export function sumOf(amounts: number[]): number {
  return amounts.reduce((sum, amount) => sum + amount, 0);
}

/** For another program to read: "-2360.50". */
export function decimalRupees(paise: number): string {
  const digits = String(Math.abs(paise)).padStart(3, '0');
  return `${paise < 0 ? '-' : ''}${digits.slice(0, -2)}.${digits.slice(-2)}`;
}
