// The least that any workflow can cost on this server: one that does nothing.
import { Client, Connection } from '@temporalio/client';
import { DefaultLogger, NativeConnection, Runtime, Worker } from '@temporalio/worker';
import { randomUUID } from 'node:crypto';

export async function openFloor(address) {
  Runtime.install({ logger: new DefaultLogger('ERROR') });
  const taskQueue = 'bench-floor';
  const worker = await Worker.create({
    connection: await NativeConnection.connect({ address }),
    taskQueue,
    workflowsPath: require.resolve('./floor-workflow'),
  });
  void worker.run();
  const client = new Client({ connection: await Connection.connect({ address }) });
  return {
    client,
    runEmpty: () => client.workflow.execute('empty', { taskQueue, workflowId: randomUUID() }),
  };
}
