import type { ReactNode } from 'react';
import type { TelegramCode, TelegramLink, TelegramStatus } from '../../domain/notices/telegram';
import { api } from '../basics/api/client';
import { useAction, useGet } from '../basics/api/hooks';
import { useMay, useSession } from '../basics/api/session';
import {
  Button,
  Card,
  type Column,
  ConfirmButton,
  Copyable,
  Empty,
  ErrorNotice,
  Loaded,
  Notice,
  Page,
  Table,
  Time,
} from '../basics/components';

export default function Telegram(): ReactNode {
  const query = useGet<TelegramStatus>('/v1/telegram', { refreshMs: 3_000 });
  const { person } = useSession();
  const mayManage = useMay('manage');
  const columns: Column<TelegramLink>[] = [
    { header: 'Person', cell: ({ personName }) => <strong>{personName}</strong> },
    { header: 'Telegram account', cell: ({ username }) => (username ? `@${username}` : 'No username') },
    { header: 'Linked', cell: ({ linkedAt }) => <Time at={linkedAt} /> },
    {
      cell: ({ personId, personName }) =>
        (mayManage || personId === person.id) && (
          <ConfirmButton
            small
            variant="danger"
            label="Unlink"
            run={() => api.delete(`/v1/telegram/links/${personId}`)}
          >
            {personName} will get no more cards, and the buttons already sent will stop working.
          </ConfirmButton>
        ),
    },
  ];
  return (
    <Page
      title="Telegram"
      description="Confirm, approve, pay and shop from a chat, as far as your role allows."
    >
      <Loaded query={query}>
        {({ mode, links }) => (
          <>
            {mode === 'off' ? (
              <Notice>
                The bot is off. Create one with @BotFather, and start Countersign with its token in{' '}
                <code>TELEGRAM_BOT_TOKEN</code>.
              </Notice>
            ) : (
              !links.some(({ personId }) => personId === person.id) && <LinkAccount />
            )}
            <Card title="Linked accounts">
              <Table
                label="Linked accounts"
                columns={columns}
                rows={links}
                rowKey={({ personId }) => personId}
                empty={<Empty title="No account is linked." />}
              />
            </Card>
          </>
        )}
      </Loaded>
    </Page>
  );
}

function LinkAccount(): ReactNode {
  const issue = useAction(() => api.post<TelegramCode>('/v1/telegram/codes'));
  return (
    <Card
      title="Link your account"
      description="A code works once, within 10 minutes. Whoever uses it acts as you."
      actions={
        <Button variant={issue.data ? undefined : 'primary'} onClick={() => issue.mutate()}>
          {issue.data ? 'Get a new code' : 'Get a code'}
        </Button>
      }
    >
      <ErrorNotice error={issue.error} />
      {issue.data && (
        <>
          <p>
            {issue.data.url && (
              <>
                <a href={issue.data.url} target="_blank" rel="noreferrer">
                  Open the bot in Telegram
                </a>{' '}
                and press Start.{' '}
              </>
            )}
            You can also send the bot this message:
          </p>
          <Copyable key={issue.data.code} label="Message for the bot" value={`/start ${issue.data.code}`} />
        </>
      )}
    </Card>
  );
}
