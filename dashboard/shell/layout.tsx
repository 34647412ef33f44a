import { type ReactNode, useEffect, useRef, useState } from 'react';
import { Link, useLocation } from 'react-router';
import { roleNames } from '../../domain/people/access';
import { api } from '../basics/api/client';
import { SESSION_PATH, useAction } from '../basics/api/hooks';
import { useSession } from '../basics/api/session';
import { Badge, Button, ErrorNotice, goToTop, sentenceCase } from '../basics/components';
import { InboxCount } from '../notices/inbox/count';
import { RestoreBanner } from '../operations/restore-banner';
import { DirectoryTrouble } from './directory-trouble';
import { FreezeBanner } from './freeze-banner';
import logo from './logo.svg';
import { Menu, Tabs } from './menu';

export function Brand(): ReactNode {
  return (
    <span className="brand">
      <img src={logo} alt="" width={26} height={26} />
      Countersign
    </span>
  );
}

export function Layout({ children }: { children: ReactNode }): ReactNode {
  const [isMenuOpen, setMenuOpen] = useState(false);
  const { pathname } = useLocation();
  const shownPath = useRef(pathname);
  useEffect(() => {
    // On the first page, the keyboard starts at the skip link. Among tabs, it stays where it is.
    if (shownPath.current !== pathname && !document.activeElement?.closest('main')) goToTop();
    else scrollTo(0, 0);
    shownPath.current = pathname;
  }, [pathname]);
  return (
    <div className="shell">
      <a className="skip-link" href="#content">
        Skip to content
      </a>
      <header className="sidebar" data-open={isMenuOpen}>
        <div className="sidebar-top">
          <Link to="/">
            <Brand />
          </Link>
          <PaymentMode />
          <Button
            small
            aria-expanded={isMenuOpen}
            aria-controls="menu"
            onClick={() => setMenuOpen(!isMenuOpen)}
          >
            Menu {!isMenuOpen && <InboxCount />}
          </Button>
        </div>
        <div id="menu">
          <Menu onChoose={() => setMenuOpen(false)} />
          <Account />
        </div>
      </header>
      <main id="content" tabIndex={-1}>
        <FreezeBanner />
        <RestoreBanner />
        <DirectoryTrouble />
        <Tabs />
        {children}
      </main>
    </div>
  );
}

function PaymentMode(): ReactNode {
  const { simulated, live } = useSession();
  if (live) return <Badge tone="success">Live: real money</Badge>;
  return <Badge tone="warning">{simulated ? 'Simulated payments' : 'Razorpay test mode'}</Badge>;
}

function Account(): ReactNode {
  const { person } = useSession();
  // Loading the app afresh leaves nothing of this person's data in memory.
  const signOut = useAction(async () => {
    await api.delete(SESSION_PATH);
    location.assign('/');
    await new Promise(() => undefined);
  });
  return (
    <div className="account stack tight">
      <PaymentMode />
      <div className="row spread">
        <div>
          <strong>{person.name}</strong>
          <p className="muted small">{sentenceCase(roleNames(person))}</p>
        </div>
        <Button small variant="quiet" onClick={() => signOut.mutate()}>
          Sign out
        </Button>
      </div>
      <ErrorNotice error={signOut.error} />
    </div>
  );
}
