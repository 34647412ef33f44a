// The Temporal side of a purchase: signals, cancellation, and what the Web UI shows.
import { defineSearchAttributeKey } from '@temporalio/common';
import {
  continueAsNew,
  patched,
  setCurrentDetails,
  setHandler,
  upsertSearchAttributes,
  workflowInfo,
} from '@temporalio/workflow';
import type { ShortcutActivities } from '../../activities/shortcuts';
import {
  type Outcome,
  type Progress,
  type PurchaseInput,
  SEARCH_ATTRIBUTES,
} from '../../domain/purchases/orchestration';
import { isOpen, type OpenState } from '../../domain/purchases/states';
import { Alarm } from '../basics/alarm';
import { cancelledInDatabase } from '../basics/cancellation';
import { purchaseSignals, statusQuery } from '../basics/definitions';
import { local, shortcut } from '../basics/steps';

export type Stage = (run: PurchaseRun) => Promise<Progress>;

/** Keeps a timer that fires a moment before the database's deadline from spinning. */
const SHORTEST_WAIT_MS = 100;

export class PurchaseRun {
  /** The stages passed so far, for the Web UI. */
  private readonly trail: string[] = [];
  private isListed = false;

  constructor(
    readonly id: string,
    public progress: Progress,
    readonly alarm: Alarm,
    private readonly hasShortcuts: boolean,
  ) {}

  /** Resolves to nothing if the steps are to be taken singly: one failed, or the run takes none. */
  async shortcut(summary: string, name: keyof ShortcutActivities): Promise<Progress | undefined> {
    if (!this.hasShortcuts) return undefined;
    const passed = await shortcut(summary, name, this.id);
    if (passed.length === 0) this.list();
    for (const progress of passed) this.note(progress);
    return passed.at(-1);
  }

  waitForSignalOrDeadline(summary: string): Promise<void> {
    return this.alarm.sleep(Math.max(this.progress.remainingMs, SHORTEST_WAIT_MS), summary);
  }

  advance(progress: Progress): void {
    this.note(progress);
    // Listing is a write at the server, and these states are over before anyone could search for them.
    if (progress.state !== 'authorizing' && !(this.hasShortcuts && progress.state === 'ordering'))
      this.list();
  }

  note(progress: Progress): void {
    this.progress = progress;
    const { state, code } = progress;
    if (state === this.trail.at(-1)) return;
    this.trail.push(state);
    this.isListed = false;
    // This renders as Markdown, so it holds our own names only, never a merchant's or a model's text.
    setCurrentDetails(
      `**${state}**${code ? ` (\`${code}\`)` : ''}\n\n${this.trail.map((name) => `\`${name}\``).join(' → ')}`,
    );
  }

  /** Lets the Web UI's list find the purchase by its state. */
  private list(): void {
    if (this.isListed) return;
    this.isListed = true;
    const { state, agentId, merchantId } = this.progress;
    upsertSearchAttributes([
      { key: defineSearchAttributeKey(SEARCH_ATTRIBUTES.state, 'KEYWORD'), value: state },
      { key: defineSearchAttributeKey(SEARCH_ATTRIBUTES.agent, 'KEYWORD'), value: agentId },
      ...(merchantId
        ? [{ key: defineSearchAttributeKey(SEARCH_ATTRIBUTES.merchant, 'KEYWORD'), value: merchantId }]
        : []),
    ]);
  }
}

/** A run keeps to the one that it began with. */
function openingShortcut(): [summary: string, name: keyof ShortcutActivities] | null {
  if (patched('order-at-once'))
    return ['Price it, apply the policy and, if that allows, open the payment', 'priceAuthorizeAndOrder'];
  return patched('shortcuts')
    ? ['Read the purchase, price it and apply the policy', 'priceAndAuthorize']
    : null;
}

export function runPurchase(
  input: PurchaseInput,
  stages: Record<OpenState, Stage>,
  compensate: Stage,
): Promise<Outcome> {
  const { purchaseId } = input;
  const alarm = new Alarm();
  let run: PurchaseRun | undefined;
  for (const signal of purchaseSignals) setHandler(signal, alarm.ring);
  setHandler(statusQuery, () => run?.progress ?? null);

  // A paid purchase only moves forward.
  const cancel = (): Promise<unknown> => local('Cancel, if unpaid').cancelUnpaid(purchaseId);
  return cancelledInDatabase(alarm, cancel, async (wasCancelled) => {
    const opening = openingShortcut();
    const passed = opening ? await shortcut(...opening, purchaseId) : [];
    const reached = passed.at(-1) ?? (await local('Read the purchase').readProgress(purchaseId));
    // A run whose opening failed goes step by step, so that the Web UI shows where it is held up.
    const hasShortcuts = passed.length > 0 || opening?.[1] === 'priceAndAuthorize';
    run = new PurchaseRun(purchaseId, reached, alarm, hasShortcuts);
    for (const progress of passed) run.note(progress);
    run.advance(reached);
    while (isOpen(run.progress.state)) {
      run.advance(await stages[run.progress.state](run));
      if (workflowInfo().continueAsNewSuggested && !wasCancelled()) await continueAsNew(input);
    }
    if (run.progress.state !== 'confirmed') run.advance(await compensate(run));
    return { state: run.progress.state, code: run.progress.code };
  });
}
