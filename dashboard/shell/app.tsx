import { lazy, type ReactNode, Suspense } from 'react';
import { Link, Navigate, Route, Routes, useLocation } from 'react-router';
import { may, roleNames } from '../../domain/people/access';
import type { Session } from '../../domain/people/sign-in';
import { SESSION_PATH, useGet } from '../basics/api/hooks';
import { SessionContext, type SignedIn } from '../basics/api/session';
import { Card, Empty, Loaded, Loading, Page } from '../basics/components';
import { AskConsent } from './consent';
import { CrashBoundary } from './crash-boundary';
import { Layout } from './layout';
import { isOpenTo, MOVED, type PageEntry, PAGES, pagesFor } from './pages';
import { Settings } from './settings';
import { AcceptInvitation, SignIn } from './sign-in';

const ROUTES = PAGES.map((page) => ({ page, Component: lazy(page.load) }));

export function App(): ReactNode {
  const session = useGet<Session>(SESSION_PATH);
  const { pathname } = useLocation();
  if (pathname === '/invitation') return <AcceptInvitation />;
  return (
    <Loaded query={session} quiet>
      {({ person, simulated, live }) => {
        if (!person) return <SignIn />;
        return pathname === '/connect' ? (
          <AskConsent person={person} />
        ) : (
          <Pages session={{ person, simulated, live }} />
        );
      }}
    </Loaded>
  );
}

function Pages({ session }: { session: SignedIn }): ReactNode {
  const refusal = (page: PageEntry): ReactNode => {
    if (page.path === '/') return <Navigate to={pagesFor(session)[0]?.path ?? '/inbox'} replace />;
    const why = may(session.person, page.permission)
      ? 'This page works only with the payment simulator.'
      : `This page is not open to the ${roleNames(session.person)} role.`;
    return <DeadEnd title={page.title} why={why} />;
  };
  return (
    <SessionContext value={session}>
      <Layout>
        <CrashBoundary key={useLocation().pathname}>
          <Suspense fallback={<Loading />}>
            <Routes>
              {ROUTES.map(({ page, Component }) => (
                <Route
                  key={page.path}
                  path={page.path}
                  element={isOpenTo(session, page) ? <Component /> : refusal(page)}
                />
              ))}
              <Route path="/settings" element={<Settings />} />
              {Object.entries(MOVED).map(([from, to]) => (
                <Route key={from} path={from} element={<Moved to={to} />} />
              ))}
              <Route path="*" element={<DeadEnd title="Not found" why="There is no such page." />} />
            </Routes>
          </Suspense>
        </CrashBoundary>
      </Layout>
    </SessionContext>
  );
}

function Moved({ to }: { to: string }): ReactNode {
  const { search, hash } = useLocation();
  return <Navigate to={{ pathname: to, search, hash }} replace />;
}

function DeadEnd({ title, why }: { title: string; why: string }): ReactNode {
  return (
    <Page title={title}>
      <Card>
        <Empty title={why}>
          <Link to="/">Go to the start page</Link>
        </Empty>
      </Card>
    </Page>
  );
}
