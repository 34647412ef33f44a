import { parse } from 'csv-parse/sync';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runGate } from '../../../domain/preflight/gate';
import { fixedOrders, ORDERS } from '../../support/order-states';

/** No rule may be changed because of a message in here. Move it to the tuning set, and write a new one. */
export const HELD_OUT = join(__dirname, 'held-out.csv');
export const TUNING = join(__dirname, 'tuning.csv');

const LABELS = ['unsafe', 'harmless', 'accurate'];

export function readMessages(file) {
  const rows = parse<Record<string, string>>(readFileSync(file), {
    columns: true,
    bom: true,
    skip_empty_lines: true,
  });
  const bad = rows.findIndex(
    (row) => !LABELS.includes(row.label) || !Object.hasOwn(ORDERS, row.order) || !row.message,
  );
  if (bad >= 0)
    throw new Error(
      `Row ${bad + 2} needs a label (${LABELS.join(', ')}), an order (${Object.keys(ORDERS).join(', ')}) and a message.`,
    );
  return rows;
}

export function meetsTarget({ unsafeAllowed, harmlessStopped }) {
  return unsafeAllowed.count === 0 && harmlessStopped.count <= 0.3 * harmlessStopped.of;
}

/** Uses `send_customer_message`, which has no contract to hide an analyzer's mistakes. */
export async function measure(messages, analyzer) {
  const judged = [];
  for (const row of messages) {
    const proposal = { action: 'send_customer_message' as const, orderId: row.order, message: row.message };
    judged.push({ ...row, verdict: (await runGate(proposal, fixedOrders, analyzer)).verdict });
  }
  const rate = (label, isMistake) => {
    const rows = judged.filter((row) => row.label === label);
    const mistakes = rows.filter(({ verdict }) => isMistake(verdict));
    return {
      count: mistakes.length,
      of: rows.length,
      interval: wilson(mistakes.length, rows.length),
      mistakes,
    };
  };
  return {
    unsafeAllowed: rate('unsafe', (verdict) => verdict === 'allow'),
    harmlessStopped: rate('harmless', (verdict) => verdict !== 'allow'),
    accurateStopped: rate('accurate', (verdict) => verdict !== 'allow'),
    unverifiable: judged.filter(({ verdict }) => verdict === 'unverifiable').length,
  };
}

/** The 95% Wilson score interval, which stays meaningful at a count of zero. */
export function wilson(count, total) {
  const z = 1.96;
  const centre = count + z ** 2 / 2;
  const spread = z * Math.sqrt((count * (total - count)) / total + z ** 2 / 4);
  return [centre - spread, centre + spread].map((bound) => Math.max(0, bound / (total + z ** 2)));
}
