import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { sumOf } from '../../../domain/basics/money';
import { WAITING_KINDS } from '../../../domain/notices/waiting';
import { Card, Empty, Loaded, Money } from '../../basics/components';
import { useInbox } from '../../notices/inbox/count';
import { KIND_TITLES } from '../../notices/inbox/kinds';

export function Waiting(): ReactNode {
  const { query, items } = useInbox();
  const groups = WAITING_KINDS.map((kind) => ({
    kind,
    some: items.filter((item) => item.kind === kind),
  })).filter(({ kind, some }) => kind !== 'coming' && some.length > 0);
  return (
    <Card title="Waiting for you">
      <Loaded query={query}>
        {() =>
          groups.length === 0 ? (
            <Empty title="Nothing waits for you." />
          ) : (
            <ul className="index plain-list">
              {groups.map(({ kind, some }) => {
                const paise = sumOf(some.map(({ amountPaise }) => amountPaise ?? 0));
                return (
                  <li key={kind}>
                    <Link to="/inbox">
                      {KIND_TITLES[kind]} ({some.length})
                    </Link>
                    {paise > 0 && <Money paise={paise} />}
                  </li>
                );
              })}
            </ul>
          )
        }
      </Loaded>
    </Card>
  );
}
