import { resolve } from 'node:path';
import { withDataDir } from '../../cli/basics/data-folder';
import { summaryInWords } from '../../domain/audit/summary';
import { DEFAULT_POLICY } from '../../domain/authority/policy/schema';
import { policyWarnings } from '../../domain/authority/policy/warnings';
import { newId } from '../../domain/basics/ids';

test('a summary shows names and local time, and none of our ids', () => {
  const person = newId('per');
  const summary = `${person} let the envelope ${newId('env')} spend at inkwell until 2031-03-15T12:00:00.000Z.`;
  const names = { [person]: 'Meera', inkwell: 'Inkwell & Co' };
  expect(summaryInWords({ summary, merchantId: 'inkwell' }, (id) => names[id])).toMatch(
    /^Meera let the envelope spend at Inkwell & Co until 1[56] Mar 2031, \d+:\d\d\s[ap]m\.$/,
  );
});

test.each([
  [{}, []],
  [{ approvalAbovePaise: 300_000 }, [/approval threshold of ₹3,000: anything above ₹2,500/]],
  [{ secondApprovalAbovePaise: 200_000, dailySpendPaise: 150_000 }, [/second approval.*₹1,500/]],
  [{ allowedCategories: ['tea, coffee'] }, [/one category/]],
])('a policy with %j is warned of what cannot work', (change, warnings) => {
  expect(policyWarnings({ ...DEFAULT_POLICY, ...change })).toEqual(
    warnings.map((words) => expect.stringMatching(words)),
  );
});

test('a hint names an unusual data folder, as one word for the shell', () => {
  const hint = 'npx countersign buy tea';
  expect(withDataDir(hint, resolve('.countersign'))).toBe(hint);
  expect(withDataDir('Run "countersign stuck". Or: countersign fit 1. We countersign it.', '/d')).toBe(
    'Run "countersign --data-dir /d stuck". Or: countersign --data-dir /d fit 1. We countersign it.',
  );
  expect(withDataDir(hint, "/srv/Ravi's $books")).toBe(
    "npx countersign --data-dir '/srv/Ravi'\\''s $books' buy tea",
  );
});
