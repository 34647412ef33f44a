import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import { PERSON_CHANNELS, type PersonChannel } from '../../domain/notices/channel';
import { TOPIC_WORDS, TOPICS } from '../../domain/notices/notice';
import type { Preferences } from '../../domain/notices/preferences';
import { api } from '../basics/api/client';
import { useAction, useAsOpened, useGet } from '../basics/api/hooks';
import {
  Button,
  Card,
  ChoicesField,
  type Column,
  ConfirmButton,
  DialogButton,
  ErrorNotice,
  Form,
  Loaded,
  Notice,
  Page,
  sentenceCase,
  Table,
  TextField,
} from '../basics/components';
import { Deliveries } from './deliveries';

const PATH = '/v1/notice-preferences';

const HOW_TO_SET_UP: Record<PersonChannel, ReactNode> = {
  email: 'You have no email address here. An owner adds it on the People page.',
  telegram: <Link to="/telegram">Link your Telegram account</Link>,
  slack: 'Not connected.',
};

export default function Channels(): ReactNode {
  const query = useGet<Preferences>(PATH);
  const test = useAction(() => api.post<{ queued: number }>('/v1/notices/test'));
  return (
    <Page title="Notices" description="What you are told, and where. A link in a notice only opens a page.">
      <Card title="Your channels" actions={<Button onClick={() => test.mutate()}>Send a test</Button>}>
        <ErrorNotice error={test.error} />
        {test.data?.queued === 0 && (
          <Notice>
            Nothing was sent: none of your channels takes warnings, or a test went within this minute.
          </Notice>
        )}
        <Loaded query={query}>{(preferences) => <ChannelTable preferences={preferences} />}</Loaded>
      </Card>
      <Deliveries channel={PERSON_CHANNELS.join()} />
    </Page>
  );
}

type Row = Preferences['channels'][number];

function ChannelTable({ preferences }: { preferences: Preferences }): ReactNode {
  const columns: Column<Row>[] = [
    { header: 'Channel', cell: ({ channel }) => <strong>{sentenceCase(channel)}</strong> },
    {
      header: 'Takes',
      cell: ({ channel, isSetUp, topics }) => (
        <>
          {isSetUp
            ? topics.map((topic) => TOPIC_WORDS[topic]).join(' · ') || 'Nothing'
            : HOW_TO_SET_UP[channel]}
          {channel === 'email' && !preferences.sendsMail && (
            <p className="muted small">
              No mail server is set, so mail stays in the <Link to="/mailbox">mailbox</Link>.
            </p>
          )}
        </>
      ),
    },
    {
      cell: (row) => (
        <div className="row">
          {row.isSetUp && (
            <DialogButton small label="Choose" title={`What comes by ${sentenceCase(row.channel)}`}>
              {(close) => <ChooseTopics {...{ row, preferences, close }} />}
            </DialogButton>
          )}
          {row.channel === 'slack' && <SlackButton isSetUp={row.isSetUp} />}
        </div>
      ),
    },
  ];
  return (
    <Table
      label="Your channels"
      columns={columns}
      rows={preferences.channels}
      rowKey={({ channel }) => channel}
    />
  );
}

function ChooseTopics({
  row,
  preferences,
  close,
}: {
  row: Row;
  preferences: Preferences;
  close: () => void;
}): ReactNode {
  const [topics, setTopics] = useState<string[]>(row.topics);
  const opened = useAsOpened(preferences);
  const save = useAction(() => api.patch(PATH, { [row.channel]: topics }, opened), close);
  const options = TOPICS.map((value) => ({ value, label: TOPIC_WORDS[value] }));
  return (
    <Form action={save} submitLabel="Save">
      <ChoicesField
        name={row.channel}
        label="Tell me of"
        options={options}
        value={topics}
        onChange={setTopics}
      />
    </Form>
  );
}

function SlackButton({ isSetUp }: { isSetUp: boolean }): ReactNode {
  return isSetUp ? (
    <ConfirmButton small variant="danger" label="Disconnect" run={() => api.patch(PATH, { slackUrl: null })}>
      Nothing more will be posted to your Slack.
    </ConfirmButton>
  ) : (
    <DialogButton small label="Connect" title="Connect Slack">
      {(close) => <ConnectSlack close={close} />}
    </DialogButton>
  );
}

function ConnectSlack({ close }: { close: () => void }): ReactNode {
  const [slackUrl, setSlackUrl] = useState('');
  const save = useAction(() => api.patch(PATH, { slackUrl }), close);
  return (
    <Form action={save} submitLabel="Connect">
      <TextField
        name="slackUrl"
        label="Incoming webhook URL"
        hint="Make one in a Slack app, under Incoming Webhooks. Everyone in its channel will see your notices."
        type="url"
        required
        value={slackUrl}
        onChange={setSlackUrl}
      />
    </Form>
  );
}
