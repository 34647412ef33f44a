// What a real Temporal server says is running. No worker runs.
import { Client, Connection } from '@temporalio/client';
import { randomUUID } from 'node:crypto';
import pMap from 'p-map';
import { purchaseWorkflowId } from '../../domain/purchases/orchestration';
import { runningAmong } from '../../gateways/temporal/runs';
import { Workflows } from '../../gateways/temporal/workflows';
import { eventually } from '../support/eventually';

const client = new Client({ connection: Connection.lazy({ address: process.env.TEST_TEMPORAL_ADDRESS }) });
afterAll(() => client.connection.close());

test('a run that is gone or never began is found on any page, whatever else is running', async () => {
  const workflows = new Workflows(client, randomUUID());
  const purchaseIds = Array.from({ length: 203 }, () => `pur_${randomUUID()}`);
  await pMap(purchaseIds, (id) => workflows.startPurchase(id), { concurrency: 4 });
  const ids = purchaseIds.slice(1).map(purchaseWorkflowId);
  const missingOf = async (asked) => {
    const running = await runningAmong(workflows, asked);
    expect([...running].filter((id) => !asked.includes(id))).toEqual([]);
    return asked.filter((id) => !running.has(id));
  };
  await eventually(async () => expect(await missingOf(ids)).toEqual([]));
  expect(await missingOf(['never-began', ...ids])).toEqual(['never-began']);

  const gone = [ids[0], ids.at(-1)];
  for (const id of gone) await client.workflow.getHandle(id).terminate();
  await eventually(async () => expect(await missingOf(ids)).toEqual(gone));
});
