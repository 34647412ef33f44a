import type { Command } from 'commander';
import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ApiClient, path } from '../../client/api-client';
import type { AuditEvent } from '../../domain/audit/event';
import type { Page } from '../../domain/basics/fields';
import type { Caller } from '../../domain/people/access';
import type { Purchase } from '../../domain/purchases/purchase';
import { readSummaries } from '../audit/summaries';
import { findAgent } from '../basics/arguments';
import { dataDirOf, readLocal } from '../basics/data-folder';
import { plain } from '../basics/output';
import { answering } from '../basics/terminal';
import { statusText, trailText } from '../purchases/purchase-text';
import { walkThrough } from '../purchases/walkthrough';
import { OFFICE_AGENT } from './local/demo/load';

const STORIES = [
  {
    title: 'Allowed: the envelope covers it, so nobody is asked to approve',
    request: '4 notebooks, 2 markers',
  },
  { title: 'Gated: it is over ₹1,000, so a person must approve', request: '4 reams of A4 copier paper' },
  { title: 'Denied: the policy forbids gift cards, and nobody can approve that', request: 'a gift card' },
];

const say = (...lines: string[]): void => console.log(lines.map(plain).join('\n'));

export function demoCommand(program: Command): void {
  program
    .command('demo')
    .description('run an allowed, a gated and a denied purchase')
    .action(async (_options: object, command: Command) => {
      const local = readLocal(dataDirOf(command));
      const isRunning =
        local?.agentToken &&
        (await fetch(`${local.url}/healthz`).then(
          ({ ok }) => ok,
          () => false,
        ));
      if (isRunning) return tellStories(new ApiClient(local.url, { token: local.ownerToken }));

      say('No demo stack is running, so this uses a temporary one.');
      const { withStack } = await import('./local/up.js');
      const dataDir = mkdtempSync(join(tmpdir(), 'countersign-demo-'));
      await withStack({ dataDir, demo: true, port: 0 }, ({ url, ownerToken }) =>
        tellStories(new ApiClient(url, { token: ownerToken })),
      ).finally(() => rmSync(dataDir, { recursive: true, force: true }));
    });
}

async function tellStories(client: ApiClient): Promise<void> {
  const [caller, agent] = await Promise.all([client.get<Caller>('/v1/me'), findAgent(client, OFFICE_AGENT)]);
  for (const { title, request } of STORIES) {
    const { id } = await client.post<Purchase>('/v1/purchases', { request, agentId: agent.id }, randomUUID());
    const purchase = await walkThrough(client, caller, answering(true), id);
    const { items } = await client.get<Page<AuditEvent>>(path`/v1/purchases/${id}/timeline`);
    say('', title, ...trailText(items, await readSummaries(client)), ...statusText(purchase));
  }
}
