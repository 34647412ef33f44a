import type { ReactNode } from 'react';
import { Link, matchPath, NavLink, useLocation, useMatch } from 'react-router';
import { useSession } from '../basics/api/session';
import { InboxCount } from '../notices/inbox/count';
import { entryOf, menuFor, type PageEntry, PAGES, pagesFor } from './pages';

function useCurrentPage(): PageEntry | undefined {
  const { pathname } = useLocation();
  return PAGES.find(({ path }) => matchPath(path, pathname));
}

export function Menu({ onChoose }: { onChoose: () => void }): ReactNode {
  const session = useSession();
  const page = useCurrentPage();
  const isOnSettings = useMatch('/settings') !== null;
  const current = isOnSettings ? 'Settings' : page && entryOf(session, page);
  const pages = pagesFor(session);
  return (
    <nav aria-label="Pages">
      {menuFor(session).map((entry) => (
        <Link
          key={entry}
          to={pages.find(({ section }) => section === entry)?.path ?? '/settings'}
          aria-current={entry === current || undefined}
          onClick={onChoose}
        >
          {entry}
          {entry === 'Inbox' && <InboxCount />}
        </Link>
      ))}
    </nav>
  );
}

/** The other pages of the current one's section. */
export function Tabs(): ReactNode {
  const session = useSession();
  const page = useCurrentPage();
  const tabs = pagesFor(session).filter(({ section }) => section === page?.section);
  if (!page || !tabs.includes(page)) return null;
  const isInSettings = entryOf(session, page) === 'Settings';
  if (tabs.length < 2 && !isInSettings) return null;
  return (
    <nav className="tabs" aria-label="Related pages">
      {isInSettings && <Link to="/settings">‹ All settings</Link>}
      {tabs.map(({ path, title }) => (
        <NavLink key={path} to={path}>
          {title}
        </NavLink>
      ))}
    </nav>
  );
}
