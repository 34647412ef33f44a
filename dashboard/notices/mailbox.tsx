import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Mail } from '../../domain/notices/notice';
import type { Preferences } from '../../domain/notices/preferences';
import { api } from '../basics/api/client';
import { useGet, usePaged } from '../basics/api/hooks';
import { Card, ConfirmButton, Empty, Loaded, Page, Pager, Time } from '../basics/components';

export default function Mailbox(): ReactNode {
  const list = usePaged<Mail>('/v1/mailbox', {}, { refreshMs: 3_000 });
  const sendsMail = useGet<Preferences>('/v1/notice-preferences').data?.sendsMail ?? false;
  return (
    <Page
      title="Mailbox"
      description={
        sendsMail
          ? 'Mail from before a mail server was set. None of it was sent.'
          : 'No mail server is set, so mail stays here and none is sent. To send it, set SMTP_URL and MAIL_FROM.'
      }
    >
      <Loaded query={list.query}>
        {({ items }) =>
          items.length > 0 ? (
            items.map((mail) => <Letter key={mail.id} mail={mail} canSend={sendsMail} />)
          ) : (
            <Card>
              <Empty title="No mail.">People and merchants get mail once they have an email address.</Empty>
            </Card>
          )
        }
      </Loaded>
      <Pager list={list} />
    </Page>
  );
}

function Letter({ mail, canSend }: { mail: Mail; canSend: boolean }): ReactNode {
  const { id, title, recipient, createdAt, lines, path, attachment } = mail;
  return (
    <Card
      title={title}
      description={
        <>
          To {recipient}, <Time at={createdAt} />
        </>
      }
      actions={
        <>
          {path && (
            <Link className="button small" to={path}>
              Open
            </Link>
          )}
          {canSend && (
            <ConfirmButton small label="Send" run={() => api.post(`/v1/notices/${id}/resend`)}>
              It goes to {recipient} now.
            </ConfirmButton>
          )}
        </>
      }
    >
      <div>
        {lines.map((line, index) => (
          <p key={index}>{line}</p>
        ))}
      </div>
      {attachment && <a href={`/v1/notices/${id}/attachment`}>{attachment}</a>}
    </Card>
  );
}
