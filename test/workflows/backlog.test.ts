// The order in which a real Temporal server hands out a backlog. No worker runs.
import { Client, Connection } from '@temporalio/client';
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Workflows } from '../../gateways/temporal/workflows';
import { ensureSchedule } from '../../worker/schedules';
import { eventually } from '../support/eventually';

const NEVER_MS = 300 * 86_400_000;
const BACKLOG = 20;
const WORKFLOW_TASKS = 1;

const client = new Client({ connection: Connection.lazy({ address: process.env.TEST_TEMPORAL_ADDRESS }) });
afterAll(() => client.connection.close());

async function sweepOnSchedule(workflows) {
  await ensureSchedule(workflows, 'sweep', NEVER_MS);
  await client.schedule.getHandle(`${workflows.taskQueue}-sweep`).trigger();
}

async function sweepOnScheduleOfVersion1(workflows) {
  const { taskQueue } = workflows;
  const action = { type: 'startWorkflow', workflowType: 'sweep', taskQueue };
  await client.schedule.create({ scheduleId: `${taskQueue}-sweep`, spec: {}, action });
  await sweepOnSchedule(workflows);
}

test.concurrent.each([
  ['on its schedule', sweepOnSchedule],
  ['on a schedule that version 1 made', sweepOnScheduleOfVersion1],
  ['ahead of its schedule', (workflows) => workflows.startSweep()],
])('a sweep %s goes ahead of a backlog', async (_, startSweep) => {
  const workflows = new Workflows(client, randomUUID());
  const queue = { namespace: 'default', taskQueue: { name: workflows.taskQueue } };
  for (let n = 0; n < BACKLOG; n++) await workflows.startRefund(`ref_${randomUUID()}`);
  await startSweep(workflows);
  await eventually(async () => {
    const request = { ...queue, taskQueueType: WORKFLOW_TASKS, reportStats: true };
    const { stats } = await client.workflowService.describeTaskQueue(request);
    expect(Number(stats.approximateBacklogCount)).toBe(BACKLOG + 1);
  });

  // The server counts a task a moment before it can hand it out, so the sweep need not be the very first.
  const served = [];
  while (served.length < BACKLOG && !served.includes('sweep')) {
    const task = await workflows.ask(() => client.workflowService.pollWorkflowTaskQueue(queue));
    served.push(task.workflowType.name);
    await sleep(100);
  }
  expect(served).toContain('sweep');
});
