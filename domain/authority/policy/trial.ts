// Replays a draft policy over past purchases, on a ledger of its own, so that what the draft would have denied
// leaves room for what came after.
import { z } from 'zod';
import { canonicalJson } from '../../basics/canonical';
import { HOUR_MS, MINUTE_MS } from '../../basics/duration';
import type { Cart } from '../../merchants/cart';
import {
  type ApprovalRoute,
  chooseRoute,
  type FixedRoute,
  routeListSchema,
  subjectOf,
} from '../approvals/route';
import { runRules, type Verdict, verdictOf } from './evaluate';
import type { PolicyFacts } from './facts';
import { cappedPeriods, PERIOD_MS } from './periods';
import { quorumFor } from './quorum';
import { POLICY_RULES, routeGate, RULES } from './rules';
import { decisionSchema, type Policy, policySchema, type RuleResult } from './schema';

export const MAXIMUM_TRIAL_PURCHASES = 1_000;

export const newTrialSchema = z.strictObject({
  policy: policySchema,
  routes: routeListSchema.optional().describe('The saved approval routes, if absent.'),
  days: z.int().min(1).max(365).default(30).describe('How far back to go.'),
});
export type NewTrial = z.infer<typeof newTrialSchema>;

const verdictSchema = decisionSchema.pick({
  verdict: true,
  code: true,
  detail: true,
  quorum: true,
  route: true,
});

export const trialSchema = z
  .object({
    replayed: z.int(),
    truncated: z.boolean().describe(`Whether only the latest ${MAXIMUM_TRIAL_PURCHASES} were replayed.`),
    changes: z.array(
      z.object({
        purchaseId: z.string(),
        judgedAt: z.string(),
        merchantId: z.string(),
        totalPaise: z.int(),
        titles: z.array(z.string()),
        before: verdictSchema,
        after: verdictSchema,
      }),
    ),
  })
  .meta({ id: 'PolicyTrial' });
export type Trial = z.infer<typeof trialSchema>;

export function trialSummary({ replayed, truncated, changes }: Trial): string {
  if (replayed === 0) return 'There are no purchases in that time to try it on.';
  return `${changes.length} of ${truncated ? 'the latest ' : ''}${replayed} ${replayed === 1 ? 'verdict' : 'verdicts'} would change.`;
}

/** A purchase's last cart as the policy first judged it, before anyone approved it. Times are epoch milliseconds. */
export interface Judgement {
  purchaseId: string;
  atMs: number;
  cart: Cart;
  rules: RuleResult[];
  quorum: number | null;
  route: FixedRoute | null;
  teamId: string | null;
  requestedBy: string;
}

export interface PastHold {
  purchaseId: string;
  merchantId: string;
  amountPaise: number;
  isFirst: boolean;
  placedMs: number;
  /** Null while it is still held. */
  settledMs: number | null;
  isReleased: boolean;
  credits: { atMs: number; amountPaise: number }[];
}

export interface History {
  /** Oldest first. */
  judgements: Judgement[];
  /** Every hold that could count against one of them. */
  holds: PastHold[];
  rejections: { atMs: number; cart: Cart }[];
}

const RULE_ORDER = Object.keys(RULES);

/**
 * The purchases whose verdict, or approvers, the draft and the routes would change. Newest first.
 * Without a draft, only the routes are tried.
 */
