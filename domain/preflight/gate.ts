// An analyzer may say what must be true. Razorpay says what is true. This code decides.
import { sha256Hex } from '../basics/canonical';
import { Outage } from '../basics/outage';
import { analyzeFully, type Analyzer, AnalyzerFailure, type Unit } from './analysis';
import { type Action, CONTRACTS } from './contracts';
import { type Check, type Findings, judge, type Judgement } from './evidence';
import { describeState, type OrderState, type StateReader } from './order-state';
import { resolve } from './resolver';
import { splitMessage } from './units';

export interface Proposal {
  action: Action;
  orderId: string;
  /** Only `retry_payment` may go without one. */
  message?: string;
}

type Reading = Pick<Findings, 'state' | 'stateReadAt' | 'checks'>;

export async function runGate(
  proposal: Proposal,
  reader: StateReader,
  analyzer: Analyzer,
): Promise<Judgement> {
  const { action, orderId, message } = proposal;
  const conclude = (reading: Reading, analysis?: { units: Unit[]; checks: Check[] }): Judgement =>
    judge({
      version: 1,
      action,
      orderId,
      messageHash: message === undefined ? null : sha256Hex(message),
      ...reading,
      checks: [...reading.checks, ...(analysis?.checks ?? [])],
      units: analysis?.units.map(withoutLinkPaths) ?? [],
      sources: { analysis: analysis ? analyzer.source : null, state: reader.source },
    });

  const first = await checkContract(proposal, reader);
  if (message === undefined || first.checks.some(({ outcome }) => outcome !== 'holds'))
    return conclude(first);

  const units = await analyzeFully(analyzer, message);
  // A model takes seconds, which is long enough for the customer to pay.
  const reading = analyzer.source.analyzer === 'rules' ? first : await checkContract(proposal, reader);
  if (units instanceof AnalyzerFailure) {
    const failure: Check = {
      stage: 'analysis',
      name: units.code,
      outcome: 'unverifiable',
      detail: units.message,
    };
    return conclude(reading, { units: [], checks: [failure] });
  }
  const { state } = reading;
  return conclude(reading, {
    units,
    checks: state ? units.flatMap((unit, index) => checkUnit(unit, index, state)) : [],
  });
}

async function checkContract({ action, orderId }: Proposal, reader: StateReader): Promise<Reading> {
  const unread = (name: string, detail: string): Reading => ({
    state: null,
    stateReadAt: null,
    checks: [{ stage: 'state', name, outcome: 'unverifiable', detail }],
  });
  // Taken before the call, so that the state is at least this fresh.
  const stateReadAt = new Date().toISOString();
  let state: OrderState | null;
  try {
    state = await reader.read(orderId);
  } catch (error) {
    if (error instanceof Outage) return unread(error.code, error.message);
    throw error;
  }
  if (!state) return unread('order_not_found', 'The Razorpay account has no such order.');

  const checks = CONTRACTS[action].map(({ name, meaning, holds }): Check => {
    const detail = `${action} needs that ${meaning}.`;
    return holds(state)
      ? { stage: 'contract', name, outcome: 'holds', detail }
      : { stage: 'contract', name, outcome: 'violated', detail: butFound(detail, state) };
  });
  return { state, stateReadAt, checks };
}

function checkUnit({ text, type, dependencies }: Unit, unit: number, state: OrderState): Check[] {
  const checks = dependencies.map((dependency): Check => {
    const { outcome, detail } = resolve(dependency, text, state);
    return {
      stage: 'message',
      name: `${dependency.target}.${dependency.predicate}`,
      outcome,
      detail: outcome === 'violated' ? butFound(detail, state) : detail,
      unit,
      kind: dependency.kind,
    };
  });
  if (type !== 'unknown') return checks;
  const detail = 'The analyzer could not place it.';
  return [...checks, { stage: 'message', name: 'unknown_unit', outcome: 'unresolved', detail, unit }];
}

const butFound = (detail: string, state: OrderState): string => `${detail} Found: ${describeState(state)}.`;

function withoutLinkPaths(unit: Unit): Unit {
  const text = splitMessage(unit.text)
    .filter(({ isLink }) => isLink)
    .reduce(
      (rest, link) => rest.replace(link.text, () => link.text.replace(/(?<=[^/:])[/?#].+$/, '/…')),
      unit.text,
    );
  return { ...unit, text };
}
