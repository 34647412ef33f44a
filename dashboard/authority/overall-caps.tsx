import { type ReactNode, useState } from 'react';
import { capOf, type Period, PERIODS } from '../../domain/authority/policy/periods';
import type { OrganizationLimits, OrganizationPolicy } from '../../domain/authority/policy/schema';
import { formatRupees } from '../../domain/basics/money';
import { api } from '../basics/api/client';
import { useAction, useGet } from '../basics/api/hooks';
import { useMay } from '../basics/api/session';
import {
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
        {({ policy, spentPaise }) => (
          <>
            <div className="stats">
              {PERIODS.map((period) => {
                const cap = capOf(policy, period);
                const note = cap === null ? 'No cap' : `of ${formatRupees(cap)}`;
                return (
                  <Stat
                    key={period}
                    label={`Last ${SPANS[period]}`}
                    value={<Money paise={spentPaise[period]} />}
                    note={note}
                  />
                );
              })}
            </div>
            {mayManage && <Editor saved={policy} />}
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Editor({ saved }: { saved: OrganizationPolicy }): ReactNode {
  const [edits, setEdits] = useState<OrganizationPolicy | null>(null);
  const policy = edits ?? saved;
  const save = useAction(() => api.put(POLICY_PATH, policy));
  return (
    <Card title="Caps" description="An empty box switches its cap off.">
      <Form action={save} submitLabel="Save caps">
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
                setEdits({ ...policy, [`${period}SpendPaise`]: cap });
              }}
            />
          ))}
        </div>
        {save.isSuccess && <Notice tone="success">Saved.</Notice>}
      </Form>
    </Card>
  );
}
