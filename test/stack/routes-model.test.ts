// Any sequence of changes to roles, teams, routes and away dates, against the rules written as plainly as they can be.
import fc from 'fast-check';
import { setRoutes } from '../../db/authority/approvals/routes';
import { readDocket } from '../../db/authority/docket';
import { standingHold } from '../../db/authority/holds';
import { setAway } from '../../db/people/away';
import { changePerson, createPerson } from '../../db/people/people';
import { changeTeam, createTeam } from '../../db/people/teams';
import { answerApproval } from '../../db/purchases/answers';
import { authorize } from '../../db/purchases/authorize';
import { readBriefing } from '../../db/purchases/briefing';
import { Refusal } from '../../domain/basics/refusal';
import { NO_LIMITS } from '../support/buyer';
import { openLedger } from '../support/ledger';

const PEOPLE = [0, 1, 2, 3, 4];
const [who, team] = [fc.constantFrom(...PEOPLE), fc.constantFrom(0, 1)];
const ROLES = [
  ['approver'],
  ['approver', 'requester'],
  ['finance'],
  ['finance', 'approver'],
  ['owner'],
  ['requester'],
];
const steps = fc.array(
  fc.oneof(fc.constantFrom('manager', 'finance'), fc.subarray(PEOPLE, { minLength: 1, maxLength: 2 })),
  { minLength: 1, maxLength: 3 },
);
const route = fc.record({
  abovePaise: fc.constantFrom(0, 10_000),
  team: fc.option(team, { freq: 2 }),
  steps,
});
const action = (weight, kind, fields) => ({
  weight,
  arbitrary: fc.record({ kind: fc.constant(kind), ...fields }),
});
const actions = fc.oneof(
  action(2, 'roles', { who, roles: fc.constantFrom(...ROLES) }),
  action(2, 'enable', { who, enabled: fc.constantFrom(true, true, true, false) }),
  action(2, 'managers', { team, managers: fc.subarray(PEOPLE, { maxLength: 2 }) }),
  action(3, 'routes', { routes: fc.array(route, { minLength: 1, maxLength: 2 }) }),
  action(2, 'away', {
    who,
    delegate: fc.option(who, { freq: 3 }),
    isNow: fc.constantFrom(true, true, false),
  }),
  action(3, 'ask', { who, team, paise: fc.constantFrom(10_000, 10_100) }),
  action(14, 'approve', { who, which: fc.nat(2), hasReason: fc.constantFrom(false, false, true) }),
);

/** Resolves to whether it was accepted. */
const accepted = (attempt) =>
  Promise.resolve()
    .then(attempt)
    .then(
      () => true,
      (error) => (error instanceof Refusal ? false : Promise.reject(error)),
    );

let ledger;
beforeAll(async () => (ledger = await openLedger()));
afterAll(() => ledger.db.destroy());

