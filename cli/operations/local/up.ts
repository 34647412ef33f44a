import { rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { migrate, ownerToken } from '../../../api/installation';
import { ApiClient } from '../../../client/api-client';
import {
  readRazorpaySettings,
  readSettings,
  SetupError,
  timingSettings,
} from '../../../domain/basics/settings';
import type { SingleUseLink } from '../../../domain/people/sign-in';
import { type Local, localFile, withDataDir, writePrivateJson } from '../../basics/data-folder';
import { table } from '../../basics/output';
import { makeHistory } from './demo/history';
import { loadDemo } from './demo/load';
import { nextSteps } from './next-steps';
import { startParts, wireParts } from './parts';
import { freePort } from './ports';
import { type Launch, startServers } from './servers';
import { StackState } from './stack-state';
import { Supervisor } from './supervisor';

const USUAL_API_PORT = 4000;
const HISTORY_WITHIN_MS = 60_000;

export interface UpOptions {
  dataDir: string;
  /** 0 takes any free port. */
  port?: number;
  demo: boolean;
  history?: boolean;
}

export async function up(options: UpOptions): Promise<void> {
  await withStack(options, async (local) => {
    const client = new ApiClient(local.url, { token: local.ownerToken });
    const link = await client.post<SingleUseLink>('/v1/sign-in-links');
    const steps = nextSteps(local, (await client.all('/v1/agents')).length > 0);
    console.log(withDataDir(welcome(local, options.dataDir, link.url, steps).join('\n'), options.dataDir));
    return new Promise<never>(() => undefined);
  });
  process.exit(0);
}

/** Starts a stack and runs `use` on it. When that ends or fails, or on Ctrl-C, every child is stopped. */
export async function withStack(options: UpOptions, use: (local: Local) => Promise<void>): Promise<void> {
  // Mistakes in the environment are reported before anything starts.
  readRazorpaySettings(process.env);
  readSettings(timingSettings, process.env);

  const supervisor = await Supervisor.claim(options.dataDir);
  const forgetLocal = (): void => rmSync(localFile(options.dataDir), { force: true });
  forgetLocal();
  const interrupted = new Promise((resolve) =>
    ['SIGINT', 'SIGTERM', 'SIGHUP'].forEach((signal) => process.on(signal, resolve)),
  );
  try {
    await Promise.race([startStack(options, supervisor).then(use), interrupted]);
  } finally {
    forgetLocal();
    await supervisor.stop();
  }
}

async function startStack(
  { dataDir, port: chosenPort, demo, history }: UpOptions,
  supervisor: Supervisor,
): Promise<Local> {
  const state = new StackState(dataDir);
  const apiPort =
    chosenPort === undefined ? await state.port('api', USUAL_API_PORT) : await freePort(chosenPort);
  if (chosenPort && apiPort !== chosenPort)
    throw new SetupError(`Port ${chosenPort} is in use. Choose another with --port.`);
  // Only the stack on the usual port reaches for the other usual ports, so two that start together do not collide.
  const port: Launch['port'] = (name, usual) =>
    state.port(name, apiPort === USUAL_API_PORT ? usual : undefined);
  const launch = { dataDir, environment: process.env, state, supervisor, port };

  const servers = await startServers(launch);
  const wiring = await wireParts(launch, servers, apiPort);
  await migrate(wiring.environment);
  const token = await ownerToken(wiring.environment, state.values.ownerToken);
  state.remember({ ownerToken: token, usedRazorpay: state.values.usedRazorpay || !wiring.simulatorUrl });
  await startParts(launch, wiring);
  if (demo && !state.values.demo) {
    const client = new ApiClient(wiring.url, { token });
    state.remember({ demo: await loadDemo(client, wiring.simulatorUrl) });
    if (history && wiring.simulatorUrl) await addHistory(client);
  }

  const local: Local = {
    version: 1,
    url: wiring.url,
    temporalAddress: servers.TEMPORAL_ADDRESS,
    temporalUiUrl: servers.TEMPORAL_UI_URL ?? null,
    taskQueue: servers.COUNTERSIGN_TASK_QUEUE,
    databaseUrl: servers.DATABASE_URL,
    merchantDatabaseUrl: servers.MERCHANT_DATABASE_URL,
    merchantUrl: wiring.merchantUrl,
    simulatorUrl: wiring.simulatorUrl,
    ownerToken: token,
    agentToken: state.values.demo?.agentToken ?? null,
  };
  writePrivateJson(localFile(dataDir), local);
  return local;
}

/** A setting such as a passkey threshold can stop the history, which is no reason not to start. */
async function addHistory(client: ApiClient): Promise<void> {
  console.error("Making the demo company's purchases: a month's worth, all dated today…");
  const tooLong = sleep(HISTORY_WITHIN_MS, undefined, { ref: false }).then(() => {
    throw new SetupError('It took too long.');
  });
  await Promise.race([makeHistory(client), tooLong]).catch((error: Error) =>
    console.error(`The demo's history is not complete. ${error.message}`),
  );
}

function welcome(local: Local, dataDir: string, signInUrl: string, steps: string[]): string[] {
  return [
    'Countersign is ready. Open the dashboard:',
    '',
    `  ${signInUrl}`,
    '  (works once, for 15 minutes; "npx countersign login-link" prints another)',
    '',
    ...table([
      ['  API', `${local.url} (described at /openapi.json)`],
      ['  Temporal Web UI', purchasesInTemporal(local)],
      ['  Storefronts', local.merchantUrl],
      [
        '  Merchant console',
        `npx countersign merchants login-link ${local.agentToken ? 'paperkite' : 'MERCHANT'}`,
      ],
      [
        '  Payments',
        local.simulatorUrl
          ? `simulated at ${local.simulatorUrl}; no money moves`
          : `Razorpay, in ${readRazorpaySettings(process.env).live ? 'live' : 'test'} mode`,
      ],
      ['  Data and logs', dataDir],
    ]),
    '',
    ...steps,
    'Ctrl-C stops everything.',
  ];
}

/** Unfiltered, the list is mostly sweeps. */
function purchasesInTemporal({ temporalUiUrl, temporalAddress }: Local): string {
  const namespace = process.env.TEMPORAL_NAMESPACE || 'default';
  return temporalUiUrl
    ? `${temporalUiUrl}/namespaces/${namespace}/workflows?query=WorkflowType%3D%22purchase%22`
    : `that of the server at ${temporalAddress}`;
}
