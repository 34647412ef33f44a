import type { ReactNode } from 'react';
import type { PreflightCheck, PreflightSettings } from '../../domain/preflight/api';
import { api } from '../basics/api/client';
import { useGet, usePaged } from '../basics/api/hooks';
import { useMay, useSession } from '../basics/api/session';
import {
  Card,
  type Column,
  ConfirmButton,
  DialogButton,
  Empty,
  Facts,
  Loaded,
  Notice,
  Page,
  PagedTable,
  sentenceCase,
  Time,
} from '../basics/components';
import { Evidence, Outcome } from './evidence';
import { Trials } from './trials';

const REFRESH_MS = 5_000;
const PREVIEW_LENGTH = 120;
const SETTINGS_PATH = '/v1/preflight/settings';

const COLUMNS: Column<PreflightCheck>[] = [
  { header: 'Verdict', cell: ({ verdict }) => <Outcome of={verdict} /> },
  {
    header: 'Message',
    cell: ({ message, evidence }) => (
      <>
        <p>{message && message.length > PREVIEW_LENGTH ? `${message.slice(0, PREVIEW_LENGTH)}…` : message}</p>
        <p className="muted small">{sentenceCase(evidence.action)}</p>
      </>
    ),
  },
  { header: 'From', cell: ({ origin }) => sentenceCase(origin) },
  { header: 'When', cell: ({ createdAt }) => <Time at={createdAt} /> },
  {
    cell: (check) => (
      <DialogButton small label="Evidence">
        {() => <Evidence check={check} />}
      </DialogButton>
    ),
  },
];

export default function Preflight(): ReactNode {
  const list = usePaged<PreflightCheck>('/v1/preflight/checks', {}, { refreshMs: REFRESH_MS });
  const { simulated } = useSession();
  const mayTry = useMay('approve');
  return (
    <Page
      title="Preflight"
      description="Before a message reaches a customer, what it assumes is checked against what Razorpay says now."
    >
      {mayTry &&
        (simulated ? (
          <Trials />
        ) : (
          <Notice>The examples and trials need the simulator, and this stack uses Razorpay.</Notice>
        ))}
      <Card title="Recent verdicts">
        <PagedTable
          label="Recent verdicts"
          list={list}
          columns={COLUMNS}
          rowKey={({ id }) => id}
          empty={
            <Empty title="No verdicts yet.">
              Every reminder, trial and outside check will be listed here.
            </Empty>
          }
        />
      </Card>
      <Analyzer />
    </Page>
  );
}

function Analyzer(): ReactNode {
  const query = useGet<PreflightSettings>(SETTINGS_PATH);
  const mayManage = useMay('manage');
  return (
    <Card title="Analyzer">
      <Loaded query={query}>
        {({ inUse, modelEnabled, modelCallsToday, modelCallsPerDay, modelCallsPerCallerPerDay }) => (
          <>
            <Facts
              facts={{
                'In use':
                  inUse.model ??
                  `Rules, because ${modelEnabled ? 'there is no Gemini key' : 'the model is switched off'}`,
                'Model calls today':
                  inUse.model &&
                  `${modelCallsToday} of ${modelCallsPerDay}, and at most ${modelCallsPerCallerPerDay} for each caller`,
              }}
            />
            {mayManage && (inUse.model || !modelEnabled) && (
              <div className="row">
                <ConfirmButton
                  label={`Switch the model ${modelEnabled ? 'off' : 'on'}`}
                  run={() => api.patch(SETTINGS_PATH, { modelEnabled: !modelEnabled })}
                >
                  {modelEnabled
                    ? 'Messages will be analyzed by the rules.'
                    : 'Messages will be sent to Gemini, if there is a key.'}
                </ConfirmButton>
              </div>
            )}
          </>
        )}
      </Loaded>
    </Card>
  );
}
