import { z } from 'zod';
import { analyzerSourceSchema, dependencySchema, unitSchema } from './analysis';
import { ACTIONS } from './contracts';
import { orderStateSchema, stateSourceSchema } from './order-state';

/** In order of precedence. */
export const VERDICTS = ['block', 'unverifiable', 'escalate', 'allow'] as const;
export type Verdict = (typeof VERDICTS)[number];

const checkSchema = z.object({
  stage: z.enum(['state', 'contract', 'analysis', 'message', 'approval', 'ledger']),
  name: z.string(),
  outcome: z.enum(['holds', 'violated', 'unverifiable', 'unresolved', 'waived']),
  detail: z.string(),
  unit: z.int().optional().describe('An index into `units`.'),
  kind: dependencySchema.shape.kind.optional(),
});
export type Check = z.infer<typeof checkSchema>;

export const evidenceSchema = z
  .object({
    version: z.literal(1),
    action: z.enum(ACTIONS),
    orderId: z.string(),
    messageHash: z.string().nullable(),
    checks: z.array(checkSchema),
    units: z.array(unitSchema).describe('Links are cut to their host, because a pay link is a secret.'),
    state: orderStateSchema.nullable(),
    stateReadAt: z.string().nullable(),
    sources: z.object({
      analysis: analyzerSourceSchema.nullable().describe('Null if no analyzer was asked.'),
      state: stateSourceSchema,
      verdict: z.enum(['contract', 'resolver', 'fail_closed', 'person', 'ledger']),
    }),
  })
  .meta({ id: 'PreflightEvidence' });
export type Evidence = z.infer<typeof evidenceSchema>;

export const judgementSchema = z.object({
  verdict: z.enum(VERDICTS),
  code: z.string(),
  reason: z.string(),
  evidence: evidenceSchema,
});
export type Judgement = z.infer<typeof judgementSchema>;

export type Findings = Omit<Evidence, 'sources'> & { sources: Omit<Evidence['sources'], 'verdict'> };

const PRECEDENCE: [Check['outcome'], Verdict][] = [
  ['violated', 'block'],
  ['unverifiable', 'unverifiable'],
  ['unresolved', 'escalate'],
];

const DECIDED_BY: Record<Check['stage'], Evidence['sources']['verdict']> = {
  state: 'fail_closed',
  contract: 'contract',
  analysis: 'fail_closed',
  message: 'resolver',
  approval: 'person',
  ledger: 'ledger',
};

/** The only place where a verdict is made, and it reads nothing but the checks. */
export function judge(findings: Findings): Judgement {
  const signed = (verdict: Evidence['sources']['verdict']): Evidence => ({
    ...findings,
    sources: { ...findings.sources, verdict },
  });
  for (const [outcome, verdict] of PRECEDENCE) {
    const check = findings.checks.find((candidate) => candidate.outcome === outcome);
    if (!check) continue;
    const unit = findings.units[check.unit ?? -1];
    const reason = unit ? `“${unit.text}” ${check.detail}` : check.detail;
    return { verdict, code: codeOf(check), reason, evidence: signed(DECIDED_BY[check.stage]) };
  }
  if (findings.checks.some(({ outcome }) => outcome === 'waived')) {
    const reason = 'Nothing is violated, and a person accepted what could not be checked.';
    return { verdict: 'allow', code: 'approved_by_person', reason, evidence: signed('person') };
  }
  const reason = 'Everything that it depends on is true.';
  const evidence = signed(findings.sources.analysis ? 'resolver' : 'contract');
  return { verdict: 'allow', code: 'all_checks_hold', reason, evidence };
}

function codeOf({ stage, name, outcome }: Check): string {
  if (stage === 'contract') return 'precondition_violated';
  return stage === 'message' ? `dependency_${outcome}` : name;
}

/** A person's yes settles what was unresolved, and nothing else. */
export function withAnswer({ evidence }: Judgement, approved: boolean, personId: string): Judgement {
  const answer: Check = approved
    ? { stage: 'approval', name: 'approved_by_person', outcome: 'holds', detail: `${personId} approved it.` }
    : {
        stage: 'approval',
        name: 'rejected_by_person',
        outcome: 'violated',
        detail: `${personId} rejected it.`,
      };
  const checks = evidence.checks.map((check): Check =>
    approved && check.outcome === 'unresolved' ? { ...check, outcome: 'waived' } : check,
  );
  return judge({ ...evidence, checks: [...checks, answer] });
}

export function asRepeat({ evidence }: Judgement): Judgement {
  const detail = 'This operation has been allowed once already.';
  const repeat: Check = { stage: 'ledger', name: 'already_run', outcome: 'violated', detail };
  return judge({ ...evidence, checks: [...evidence.checks, repeat] });
}
