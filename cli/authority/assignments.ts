// Settings as key=value. Where the API's key ends in Paise, the one that people type and read ends in Rupees.
import { formatRupees, parseRupees } from '../../domain/basics/money';
import { invalidField } from '../../domain/basics/refusal';

/** A value is `off`, rupees, JSON, an id, or a comma-separated list. The server judges the keys. */
export function readAssignments(assignments: string[]): Record<string, unknown> {
  const entries = assignments.map((assignment): [string, unknown] => {
    const [, key, value] = /^(\w+)=(.*)$/s.exec(assignment) ?? [];
    if (!key || value === undefined) throw invalidField(assignment, 'must be written as key=value');
    return [key.replace(/Rupees$/, 'Paise'), value === 'off' ? null : readValue(key, value)];
  });
  return Object.fromEntries(entries);
}

function readValue(key: string, value: string): unknown {
  if (key.endsWith('Rupees')) {
    const paise = parseRupees(value);
    if (paise === null) throw invalidField(key, 'must be an amount in rupees, such as 2500 or 19.99, or off');
    return paise;
  }
  try {
    return JSON.parse(value);
  } catch {
    return key.endsWith('Id') ? value : value.split(',').filter(Boolean);
  }
}

export function settingText([key, value]: [string, unknown]): [key: string, value: string] {
  const name = key.replace(/Paise$/, 'Rupees');
  if (value == null) return [name, 'off'];
  return [name, name !== key && typeof value === 'number' ? formatRupees(value) : JSON.stringify(value)];
}