test('no sequence of changes lets the wrong people authorize a purchase, or stops the right ones', async () => {
  const { db, keyring, owner } = ledger;
  const agentId = await ledger.newAgent(NO_LIMITS);
  const people = [];
  for (const n of PEOPLE)
    people.push({
      ...(await createPerson(db, owner.id, { name: `P${n}`, roles: ROLES[n] })),
      delegate: null,
    });
  const everyone = [...people, owner];
  const teams = [];
  for (const name of ['A', 'B']) teams.push({ ...(await createTeam(db, owner.id, { name })), managers: [] });
  let routes = [];
  const open = [];
  const seen = new Set();

  const approves = (person) => person.enabled && person.roles.some((role) => role !== 'requester');
  const isFree = (purchase, person) =>
    approves(person) && person !== purchase.requester && !purchase.filled.flat().includes(person);
  const nextStep = (purchase) => purchase.steps.findIndex((_, index) => !purchase.filled[index]);
  /** Each entry is the person who may answer, and the one whom they would answer for. */
  function mayAnswer(purchase) {
    const step = purchase.steps[nextStep(purchase)];
    const isNamed = (person, n) =>
      step === 'manager'
        ? purchase.team.managers.includes(n)
        : step === 'finance'
          ? person.roles.includes('finance')
          : step.includes(n);
    const named = people.filter((person, n) => isNamed(person, n) && isFree(purchase, person));
    const asked = [
      ...named.filter((person) => !person.delegate).map((person) => [person]),
      ...named.filter((person) => person.delegate).map((person) => [person.delegate, person]),
    ].filter(([person]) => isFree(purchase, person) && !person.delegate);
    return asked.length > 0
      ? asked
      : everyone
          .filter((person) => person.roles.includes('owner') && isFree(purchase, person))
          .map((person) => [person]);
  }
  async function change(person, terms) {
    await changePerson(db, owner.id, person.id, terms);
    if (approves(Object.assign(person, terms))) return;
    for (const { filled } of open) {
      const index = filled.findIndex((seat) => seat?.[0] === person);
      if (index < 0) continue;
      filled[index] = null;
      seen.add('lapsed');
    }
  }

  const ACT = {
    roles: ({ who, roles }) => change(people[who], { roles }),
    enable: ({ who, enabled }) => change(people[who], { enabled }),
    async managers({ team, managers }) {
      const managerIds = managers.map((n) => people[n].id);
      if (await accepted(() => changeTeam(db, owner.id, teams[team].id, { managerIds })))
        teams[team].managers = managers;
    },
    async routes({ routes: draft }) {
      if (draft[1]?.abovePaise === draft[0].abovePaise && draft[1].team === draft[0].team) return;
      const stepOf = (by) =>
        Array.isArray(by) ? { by: 'people', personIds: by.map((n) => people[n].id) } : { by };
      const body = draft.map(({ abovePaise, team, steps }) => ({
        abovePaise,
        teamId: teams[team]?.id,
        steps: steps.map(stepOf),
      }));
      if (await accepted(() => setRoutes(db, owner.id, body))) routes = draft;
    },
    async away({ who, delegate, isNow }) {
      const away =
        delegate === null
          ? null
          : {
              from: isNow ? '2020-01-01' : '2998-01-01',
              until: '2999-01-01',
              delegateId: people[delegate].id,
            };
      if (await accepted(() => setAway(db, owner, people[who].id, away)))
        people[who].delegate = away && isNow ? people[delegate] : null;
    },
    async ask({ who, team, paise }) {
      const [id] = await ledger.newPurchases(agentId, 1, paise, {
        teamId: teams[team].id,
        requestedBy: people[who].id,
      });
      const matching = (owned) =>
        routes
          .filter((each) => each.team === owned && paise > each.abovePaise)
          .sort((a, b) => b.abovePaise - a.abovePaise);
      const [{ steps } = {}] = [...matching(team), ...matching(null)];
      expect((await authorize(db, keyring, id)).state).toBe(steps ? 'awaiting_approval' : 'ordering');
      if (steps)
        open.unshift({
          id,
          steps,
          team: teams[team],
          requester: people[who],
          filled: [],
          hash: (await readDocket(db, id)).hash,
        });
    },
    async approve({ who, which, hasReason }) {
      const [purchase, person] = [open[which], people[who]];
      if (!purchase) return;
      const asked = mayAnswer(purchase);
      expect(new Set((await readBriefing(db, person.id, purchase.id)).asked.map(({ id }) => id))).toEqual(
        new Set(asked.map(([{ id }]) => id)),
      );
      const stepsIn = hasReason && person.roles.includes('owner') && isFree(purchase, person);
      const seat = asked.find(([each]) => each === person) ?? (stepsIn && [person]);
      const answer = {
        approve: true,
        cartHash: purchase.hash,
        overrideReason: hasReason ? 'Urgent' : undefined,
      };
      expect(await accepted(() => answerApproval(db, person, purchase.id, answer))).toBe(Boolean(seat));
      if (seat) purchase.filled[nextStep(purchase)] = seat;

      const isComplete = nextStep(purchase) === -1;
      expect((await authorize(db, keyring, purchase.id)).state).toBe(
        isComplete ? 'ordering' : 'awaiting_approval',
      );
      if (!isComplete) return;
      open.splice(which, 1);
      const { approvals } = (await standingHold(db, purchase.id)).authority;
      expect(approvals.toSorted((a, b) => a.seat.step - b.seat.step).map(({ personId }) => personId)).toEqual(
        purchase.filled.map(([{ id }]) => id),
      );
      for (const { seat } of approvals) seen.add(seat.as).add(seat.step);
    },
  };
  const seed = Number(process.env.SEED ?? 17);
  for (const next of fc.sample(actions, { seed, numRuns: Number(process.env.RUNS ?? 1_000) }))
    await ACT[next.kind](next);
  expect([...seen]).toEqual(expect.arrayContaining(['named', 'delegate', 'owner', 'override', 'lapsed', 2]));
});
