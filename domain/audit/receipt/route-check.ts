// Was each step of the route filled, in order, by a different person who had not asked for the purchase?
import { stepsText } from '../../authority/approvals/route';
import { canonicalJson } from '../../basics/canonical';
import { askedIn, authorizationOf } from './authorization';
import { demand } from './checklist';
import { factsOf } from './facts';
import type { Evidence } from './log-checks';

const same = (a: unknown, b: unknown): boolean => canonicalJson(a ?? null) === canonicalJson(b ?? null);

export function checkRoute({ receipt }: Evidence): string {
  const authorization = authorizationOf(receipt.events);
  if (!authorization) return 'No budget was held.';
  const { before, hold } = authorization;
  const { route, approvals } = hold.authority;
  const asking = askedIn(receipt, before);
  const asked = factsOf(asking, 'policy.evaluated').findLast(({ verdict }) => verdict === 'needs_approval');
  demand(
    [before, asking].every((events) => same(route, factsOf(events, 'policy.evaluated').at(-1)?.route)) &&
      (!route || same(route, asked?.route)),
    'The hold does not name the route that was asked.',
  );
  if (!route) return 'No route applied.';

  const request = before.find(({ type }) => type === 'purchase.requested');
  // An assistant asks on behalf of the person who connected it.
  const requester = request?.data.requestedBy ?? request?.actor;
  const people = [
    requester,
    ...approvals.flatMap(({ personId, seat }) => [personId, seat?.forId ?? []].flat()),
  ];
  demand(requester === route.requestedBy, 'The route names another requester.');
  demand(new Set(people).size === people.length, 'Someone filled two steps, or approved their own request.');

  const granted = factsOf(asking, 'approval.granted');
  const remarks = route.steps.map((terms, index) => {
    const step = index + 1;
    const approval = approvals.find(({ seat }) => seat?.step === step);
    demand(approval?.seat, `Nobody filled step ${step}.`);
    const { id, personId, seat } = approval;
    const at = granted.findIndex(({ approvalId }) => approvalId === id);
    demand(same(granted[at]?.seat, seat), `No event shows ${personId} filling step ${step}.`);
    demand(
      step === 1 || granted.slice(0, at).some((earlier) => earlier.seat?.step === step - 1),
      `Step ${step} was filled before step ${step - 1}.`,
    );
    if (seat.as === 'owner') return ` Step ${step} went up to an owner.`;
    if (seat.as === 'override') {
      demand(seat.reason, `An owner stepped in at step ${step} without a reason.`);
      return ` An owner stepped in at step ${step}: "${seat.reason}".`;
    }
    demand(
      terms.by !== 'people' || terms.personIds.includes(seat.forId ?? personId),
      `Step ${step} does not name ${personId}.`,
    );
    return seat.as === 'delegate' ? ` A delegate filled step ${step}.` : '';
  });
  return `It went to ${stepsText(route.steps)}.${remarks.join('')}`;
}
