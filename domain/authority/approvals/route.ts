// Which route a request for money takes. It knows nothing of purchases, so that a sum of carts can take one too.
import { z } from 'zod';
import { canonicalJson } from '../../basics/canonical';
import { id, paise, text } from '../../basics/fields';
import { formatRupees } from '../../basics/money';
import type { Cart } from '../../merchants/cart';
import { normalizeCategory } from '../../merchants/catalog';

export const MAXIMUM_STEPS = 5;
const MAXIMUM_ROUTES = 100;

export const stepSchema = z.discriminatedUnion(
  'by',
  [
    z.strictObject({ by: z.literal('manager') }),
    z.strictObject({ by: z.literal('finance') }),
    z.strictObject({ by: z.literal('people'), personIds: z.array(id).min(1).max(20) }),
  ],
  { error: 'must be manager, finance or people' },
);
export type Step = z.infer<typeof stepSchema>;

export const routeSchema = z
  .strictObject({
    abovePaise: paise.describe('An amount equal to it does not match.'),
    teamId: id.nullish().describe("Only this team's purchases."),
    categories: z.array(text(200)).min(1).max(50).nullish().describe('Only with a line in one of these.'),
    bills: z.boolean().nullish().describe('Only bills, if true.'),
    steps: z.array(stepSchema).min(1).max(MAXIMUM_STEPS).describe('One person fills each, in order.'),
  })
  .meta({ id: 'ApprovalRoute' });
export type ApprovalRoute = z.infer<typeof routeSchema>;

export const routeListSchema = z
  .array(routeSchema)
  .max(MAXIMUM_ROUTES)
  .superRefine((routes, context) => {
    const conditions = routes.map(conditionOf);
    for (const [index, condition] of conditions.entries()) {
      const first = conditions.indexOf(condition);
      const message = `matches the same purchases as route ${first + 1}`;
      if (first < index) context.addIssue({ code: 'custom', path: [index, 'abovePaise'], message });
    }
  });

export const routeBookSchema = z
  .object({ version: z.int().describe('0 until an owner saves routes.'), routes: z.array(routeSchema) })
  .meta({ id: 'ApprovalRoutes' });
export type RouteBook = z.infer<typeof routeBookSchema>;

/** A route as it was when its question was asked. Later edits of the routes do not reach it. */
export const fixedRouteSchema = z
  .object({
    version: z.literal(1),
    routesVersion: z.int(),
    abovePaise: z.int(),
    teamId: z.string().nullable().describe('The team whose purchase it is, and whose managers are meant.'),
    requestedBy: z.string(),
    steps: z.array(stepSchema).min(1),
  })
  .meta({ id: 'FixedRoute' });
export type FixedRoute = z.infer<typeof fixedRouteSchema>;

export interface RouteSubject {
  amountPaise: number;
  teamId: string | null;
  categories: string[];
  isBill: boolean;
  requestedBy: string;
}

export function subjectOf(carts: Cart[], asker: Pick<RouteSubject, 'teamId' | 'requestedBy'>): RouteSubject {
  return {
    amountPaise: carts.reduce((sum, cart) => sum + cart.totalPaise, 0),
    categories: carts.flatMap(({ lines }) => lines.map(({ category }) => category)),
    isBill: carts.some(({ bill }) => bill),
    teamId: asker.teamId,
    requestedBy: asker.requestedBy,
  };
}

/** A team's own routes come first; then the highest threshold, the narrowest conditions, and the most steps. */
export function chooseRoute({ version, routes }: RouteBook, subject: RouteSubject): FixedRoute | null {
  const narrowness = ({ categories, bills }: ApprovalRoute): number => Number(!!categories) + Number(!!bills);
  const [route] = routes
    .filter((candidate) => matches(candidate, subject))
    .sort(
      (a, b) =>
        Number(!!b.teamId) - Number(!!a.teamId) ||
        b.abovePaise - a.abovePaise ||
        narrowness(b) - narrowness(a) ||
        b.steps.length - a.steps.length,
    );
  if (!route) return null;
  const { teamId, requestedBy } = subject;
  const { abovePaise, steps } = route;
  return { version: 1, routesVersion: version, abovePaise, teamId, requestedBy, steps };
}

function matches({ abovePaise, teamId, categories, bills }: ApprovalRoute, subject: RouteSubject): boolean {
  const bought = subject.categories.map(normalizeCategory);
  return (
    subject.amountPaise > abovePaise &&
    (!teamId || teamId === subject.teamId) &&
    (!bills || subject.isBill) &&
    (!categories || categories.some((category) => bought.includes(normalizeCategory(category))))
  );
}

function conditionOf({ abovePaise, teamId, categories, bills }: ApprovalRoute): string {
  return canonicalJson([
    abovePaise,
    teamId ?? null,
    categories?.map(normalizeCategory).sort() ?? [],
    !!bills,
  ]);
}

/** "Engineering: bills above ₹5,000". */
export function conditionText(
  { abovePaise, teamId, categories, bills }: ApprovalRoute,
  nameOf: (teamId: string) => string,
): string {
  return [
    teamId ? `${nameOf(teamId)}:` : 'Any team:',
    bills ? 'bills' : 'purchases',
    abovePaise > 0 ? `above ${formatRupees(abovePaise)}` : 'of any amount',
    ...(categories ? [`in ${categories.join(' or ')}`] : []),
  ].join(' ');
}

export function stepText(step: Step, nameOf?: (personId: string) => string): string {
  if (step.by === 'manager') return "the team's manager";
  if (step.by === 'finance') return 'finance';
  return nameOf ? step.personIds.map(nameOf).join(' or ') : 'a named approver';
}

export function stepsText(steps: Step[], nameOf?: (personId: string) => string): string {
  return steps.map((step) => stepText(step, nameOf)).join(', then ');
}

export function routeText({ abovePaise, steps }: Pick<ApprovalRoute, 'abovePaise' | 'steps'>): string {
  const when = abovePaise > 0 ? `Above ${formatRupees(abovePaise)}, this` : 'This';
  return `${when} needs ${stepsText(steps)}.`;
}
