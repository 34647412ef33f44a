// The policy engine against the same rules written as plainly as they can be.
import fc from 'fast-check';
import { evaluatePolicy } from '../../domain/authority/policy/evaluate';
import { afterHold } from '../../domain/authority/policy/facts';
import { replay } from '../../domain/authority/policy/trial';
import { makeCart } from '../../domain/merchants/cart';

const OPTIONS = { seed: 9, numRuns: 3_000 };
const PERIODS = ['hourly', 'daily', 'weekly', 'monthly'];

// Few distinct amounts, so that "equal to the limit" comes up all the time.
const amount = (most) => fc.integer({ min: 0, max: most }).map((rupees) => rupees * 100);
const seldom = (arbitrary, otherwise = null) =>
  fc.oneof({ weight: 1, arbitrary }, { weight: 4, arbitrary: fc.constant(otherwise) });
const byPeriod = (suffix, arbitrary) =>
  Object.fromEntries(PERIODS.map((period) => [period + suffix, arbitrary]));

const policies = fc.record({
  ...byPeriod('SpendPaise', seldom(amount(16))),
  maxBasketPaise: seldom(amount(10)),
  checkoutsPerHour: seldom(fc.nat(5)),
  allowedCategories: seldom(fc.subarray(['office', 'it'])),
  allowedMerchants: seldom(fc.subarray(['here', 'there'])),
  approvalAbovePaise: fc.option(amount(10), { freq: 2 }),
  secondApprovalAbovePaise: seldom(amount(6)),
  splitWindowMinutes: fc.constantFrom(null, 10),
  rejectedCartWindowMinutes: fc.constantFrom(null, 10),
  forbidSelfApproval: fc.boolean(),
});
const line = fc.record({
  sku: fc.constantFrom('A', 'B', 'C'),
  title: fc.constant('Thing'),
  category: fc.constantFrom('office', 'it'),
  quantity: fc.integer({ min: 1, max: 2 }),
  unitPricePaise: fc.constantFrom(100, 200),
});
const carts = fc
  .array(line, { minLength: 1, maxLength: 2 })
  .map((lines) => makeCart('here', { lines }, { id: '', digest: '' }));
const spending = fc.record(byPeriod('', amount(5)));
const situations = fc.record({
  cart: carts,
  spentPaise: spending,
  hourlyCheckouts: fc.nat(3),
  recentAtMerchantPaise: amount(4),
  rejectedSkus: fc.subarray(['A', 'Z']),
  budgetPaise: seldom(amount(10)),
  agentEnabled: seldom(fc.boolean(), true),
  freeze: seldom(seldom(fc.constant({ agentId: null, merchantId: null, reason: 'Audit' }))),
  organization: fc.record({
    policy: seldom(fc.record(byPeriod('SpendPaise', seldom(amount(12)))), {}),
    spentPaise: spending,
  }),
  envelopes: fc.array(
    fc.record({
      hard: seldom(fc.boolean(), false),
      remainingPaise: amount(16),
      maxPerPurchasePaise: seldom(amount(10)),
      expired: seldom(fc.boolean(), false),
      authentic: seldom(fc.boolean(), true),
    }),
    { maxLength: 2 },
  ),
  hasEnvelopeElsewhere: fc.boolean(),
  requestedBy: fc.constant('asha'),
  route: fc.constant(null),
  given: fc.array(fc.record({ personId: fc.constantFrom('asha', 'ravi', 'meera') }), { maxLength: 2 }),
});

