import type { ReactNode } from 'react';
import { Link, NavLink, useLocation } from 'react-router';
import type { Page } from '../../domain/basics/fields';
import { useGet } from '../basics/api/hooks';
import { NAV_GROUPS, type PageEntry } from './pages';

const MOST_COUNTED = 9;

/** The path of the menu entry that leads to a page. A tab whose parent the role cannot open is its own entry. */
function entryOf({ path, tabOf }: PageEntry, pages: PageEntry[]): string {
  return pages.find((parent) => parent.path === tabOf)?.path ?? path;
}

function useCurrentEntry(pages: PageEntry[]): string | undefined {
  const root = `/${useLocation().pathname.split('/')[1]}`;
  const page = pages.find(({ path }) => path === root);
  return page && entryOf(page, pages);
}

export function Menu({ pages, onChoose }: { pages: PageEntry[]; onChoose: () => void }): ReactNode {
  const current = useCurrentEntry(pages);
  const entries = pages.filter((page) => entryOf(page, pages) === page.path);
  const groups = NAV_GROUPS.filter((group) => entries.some((page) => page.group === group));
  return (
    <nav aria-label="Pages">
      {groups.map((group) => (
        <div key={group} role="group" aria-label={group}>
          {group !== 'Home' && <p aria-hidden>{group}</p>}
          {entries
            .filter((page) => page.group === group)
            .map(({ path, title }) => (
              <Link key={path} to={path} aria-current={path === current || undefined} onClick={onChoose}>
                {title}
                {path === '/approvals' && <InboxCount />}
              </Link>
            ))}
        </div>
      ))}
    </nav>
  );
}

/** The pages that share the current menu entry. */
export function Tabs({ pages }: { pages: PageEntry[] }): ReactNode {
  const current = useCurrentEntry(pages);
  const { pathname } = useLocation();
  const tabs = pages.filter((page) => entryOf(page, pages) === current);
  if (tabs.length < 2 || !tabs.some(({ path }) => path === pathname)) return null;
  return (
    <nav className="tabs" aria-label="Related pages">
      {tabs.map(({ path, title }) => (
        <NavLink key={path} to={path}>
          {title}
        </NavLink>
      ))}
    </nav>
  );
}

function useCount(list: string): number {
  const query = useGet<Page<unknown>>(`${list}&limit=${MOST_COUNTED + 1}`, { refreshMs: 15_000 });
  return query.data?.items.length ?? 0;
}

function InboxCount(): ReactNode {
  const count = useCount('/v1/purchases?waitingFor=me') + useCount('/v1/requests?status=pending');
  if (count === 0) return null;
  return (
    <span className="badge tone-warning">
      {count > MOST_COUNTED ? `${MOST_COUNTED}+` : count}
      <span className="visually-hidden"> waiting</span>
    </span>
  );
}
