import { type ReactNode, useState } from 'react';
import { capOf, type Period, PERIODS } from '../../domain/authority/policy/periods';
import type { OrganizationLimits, OrganizationPolicy } from '../../domain/authority/policy/schema';
import { formatRupees } from '../../domain/basics/money';
import { api } from '../basics/api/client';
import { useAction, useGet } from '../basics/api/hooks';
import { useMay } from '../basics/api/session';
import {
  Button,
  Card,
  Form,
  Loaded,
  Money,
  Notice,
  Page,
  RupeeField,
  sentenceCase,
  Stat,
} from '../basics/components';

const POLICY_PATH = '/v1/organization/policy';
const SPANS: Record<Period, string> = {
  hourly: '60 minutes',
  daily: '24 hours',
  weekly: '7 days',
  monthly: '30 days',
};

export default function OverallCaps(): ReactNode {
  const query = useGet<OrganizationLimits>(POLICY_PATH, { alwaysFresh: true });
  const mayManage = useMay('manage');
  return (
    <Page
      title="Overall caps"
      description="What all agents together may hold and spend. No approval overrides these."
    >
      <Loaded query={query}>
        {(limits) => (
          <>
            <div className="stats">
              {PERIODS.map((period) => {
                const cap = capOf(limits.policy, period);
                const note = cap === null ? 'No cap' : `of ${formatRupees(cap)}`;
                return (
                  <Stat
                    key={period}
                    label={`Last ${SPANS[period]}`}
                    value={<Money paise={limits.spentPaise[period]} />}
                    note={note}
                  />
                );
              })}
            </div>
            {mayManage && <Editor current={limits} />}
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Editor({ current }: { current: OrganizationLimits }): ReactNode {
  const [draft, setDraft] = useState<{ policy: OrganizationPolicy; read: OrganizationLimits } | null>(null);
  const { policy, read } = draft ?? { policy: current.policy, read: current };
  const save = useAction(
    () => api.put<OrganizationLimits>(POLICY_PATH, policy, read),
    (saved) => setDraft({ policy: saved.policy, read: saved }),
  );
  const loadLatest = (): void => {
    save.reset();
    setDraft(null);
  };

  return (
    <Card title="Caps" description="An empty box switches its cap off.">
      <Form
        action={save}
        submitLabel="Save caps"
        buttons={read.version < current.version && <Button onClick={loadLatest}>Load the latest</Button>}
      >
        <div className="fields">
          {PERIODS.map((period) => (
            <RupeeField
              key={period}
              name={`${period}SpendPaise`}
              label={`${sentenceCase(period)} cap`}
              hint={`Over any ${SPANS[period]}.`}
              placeholder="Off"
              value={capOf(policy, period)}
              onChange={(cap) => {
                save.reset();
                setDraft({ policy: { ...policy, [`${period}SpendPaise`]: cap }, read });
              }}
            />
          ))}
        </div>
        {save.isSuccess && <Notice tone="success">Saved.</Notice>}
      </Form>
    </Card>
  );
}
