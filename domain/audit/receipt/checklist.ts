export interface Check {
  name: string;
  title: string;
  /** `skipped` means that an earlier check failed, so this one had nothing to stand on. */
  outcome: 'passed' | 'failed' | 'skipped';
  detail: string;
}

/** Throws to fail, and otherwise says what it found. */
export type Step<Evidence> = readonly [name: string, title: string, check: (evidence: Evidence) => string];

class CheckFailure extends Error {}

export function demand(condition: unknown, otherwise: string): asserts condition {
  if (!condition) throw new CheckFailure(otherwise);
}

/** Runs the steps in order until one fails. Any error is a failure. */
export function runChecklist<Evidence>(steps: Step<Evidence>[], evidence: Evidence): Check[] {
  let hasFailed = false;
  return steps.map(([name, title, check]): Check => {
    if (hasFailed) return { name, title, outcome: 'skipped', detail: 'Not checked.' };
    try {
      return { name, title, outcome: 'passed', detail: check(evidence) };
    } catch (error) {
      hasFailed = true;
      const detail = error instanceof CheckFailure ? error.message : 'A value that it needs is malformed.';
      return { name, title, outcome: 'failed', detail };
    }
  });
}