function model(policy, facts) {
  const { cart, envelopes, organization } = facts;
  const live = envelopes.filter(({ expired }) => !expired);
  const over = (limit, used = 0) => limit != null && used + cart.totalPaise > limit;
  const covers = (envelope) => !over(envelope.remainingPaise) && !over(envelope.maxPerPurchasePaise);
  const overCap = (caps, spent) => PERIODS.some((period) => over(caps[`${period}SpendPaise`], spent[period]));
  const denied =
    facts.freeze ||
    !facts.agentEnabled ||
    policy.allowedMerchants?.includes(cart.merchantId) === false ||
    cart.lines.some(({ category }) => policy.allowedCategories?.includes(category) === false) ||
    over(policy.maxBasketPaise) ||
    over(facts.budgetPaise) ||
    overCap(policy, facts.spentPaise) ||
    overCap(organization.policy, organization.spentPaise) ||
    facts.hourlyCheckouts >= (policy.checkoutsPerHour ?? Infinity) ||
    envelopes.some(({ authentic }) => !authentic) ||
    over(live[0]?.maxPerPurchasePaise) ||
    live.some((each) => each.hard && !covers(each));
  if (denied) return 'deny';
  const gated =
    !live.some(covers) ||
    over(policy.approvalAbovePaise, policy.splitWindowMinutes ? facts.recentAtMerchantPaise : 0) ||
    over(policy.secondApprovalAbovePaise) ||
    (policy.rejectedCartWindowMinutes && cart.lines.some(({ sku }) => facts.rejectedSkus.includes(sku)));
  const approvers = new Set(facts.given.map(({ personId }) => personId));
  if (policy.forbidSelfApproval) approvers.delete(facts.requestedBy);
  return gated && approvers.size < (over(policy.secondApprovalAbovePaise) ? 2 : 1)
    ? 'needs_approval'
    : 'allow';
}

const judge = (policy, facts) => evaluatePolicy({ version: 1, policy }, facts);

test("every verdict is the model's, and every reason code comes up", () => {
  const codes = new Set();
  fc.assert(
    fc.property(policies, situations, (policy, facts) => {
      const { verdict, code } = judge(policy, facts);
      codes.add(code);
      return verdict === model(policy, facts);
    }),
    OPTIONS,
  );
  expect(codes).not.toContain('evaluation_error');
  expect(codes.size).toBe(25);
});

test('a policy that does not parse, or a fact that is missing, denies', () => {
  const [[policy, facts]] = fc.sample(fc.tuple(policies, situations), { ...OPTIONS, numRuns: 1 });
  const denial = { verdict: 'deny', code: 'evaluation_error' };
  expect(judge({ ...policy, dailySpendPaisa: 1 }, facts)).toMatchObject(denial);
  expect(judge({ ...policy, dailySpendPaise: 10_000 }, { ...facts, spentPaise: {} })).toMatchObject(denial);
});

/** Judges carts one after another within a second, as the ledger would, and keeps what a trial reads. */
function live(policy, wanted) {
  let facts = {
    ...{ spentPaise: byPeriod('', 0), hourlyCheckouts: 0, recentAtMerchantPaise: 0, rejectedSkus: [] },
    ...{ budgetPaise: null, agentEnabled: true, freeze: null, organization: { policy: {}, spentPaise: {} } },
    envelopes: [
      { id: 'env', remainingPaise: 1e9, maxPerPurchasePaise: null, expired: false, authentic: true },
    ],
    given: [],
  };
  const history = { judgements: [], holds: [], rejections: [], verdicts: [] };
  for (const [atMs, cart] of wanted.entries()) {
    const { verdict, quorum, rules } = judge(policy, { ...facts, cart });
    const [purchaseId, amountPaise] = [String(atMs), cart.totalPaise];
    history.judgements.push({ purchaseId, atMs, cart, rules, quorum });
    history.verdicts.push(verdict);
    if (verdict !== 'allow') continue;
    const hold = {
      purchaseId,
      merchantId: 'here',
      amountPaise,
      isFirst: true,
      placedMs: atMs,
      settledMs: null,
    };
    history.holds.push({ ...hold, isReleased: false, credits: [] });
    facts = afterHold(facts, amountPaise, 'env');
  }
  return history;
}

// What a person would have answered is a guess, so these drafts ask nobody.
const drafts = policies.map((policy) => ({
  ...policy,
  approvalAbovePaise: null,
  secondApprovalAbovePaise: null,
}));

test('a trial gives the verdicts that living under the draft would have', () => {
  fc.assert(
    fc.property(policies, drafts, fc.array(carts, { maxLength: 8 }), (policy, draft, wanted) => {
      const history = live(policy, wanted);
      const verdicts = [...history.verdicts];
      for (const { purchaseId, after } of replay(draft, history)) verdicts[purchaseId] = after.verdict;
      expect(verdicts).toEqual(live(draft, wanted).verdicts);
    }),
    { ...OPTIONS, numRuns: 500 },
  );
});
