// The least that any workflow can cost on this server: one that does nothing.
import { Client, Connection } from '@temporalio/client';
import { DefaultLogger, NativeConnection, Runtime, Worker } from '@temporalio/worker';
import { randomUUID } from 'node:crypto';

export async function openFloor(address) {
  Runtime.install({ logger: new DefaultLogger('ERROR') });
  const taskQueue = 'bench-floor';
  const connection = await NativeConnection.connect({ address });
  const worker = await Worker.create({
    connection,
    taskQueue,
    workflowsPath: require.resolve('./floor-workflow'),
  });
  const running = worker.run();
  const client = new Client({ connection: await Connection.connect({ address }) });
  return {
    work: () => client.workflow.execute('empty', { taskQueue, workflowId: randomUUID() }),
    async close() {
      worker.shutdown();
      await running;
      await Promise.all([connection.close(), client.connection.close()]);
    },
  };
}
