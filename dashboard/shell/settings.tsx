import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useSession } from '../basics/api/session';
import { Card, Page } from '../basics/components';
import { entryOf, type PageEntry, pagesFor, SETTINGS_GROUPS } from './pages';

const OTHERS = 'Look up';

const groupOf = ({ section }: PageEntry): string =>
  SETTINGS_GROUPS.find((group) => group === section) ?? OTHERS;

export function Settings(): ReactNode {
  const session = useSession();
  const pages = pagesFor(session).filter((page) => entryOf(session, page) === 'Settings');
  const groups = [...SETTINGS_GROUPS, OTHERS].filter((group) =>
    pages.some((page) => groupOf(page) === group),
  );
  return (
    <Page title="Settings">
      <div className="columns">
        {groups.map((group) => (
          <Card key={group} title={group}>
            <ul className="index plain-list">
              {pages
                .filter((page) => groupOf(page) === group)
                .map(({ path, title, about }) => (
                  <li key={path}>
                    <Link to={path}>{title}</Link>
                    <p className="muted small">{about}</p>
                  </li>
                ))}
            </ul>
          </Card>
        ))}
      </div>
    </Page>
  );
}
