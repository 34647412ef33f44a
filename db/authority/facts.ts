import { type RawBuilder, sql } from 'kysely';
import { envelopeIsAuthentic, type EnvelopeTerms } from '../../domain/authority/envelope';
import type { Authority } from '../../domain/authority/mandate';
import type { Facts } from '../../domain/authority/policy/facts';
import { cappedPeriods, type Period } from '../../domain/authority/policy/periods';
import { DEFAULT_POLICY, type OrganizationPolicy, policySchema } from '../../domain/authority/policy/schema';
import { sha256Hex } from '../../domain/basics/canonical';
import { HOUR_MS, MINUTE_MS } from '../../domain/basics/duration';
import type { TrustedKeys, Verifier } from '../../domain/basics/jws';
import type { Db } from '../basics/connect';
import { defer, prepare, type Value } from '../basics/prepared';
import { lockTeam } from '../people/teams';
import { policyOf, type StoredPolicy } from './docket';
import { heldBy, NARROWEST_FIRST } from './envelope-views';
import { freezeOn } from './freezes';
import { lockOrganization, readOrganizationSpending } from './organization';
import { ago, ofAgent, spending, usedWithin } from './usage';

export interface Subject extends Pick<Facts, 'cart' | 'budgetPaise' | 'requestedBy' | 'given' | 'route'> {
  /** The purchase being judged, which its own earlier holds must not count against. Empty for a dry run. */
  purchaseId: string;
  agentId: string;
  teamId: string | null;
  /** The policy as last read. Only the facts that its rules need are asked for. */
  policy: StoredPolicy;
}

type GrantedEnvelope = EnvelopeTerms & { grant: string };

export interface Evidence {
  facts: Facts;
  /** The policy in force, which may be newer than the subject's. */
  policy: StoredPolicy;
  /** The facts' envelopes, as a mandate would name them. */
  grants: NonNullable<Authority['envelope']>[];
  /** The moment of the facts. A hold is placed at it, so that it falls in the period that it was judged in. */
  now: Date;
}

const lockAgent = defer<[string]>((id) => sql`select from agents where id = ${id} for no key update`);

/** What the policy needs. It stays true until the transaction ends. */
export async function lockAndReadFacts(
  transaction: Db,
  verifier: Verifier,
  subject: Subject,
): Promise<Evidence> {
  // A statement of its own: one that waited for a lock would still read what was there before the wait.
  await lockAgent(transaction, subject.agentId);
  if (subject.teamId) await lockTeam(transaction, subject.teamId);
  return readFacts(transaction, verifier, subject, lockOrganization);
}

/** By itself a dry run: nothing is locked, so the answer may not hold for long. */
export async function readFacts(
  db: Db,
  verifier: Verifier,
  subject: Subject,
  beforeOrganizationSpending?: (db: Db) => Promise<void>,
): Promise<Evidence> {
  const [row] = await selectFacts(db, subject);
  if (!row) throw new Error(`There is no agent ${subject.agentId}.`);
  const { now, policy, organizationPolicy, standing, ...known } = row;
  if (policy.version !== subject.policy.version)
    return readFacts(db, verifier, { ...subject, policy }, beforeOrganizationSpending);

  const organization: Facts['organization'] = { policy: organizationPolicy ?? {}, spentPaise: {} };
  const periods = cappedPeriods(organization.policy);
  if (periods.length > 0) {
    await beforeOrganizationSpending?.(db);
    organization.spentPaise = await readOrganizationSpending(db, periods);
  }

  const granted = standing.map((each) => ({
    ...each,
    terms: { ...each.terms, expiresAt: new Date(each.terms.expiresAt) },
  }));
  const { cart, budgetPaise, requestedBy, given, route } = subject;
  const facts: Facts = {
    ...known,
    cart,
    budgetPaise,
    requestedBy,
    given,
    route,
    organization,
    envelopes: granted.map(({ terms, remainingPaise }) => {
      const { id, limitPaise, maxPerPurchasePaise, hard, bills, expiresAt } = terms;
      const standing = { remainingPaise, expired: expiresAt <= now, authentic: isAuthentic(terms, verifier) };
      return { id, limitPaise, maxPerPurchasePaise, hard, bills, ...standing };
    }),
  };
  const grants = granted.map(({ terms: { id, revision, grant } }) => ({
    id,
    revision,
    digest: sha256Hex(grant),
  }));
  return { facts, policy, grants, now };
}

type FactsRow = Omit<Facts, keyof Subject | 'organization' | 'envelopes'> & {
  now: Date;
  policy: StoredPolicy;
  organizationPolicy: OrganizationPolicy | null;
  standing: {
    remainingPaise: number;
    terms: Omit<GrantedEnvelope, 'expiresAt'> & { expiresAt: number };
  }[];
};

type Key = [purchaseId: string, agentId: string, merchantId: string, teamId: string | null];

/** One statement for each combination of rules that are on. */
const statements = new Map<string, (db: Db, ...key: Key) => Promise<FactsRow[]>>();

