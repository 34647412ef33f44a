// Whose turn it is to approve. The route is fixed; the people who fill it are those of the moment.
import { conflict, forbidden } from '../../basics/refusal';
import { may, type Role } from '../../people/access';
import type { ApprovalRoute, FixedRoute, Step } from './route';
import { firstOpenStep, type Given, type Seat } from './seat';

/** An enabled person who holds a role that can approve. */
export interface Approver {
  id: string;
  name: string;
  roles: Role[];
  managedTeamIds: string[];
  agentIds: string[];
  /** Set while they are away. */
  delegateId: string | null;
}

export interface Question {
  route: FixedRoute | null;
  requestedBy: string;
  agentId: string;
  /** How many different people the agent's policy asks for. */
  quorum: number;
  forbidSelfApproval: boolean;
  given: Given[];
}

export interface Turn {
  /** Null without a route. */
  step: number | null;
  /** Any one of them may answer. */
  asked: { person: Approver; seat?: Seat }[];
}

export function isAnswered({
  route,
  given,
  quorum,
  forbidSelfApproval,
  requestedBy,
}: Omit<Question, 'agentId'>): boolean {
  if (route) return firstOpenStep(Math.max(route.steps.length, quorum), given) === null;
  const counted = given.filter(({ personId }) => !(forbidSelfApproval && personId === requestedBy));
  return new Set(counted.map(({ personId }) => personId)).size >= quorum;
}

export function turnOf(question: Question, roster: Approver[]): Turn {
  const { route, given, quorum } = question;
  return turnAt(question, roster, route && firstOpenStep(Math.max(route.steps.length, quorum), given));
}

function turnAt(question: Question, roster: Approver[], step: number | null): Turn {
  const { route, agentId } = question;
  const isFree = ({ id }: Approver): boolean => !isSpent(question, id);
  const approvers = roster.filter((person) => isFree(person) && approvesFor(person, agentId));
  if (!route) return { step: null, asked: approvers.map((person) => ({ person })) };

  if (step === null) return { step, asked: [] };
  const terms = route.steps[step - 1];
  const named = terms ? namedBy(terms, route.teamId, roster).filter(isFree) : approvers;
  const present = roster.filter((person) => isFree(person) && !person.delegateId);
  // A delegate who is away too passes nothing on, so authority is never more than one hand from its holder.
  const asked = present.flatMap((person): Turn['asked'] => {
    if (named.includes(person)) return [{ person, seat: { step, as: 'named' } }];
    const absent = named.find(({ delegateId }) => delegateId === person.id);
    return absent ? [{ person, seat: { step, as: 'delegate', forId: absent.id } }] : [];
  });
  if (asked.length > 0) return { step, asked };
  const owners = roster.filter((person) => isFree(person) && may(person, 'manage'));
  return { step, asked: owners.map((person) => ({ person, seat: { step, as: 'owner' } })) };
}

/** Refuses a person who may not give this answer now. Otherwise says which seat their yes would take. */
export function takeTurn(
  question: Question,
  roster: Approver[],
  personId: string,
  { approve, overrideReason }: { approve: boolean; overrideReason?: string },
): Seat | undefined {
  const { route, given, requestedBy, agentId } = question;
  const person = roster.find(({ id }) => id === personId);
  if (!person) throw forbidden('forbidden', 'You hold no role that can approve.');
  if (given.some((approval) => approval.personId === personId)) {
    const advice = approve ? 'A different person must approve it too.' : 'To stop it, cancel it.';
    throw (route ? forbidden : conflict)(
      'already_approved',
      `You have already approved this cart. ${advice}`,
    );
  }
  if (approve && personId === requestedBy && isSpent(question, personId))
    throw forbidden('self_approval', 'You asked for this purchase, so someone else must approve it.');
  if (!route) {
    if (approvesFor(person, agentId)) return undefined;
    throw may(person, 'approve')
      ? forbidden('agent_not_assigned', 'You approve only for other agents.')
      : forbidden('forbidden', 'Finance approves only where a route asks for it.');
  }

  const { step, asked } = turnOf(question, roster);
  const own = asked.find((candidate) => candidate.person === person);
  if (own) return own.seat;
  const names = asked.map((candidate) => candidate.person.name).join(' or ');
  const waiting = names ? `It is waiting for ${names}.` : 'Nobody can fill its next step.';
  if (may(person, 'manage') && !approve) return undefined;
  if (step !== null && mayStepIn(question, roster, person)) {
    if (overrideReason) return { step, as: 'override', reason: overrideReason };
    throw forbidden('not_your_turn', `${waiting} As an owner you may step in, if you give a reason.`);
  }
  const later = stepThatNeeds(question, roster, person);
  if (later) throw forbidden('not_your_turn', `${waiting} Only you can fill step ${later}.`);
  throw forbidden('not_your_turn', person.delegateId ? `You are marked as away. ${waiting}` : waiting);
}

