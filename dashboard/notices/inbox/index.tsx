import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { type Waiting, WAITING_KINDS, type WaitingKind } from '../../../domain/notices/waiting';
import { WaitingPurchases } from '../../authority/approvals/purchases';
import { WaitingRequests } from '../../authority/approvals/requests';
import { useFilter } from '../../basics/api/hooks';
import { useMay } from '../../basics/api/session';
import { Button, Card, Empty, Loaded, Money, Page } from '../../basics/components';
import { useInbox } from './count';
import { KIND_TITLES } from './kinds';

/** The others are answered here, on cards of their own. */
const LISTED = WAITING_KINDS.filter((kind) => kind !== 'approval' && kind !== 'request');

export default function InboxPage(): ReactNode {
  const { query, items, count } = useInbox(5_000);
  const [whose, setWhose] = useFilter('whose');
  const [mayReadAll, mayDecide] = [useMay('readAll'), useMay('answerApproval')];
  const ofOthers = mayReadAll && whose === 'all';
  return (
    <div className="narrow">
      <Page title="Inbox">
        {/* These come first, so that nothing which arrives can move a card under a finger. */}
        {(mayDecide || ofOthers) && (
          <>
            <WaitingPurchases ofOthers={ofOthers} />
            <WaitingRequests ofOthers={ofOthers} />
          </>
        )}
        <Loaded query={query}>
          {() => (
            <>
              {count === 0 && (
                <Card>
                  <Empty title="Nothing waits for you.">Whatever needs your answer will appear here.</Empty>
                </Card>
              )}
              {LISTED.map((kind) => (
                <Group key={kind} kind={kind} items={items.filter((item) => item.kind === kind)} />
              ))}
            </>
          )}
        </Loaded>
        {mayReadAll && (
          <div className="row">
            <Button onClick={() => setWhose(ofOthers ? '' : 'all')}>
              {ofOthers ? 'Show only what waits for me' : "Show others' approvals too"}
            </Button>
          </div>
        )}
      </Page>
    </div>
  );
}

function Group({ kind, items }: { kind: WaitingKind; items: Waiting[] }): ReactNode {
  if (items.length === 0) return null;
  return (
    <Card title={KIND_TITLES[kind]} actions={kind === 'payable' && <Link to="/to-pay">Pay several</Link>}>
      <ul className="index plain-list">
        {items.map(({ id, title, detail, amountPaise, path }, place) => (
          <li key={`${id} ${place}`}>
            <Link to={path}>{title}</Link>
            {amountPaise !== null && <Money paise={amountPaise} />}
            {detail && <p className="muted small">{detail}</p>}
          </li>
        ))}
      </ul>
    </Card>
  );
}