function selectFacts(
  db: Db,
  { purchaseId, agentId, teamId, cart, policy: stored }: Subject,
): Promise<FactsRow[]> {
  // One that does not parse is about to deny, whatever is read for it.
  const policy = policySchema.safeParse(stored.policy).data ?? DEFAULT_POLICY;
  const needs: Needs = {
    periods: cappedPeriods(policy),
    velocity: policy.checkoutsPerHour !== null,
    split: policy.splitWindowMinutes,
    rejected: policy.rejectedCartWindowMinutes,
  };
  const name = JSON.stringify(needs);
  const select = statements.get(name) ?? prepare<Key, FactsRow>((...key) => factsQuery(needs, ...key));
  statements.set(name, select);
  return select(db, purchaseId, agentId, cart.merchantId, teamId);
}

/** `split` and `rejected` are windows, in minutes. */
interface Needs {
  periods: Period[];
  velocity: boolean;
  split?: number | null;
  rejected?: number | null;
}

function factsQuery(
  { periods, velocity, split, rejected }: Needs,
  purchaseId: Value<string>,
  agentId: Value<string>,
  merchantId: Value<string>,
  teamId: Value<string | null>,
): RawBuilder<FactsRow> {
  const agent = ofAgent(agentId);
  const checkouts = (): RawBuilder<number> => sql`${usedWithin('checkouts', agent, HOUR_MS)} - (
    select count(*) filter (where is_first and placed_at > ${ago(HOUR_MS)}) from holds where purchase_id = judged.id)`;
  const atMerchant = (minutes: number): RawBuilder<number> =>
    usedWithin('spent_paise', sql`${agent} and merchant_id = ${merchantId}`, minutes * MINUTE_MS);
  const rejectedSkus = (minutes: number): RawBuilder<string[]> => sql`array(
    select jsonb_array_elements(cart -> 'lines') ->> 'sku'
    from purchases join carts on purchase_id = id and carts.revision = purchases.revision
    where ${agent} and merchant_id = ${merchantId} and state = 'rejected' and state_since > ${ago(minutes * MINUTE_MS)}
    union select jsonb_array_elements(part #> '{cart,lines}') ->> 'sku'
    from requisitions join proposals on requisition_id = id and proposals.revision = requisitions.revision,
      jsonb_array_elements(proposal -> 'parts') as part
    where ${agent} and part #>> '{cart,merchantId}' = ${merchantId} and state = 'rejected'
      and state_since > ${ago(minutes * MINUTE_MS)})`;

  return sql`
    select date_trunc('milliseconds', statement_timestamp()) as now, enabled as agent_enabled, ${policyOf(agentId)} as policy,
      ${freezeOn(agentId, merchantId)} as freeze,
      (select policy from organization_policies order by version desc limit 1) as organization_policy,
      ${spending(agent, periods)} as spent_paise,
      ${velocity ? checkouts() : sql`0`} as hourly_checkouts,
      ${split ? atMerchant(split) : sql`0`} as recent_at_merchant_paise,
      ${rejected ? rejectedSkus(rejected) : sql`array[]::text[]`} as rejected_skus,
      (
        select coalesce(json_agg(json_build_object(
          'remainingPaise', greatest(0, limit_paise - held - spent), 'terms', json_build_object(
          'teamId', team_id, 'renews', renews, 'hard', hard, 'bills', bills, 'autoRelease', auto_release,
          'id', id, 'revision', revision, 'agentId', agent_id, 'merchantId', merchant_id, 'limitPaise', limit_paise,
          'maxPerPurchasePaise', max_per_purchase_paise, 'expiresAt', floor(extract(epoch from expires_at) * 1000),
          'grant', (select jws from envelope_grants where envelope_id = envelopes.id and revision = envelopes.revision)
        )) order by ${NARROWEST_FIRST}), '[]')
        from envelopes, envelope_balance(envelopes, statement_timestamp())
        where ${heldBy(agentId, teamId)} and coalesce(merchant_id = ${merchantId}, true)
      ) as standing,
      exists (
        select from envelopes
        where ${heldBy(agentId, teamId)} and merchant_id <> ${merchantId} and expires_at > statement_timestamp()
      ) as has_envelope_elsewhere
    from agents, (select ${purchaseId}::text as id) as judged where agents.id = ${agentId}`;
}

/** For each verifier, the terms and grant that each envelope last verified with. */
const verified = new WeakMap<Verifier, Map<string, string>>();

/** The same bytes verify alike under the same keys, and a signature is the dearest thing checked under the lock. */
function isAuthentic(envelope: GrantedEnvelope, verifier: Verifier & Partial<TrustedKeys>): boolean {
  const known = verified.get(verifier) ?? new Map<string, string>();
  const bytes = JSON.stringify([envelope, verifier.publicKeys]);
  if (known.get(envelope.id) === bytes) return true;
  if (!envelopeIsAuthentic(envelope, envelope.grant, verifier)) return false;
  verified.set(verifier, known.set(envelope.id, bytes));
  return true;
}
