import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import type { InboxRequest } from '../../../domain/authority/inbox';
import { checkingText } from '../../../domain/merchants/payment-details';
import type { Caller } from '../../../domain/people/access';
import { useAction, usePaged } from '../../basics/api/hooks';
import { postSigned } from '../../basics/api/passkey';
import { useSession } from '../../basics/api/session';
import {
  Badge,
  Card,
  DialogButton,
  Facts,
  Form,
  Loaded,
  Money,
  Pager,
  sentenceCase,
  TextArea,
  Time,
  TimeLeft,
} from '../../basics/components';

const REFRESH_MS = 3_000;

const isFor = ({ roles }: Caller, { decidableBy }: InboxRequest): boolean =>
  roles.some((role) => decidableBy.includes(role));

/** What agents and Countersign have asked a person to do, besides approving a purchase. */
export function WaitingRequests({ ofOthers }: { ofOthers: boolean }): ReactNode {
  const list = usePaged<InboxRequest>('/v1/requests', { status: 'pending' }, { refreshMs: REFRESH_MS });
  const { person } = useSession();
  const isShown = (request: InboxRequest): boolean => ofOthers || isFor(person, request);
  return (
    <>
      <Loaded query={list.query}>
        {({ items }) =>
          items.filter(isShown).map((request) => <RequestCard key={request.id} request={request} />)
        }
      </Loaded>
      <Pager list={list} />
    </>
  );
}

function RequestCard({ request }: { request: InboxRequest }): ReactNode {
  const { kind, requestedBy, decidableBy, expiresAt } = request;
  const mayDecide = isFor(useSession().person, request);
  return (
    <Card
      title={`${sentenceCase(kind)} request`}
      description={`From ${requestedBy.name}`}
      actions={
        <Badge>
          <TimeLeft until={expiresAt} />
        </Badge>
      }
    >
      <Terms request={request} />
      {mayDecide ? (
        // Each asks again in a dialog, because the list can move under a finger as it refreshes.
        <div className="row">
          <DialogButton label="Reject" title="Reject this request?" variant="danger">
            {(close) => <Decision request={request} approve={false} onDone={close} />}
          </DialogButton>
          <DialogButton label="Approve" title="Approve this request?" variant="primary">
            {(close) => <Decision request={request} approve onDone={close} />}
          </DialogButton>
        </div>
      ) : (
        <p className="muted small">Only the {decidableBy.join(' or ')} role can decide this.</p>
      )}
    </Card>
  );
}

function Terms({ request: { summary, reason, terms } }: { request: InboxRequest }): ReactNode {
  const facts = Object.entries(terms)
    .filter(([name]) => !['accountId', 'replacesId', 'label'].includes(name) || !('replacesId' in terms))
    .map(([name, value]) => [labelOf(name), termOf(name, value)] as const);
  return (
    <>
      <strong>{summary}</strong>
      <Facts facts={{ ...Object.fromEntries(facts), 'Reason given': reason && `“${reason}”` }} />
    </>
  );
}

/** "maxPerPurchasePaise" becomes "Max per purchase". */
function labelOf(name: string): string {
  return sentenceCase(
    name.replace(/(Paise|Id|At)$/, '').replace(/[A-Z]|\d+/g, (start) => ` ${start.toLowerCase()}`),
  );
}

function termOf(name: string, value: unknown): ReactNode {
  if (typeof value === 'number') return name.endsWith('Paise') ? <Money paise={value} /> : value;
  if (typeof value !== 'string') return value === null ? null : JSON.stringify(value);
  if (name === 'purchaseId') return <Link to={`/purchases/${encodeURIComponent(value)}`}>Open it</Link>;
  if (name.endsWith('At')) return <Time at={value} format="full" />;
  return name.endsWith('Id') ? <code>{value}</code> : value;
}

function Decision({
  request,
  approve,
  onDone,
}: {
  request: InboxRequest;
  approve: boolean;
  onDone: () => void;
}): ReactNode {
  const [comment, setComment] = useState('');
  const decide = useAction(
    () =>
      postSigned(
        `/v1/requests/${request.id}/decision`,
        { approve, comment },
        (said) =>
          said.type === 'account' &&
          said.merchantId === request.terms.merchantId &&
          checkingText(said.details) === request.reason,
      ),
    onDone,
  );
  return (
    <Form
      action={decide}
      submitLabel={approve ? 'Approve' : 'Reject'}
      variant={approve ? 'primary' : 'danger'}
    >
      <Terms request={request} />
      <TextArea
        name="comment"
        label="Comment (optional)"
        maxLength={2_000}
        value={comment}
        onChange={setComment}
      />
    </Form>
  );
}
