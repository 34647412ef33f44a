import { connect } from 'node:net';
import { join } from 'node:path';
import { LOOPBACK } from './ports';
import type { Supervisor } from './supervisor';

/** Round trips to the server are most of a purchase's time, and these cut them by more than half. */
const TUNING = [
  'system.enableActivityEagerExecution=true',
  'history.transferProcessorMaxPollRPS=1000',
  'matching.numTaskqueueReadPartitions=1',
  'matching.numTaskqueueWritePartitions=1',
  // Otherwise no timer, and so no retry, is shorter than a second.
  'history.timerProcessorMaxTimeShift="50ms"',
];

/** Agents take turns at a backlog, instead of being served in order of arrival. */
const FAIRNESS = [
  'matching.useNewMatcher=true',
  'matching.enableFairness=true',
  'matching.enableMigration=true',
];

export interface LocalTemporal {
  executable: string;
  dataDir: string;
  port: number;
  uiPort: number;
  /** One to create beside `default`. */
  namespace?: string;
}

export function startTemporal(
  supervisor: Supervisor,
  { executable, dataDir, port, uiPort, namespace }: LocalTemporal,
): Promise<void> {
  return supervisor.start({
    name: 'temporal',
    command: executable,
    args: [
      ...['server', 'start-dev', '--ip', LOOPBACK, '--port', String(port), '--ui-port', String(uiPort)],
      ...[
        '--db-filename',
        join(dataDir, 'temporal.db'),
        '--sqlite-pragma',
        'journal_mode=WAL',
        '--log-level',
        'error',
      ],
      ...(namespace ? ['--namespace', namespace] : []),
      ...[...TUNING, ...FAIRNESS].flatMap((value) => ['--dynamic-config-value', value]),
    ],
    isReady: async () => (await isListening(port)) && isListening(uiPort),
  });
}

function isListening(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = connect(port, LOOPBACK, () => resolve(!!socket.end())).once('error', () => resolve(false));
  });
}
