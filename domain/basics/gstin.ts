// Who is registered for GST, and in which state.
import { z } from 'zod';

const ALPHABET = '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ';

/** By GST code: the name, then other ways in which people write it. */
// prettier-ignore
const STATES: Record<string, string[]> = {
  '01': ['Jammu and Kashmir', 'JK'], '02': ['Himachal Pradesh', 'HP', 'Himachal'], '03': ['Punjab', 'PB'],
  '04': ['Chandigarh', 'CH'], '05': ['Uttarakhand', 'UK', 'Uttaranchal'], '06': ['Haryana', 'HR'],
  '07': ['Delhi', 'DL', 'New Delhi', 'NCT of Delhi'], '08': ['Rajasthan', 'RJ'], '09': ['Uttar Pradesh', 'UP'],
  '10': ['Bihar', 'BR'], '11': ['Sikkim', 'SK'], '12': ['Arunachal Pradesh', 'AR', 'Arunachal'], '13': ['Nagaland', 'NL'],
  '14': ['Manipur', 'MN'], '15': ['Mizoram', 'MZ'], '16': ['Tripura', 'TR'], '17': ['Meghalaya', 'ML'],
  '18': ['Assam', 'AS'], '19': ['West Bengal', 'WB'], '20': ['Jharkhand', 'JH'], '21': ['Odisha', 'OD', 'OR', 'Orissa'],
  '22': ['Chhattisgarh', 'CG', 'CT', 'Chattisgarh'], '23': ['Madhya Pradesh', 'MP'], '24': ['Gujarat', 'GJ'],
  '26': ['Dadra and Nagar Haveli and Daman and Diu', 'DH', 'DN', 'DD', 'Dadra and Nagar Haveli', 'Daman and Diu'],
  '27': ['Maharashtra', 'MH'], '29': ['Karnataka', 'KA'], '30': ['Goa', 'GA'], '31': ['Lakshadweep', 'LD'],
  '32': ['Kerala', 'KL'], '33': ['Tamil Nadu', 'TN'], '34': ['Puducherry', 'PY', 'Pondicherry'],
  '35': ['Andaman and Nicobar Islands', 'AN', 'Andaman and Nicobar'], '36': ['Telangana', 'TS', 'TG'],
  '37': ['Andhra Pradesh', 'AP', 'Andhra'], '38': ['Ladakh', 'LA'], '97': ['Other Territory'],
};

const squeeze = (name: string): string =>
  name
    .toLowerCase()
    .replaceAll('&', 'and')
    .replace(/[^a-z0-9]/g, '');

/** The GST code of a state as someone wrote it; undefined if it is none of India's. */
export function stateCode(written: string): string | undefined {
  return Object.entries(STATES).find((state) => state.flat().map(squeeze).includes(squeeze(written)))?.[0];
}

export function stateName(code: string): string | undefined {
  return STATES[code]?.[0];
}

export function stateOfGstin(gstin: string): string {
  return gstin.slice(0, 2);
}

/** The character that ends a GSTIN which begins with these fourteen. */
export function checkCharacter(start: string): string {
  const sum = [...start].reduce((total, character, index) => {
    const product = ALPHABET.indexOf(character) * (index % 2 === 0 ? 1 : 2);
    return total + Math.floor(product / 36) + (product % 36);
  }, 0);
  return ALPHABET.charAt((36 - (sum % 36)) % 36);
}

export const gstin = z
  .string()
  .overwrite((written) => written.replace(/\s/g, '').toUpperCase())
  .regex(/^\d{2}[A-Z0-9]{13}$/, {
    error: 'must be 15 letters and digits, such as 27AAPFU0939F1ZV',
    abort: true,
  })
  .refine((value) => stateOfGstin(value) in STATES, { error: "must begin with a state's code", abort: true })
  .refine(
    (value) => value.endsWith(checkCharacter(value.slice(0, 14))),
    'has a typing mistake: its last character does not check',
  );

/** Such as KA. */
export function stateLetters(code: string | undefined): string | null {
  return STATES[code ?? '']?.[1] ?? null;
}