export function mayStepIn(question: Question, roster: Approver[], person: Approver): boolean {
  const isFreeOwner = may(person, 'manage') && !isSpent(question, person.id);
  return question.route !== null && isFreeOwner && !stepThatNeeds(question, roster, person);
}

/** A later step that nobody could fill if this person took the present one. */
function stepThatNeeds(question: Question, roster: Approver[], { id }: Approver): number | null {
  const { route, quorum, given } = question;
  const steps = Math.max(route?.steps.length ?? 0, quorum);
  const afterwards = { ...question, given: [...given, { personId: id }] };
  for (let step = (firstOpenStep(steps, given) ?? steps) + 1; step <= steps; step++) {
    if (given.some(({ seat }) => seat?.step === step)) continue;
    const isFillable = (asked: Question): boolean => turnAt(asked, roster, step).asked.length > 0;
    if (isFillable(question) && !isFillable(afterwards)) return step;
  }
  return null;
}

/** Nobody fills two steps, in person or through a delegate, and on a route nobody approves what they asked for. */
function isSpent({ route, given, requestedBy, forbidSelfApproval }: Question, id: string): boolean {
  if (id === requestedBy && (route || forbidSelfApproval)) return true;
  return given.some(({ personId, seat }) => personId === id || seat?.forId === id);
}

/** A requester's agents are those they buy through. Any other approver's agents are those they approve for. */
function approvesFor(person: Approver, agentId: string): boolean {
  const isScoped = person.agentIds.length > 0 && !may(person, 'buy');
  return may(person, 'approve') && (!isScoped || person.agentIds.includes(agentId));
}

function namedBy(step: Step, teamId: string | null, roster: Approver[]): Approver[] {
  return roster.filter(({ id, roles, managedTeamIds }) => {
    if (step.by === 'people') return step.personIds.includes(id);
    return step.by === 'finance' ? roles.includes('finance') : managedTeamIds.includes(teamId ?? '');
  });
}

/** Why nobody could satisfy the route; null if, for some team, a different person can fill each step. */
export function findImpasse({ teamId, steps }: ApprovalRoute, roster: Approver[]): string | null {
  const named = steps.flatMap((step) => (step.by === 'people' ? step.personIds : []));
  if (!named.every((id) => roster.some((person) => person.id === id)))
    return 'name someone who is not an enabled owner, approver or finance person';
  const teamIds = teamId ? [teamId] : [null, ...new Set(roster.flatMap((person) => person.managedTeamIds))];
  const choices = teamIds.map((team) => steps.map((step) => namedBy(step, team, roster)));
  if (choices.some((choice) => canSeat(choice, []))) return null;
  const empty = steps.find((_, index) => choices.every((choice) => choice[index]?.length === 0));
  if (empty?.by === 'finance') return 'ask for finance, and nobody holds that role';
  if (empty) return `ask for a manager, and ${teamId ? 'the team has none' : 'no team has one'}`;
  return 'need a different person for each, and there are too few';
}

/** A step with as many candidates as there are steps can always be seated, so more are not tried. */
function canSeat([candidates, ...later]: Approver[][], seated: Approver[]): boolean {
  if (!candidates) return true;
  return candidates
    .filter((person) => !seated.includes(person))
    .slice(0, later.length + 1)
    .some((person) => canSeat(later, [...seated, person]));
}
