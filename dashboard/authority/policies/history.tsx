import type { ReactNode } from 'react';
import { withQuery } from '../../../client/api-client';
import type { Policy, PolicyVersion } from '../../../domain/authority/policy/schema';
import type { Page } from '../../../domain/basics/fields';
import { useActors, useMerchants } from '../../basics/api/directory';
import { useGet, usePaged } from '../../basics/api/hooks';
import { Button, Card, Loaded, Pager, Time } from '../../basics/components';
import { describeSetting } from './fields';
import { type Setting, SETTINGS } from './settings';

type NameOf = (kind: Setting['kind'] | undefined, id: string) => string;

interface HistoryProps {
  current: PolicyVersion;
  /** Absent for those who may not change the policy. */
  onCopy?: (policy: Policy) => void;
}

export function History({ current, onCopy }: HistoryProps): ReactNode {
  const path = `/v1/agents/${current.agentId}/policy/versions`;
  const list = usePaged<PolicyVersion>(path, { limit: 8 });
  const cursor = list.query.data?.nextCursor;
  // The last version on a page is compared with the first on the next.
  const older = useGet<Page<PolicyVersion>>(cursor ? withQuery(path, { limit: 1, cursor }) : null).data
    ?.items[0];
  const [actors, merchants] = [useActors(), useMerchants()];
  const nameOf: NameOf = (kind, id) =>
    kind === 'merchants' ? merchants.nameOf(id) : kind === 'approver' ? actors.nameOf(id) : id;
  return (
    <Card title="Version history">
      <Loaded query={list.query}>
        {({ items }) => (
          <ol className="timeline plain-list">
            {items.map(({ version, policy, createdBy, createdAt }, index) => (
              <li key={version}>
                <div className="row spread">
                  <strong>Version {version}</strong>
                  {onCopy && version !== current.version && (
                    <Button small variant="quiet" onClick={() => onCopy(policy)}>
                      Copy to form
                    </Button>
                  )}
                </div>
                <p className="muted small">
                  {actors.nameOf(createdBy)}, <Time at={createdAt} />
                </p>
                {changesOf(policy, (items[index + 1] ?? older)?.policy, nameOf).map((change) => (
                  <p key={change} className="small">
                    {change}
                  </p>
                ))}
              </li>
            ))}
          </ol>
        )}
      </Loaded>
      <Pager list={list} />
    </Card>
  );
}

function changesOf(policy: Policy, before: Policy | undefined, nameOf: NameOf): string[] {
  const keys = Object.keys({ ...before, ...policy }) as (keyof Policy)[];
  const changes = keys.flatMap((key) => {
    const setting = SETTINGS.find((candidate) => candidate.key === key);
    const [was, is] = [before?.[key], policy[key]].map((value) =>
      describeSetting(setting?.kind, value, (id) => nameOf(setting?.kind, id)),
    );
    return was === is ? [] : [`${setting?.label ?? key}: ${before ? `${was} → ` : ''}${is}`];
  });
  return changes.length > 0 ? changes : ['No change.'];
}