export function replay(
  draft: Policy | null,
  { judgements, holds, rejections }: History,
  routes: ApprovalRoute[] = [],
): Trial['changes'] {
  const pending = new Map(judgements.map(({ purchaseId }): [string, PastHold[]] => [purchaseId, []]));
  const ledger: PastHold[] = [];
  for (const hold of holds) (pending.get(hold.purchaseId) ?? ledger).push(hold);

  const changes: Trial['changes'] = [];
  for (const judgement of judgements) {
    const { purchaseId, atMs, cart } = judgement;
    // The envelope, the budget and freezes are as they were. An error in the old policy is not the draft's.
    const isRerun = (rule: string): boolean =>
      rule === 'approval_route' || (!!draft && (!(rule in RULES) || rule in POLICY_RULES));
    const route = chooseRoute({ version: 0, routes }, subjectOf([cart], judgement));
    const rules = [
      ...judgement.rules.filter(({ rule }) => !isRerun(rule)),
      ...(route ? [{ rule: 'approval_route', ...routeGate(route) }] : []),
      ...(draft ? runRules(POLICY_RULES, draft, factsAt(draft, judgement, ledger, rejections)) : []),
    ];
    rules.sort((first, second) => RULE_ORDER.indexOf(first.rule) - RULE_ORDER.indexOf(second.rule));
    const before = withApprovers(verdictOf(judgement.rules, false), judgement.quorum ?? 1, judgement.route);
    const after = withApprovers(
      verdictOf(rules, false),
      draft ? quorumFor(draft, cart) : (judgement.quorum ?? 1),
      route,
    );

    const held = pending.get(purchaseId) ?? [];
    if (after.verdict === 'allow' && before.verdict !== 'allow') ledger.push(...asIfBought(judgement, held));
    else if (after.verdict !== 'deny' || before.verdict === 'deny') ledger.push(...held);

    const [was, would] = [before, after].map((each) =>
      canonicalJson([each.verdict, each.quorum ?? 1, each.route?.steps ?? []]),
    );
    if (was === would) continue;
    const { merchantId, totalPaise, lines } = cart;
    const [judgedAt, titles] = [new Date(atMs).toISOString(), lines.map(({ title }) => title)];
    changes.push({ purchaseId, judgedAt, merchantId, totalPaise, titles, before, after });
  }
  return changes.reverse();
}

function withApprovers(
  verdict: Verdict,
  quorum: number,
  route: FixedRoute | null,
): z.infer<typeof verdictSchema> {
  if (verdict.verdict !== 'needs_approval') return verdict;
  return { ...verdict, ...(quorum > 1 && { quorum }), ...(route && { route }) };
}

/** A purchase that the draft lets straight through keeps the holds it had, and without any is taken as paid. */
function asIfBought({ purchaseId, atMs, cart }: Judgement, held: PastHold[]): PastHold[] {
  if (held.length > 0) return held.map((hold) => ({ ...hold, placedMs: Math.min(hold.placedMs, atMs) }));
  const { merchantId, totalPaise: amountPaise } = cart;
  const settlement = { placedMs: atMs, settledMs: atMs, isReleased: false, credits: [] };
  return [{ purchaseId, merchantId, amountPaise, isFirst: true, ...settlement }];
}

function factsAt(
  draft: Policy,
  { atMs, cart }: Judgement,
  ledger: PastHold[],
  rejections: History['rejections'],
): PolicyFacts {
  const isWithin = (thenMs: number, windowMs: number): boolean => thenMs <= atMs && thenMs > atMs - windowMs;
  const isLive = ({ placedMs, settledMs }: PastHold): boolean =>
    placedMs <= atMs && (settledMs ?? Infinity) > atMs;
  const standingPaise = (hold: PastHold): number =>
    hold.isReleased && !isLive(hold)
      ? 0
      : hold.credits.reduce(
          (left, credit) => left - (credit.atMs <= atMs ? credit.amountPaise : 0),
          hold.amountPaise,
        );
  const total = (counts: (hold: PastHold) => boolean, amountOf = standingPaise): number =>
    ledger.reduce((sum, hold) => (counts(hold) ? sum + amountOf(hold) : sum), 0);

  const splitMs = (draft.splitWindowMinutes ?? 0) * MINUTE_MS;
  const rejectedMs = (draft.rejectedCartWindowMinutes ?? 0) * MINUTE_MS;
  return {
    cart,
    spentPaise: Object.fromEntries(
      cappedPeriods(draft).map((period) => [
        period,
        total((hold) => isLive(hold) || isWithin(hold.placedMs, PERIOD_MS[period])),
      ]),
    ),
    hourlyCheckouts: total(
      (hold) => hold.isFirst && isWithin(hold.placedMs, HOUR_MS),
      () => 1,
    ),
    recentAtMerchantPaise: total(
      (hold) => isWithin(hold.placedMs, splitMs) && hold.merchantId === cart.merchantId,
    ),
    rejectedSkus: rejections
      .filter(
        (rejection) => isWithin(rejection.atMs, rejectedMs) && rejection.cart.merchantId === cart.merchantId,
      )
      .flatMap((rejection) => rejection.cart.lines.map(({ sku }) => sku)),
  };
}
