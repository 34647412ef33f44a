import { Client, Connection } from '@temporalio/client';
import { listStuck } from '../../api/operations/stuck';
import { freePort } from '../../cli/operations/local/ports';
import { connectDb } from '../../db/basics/connect';
import { unclosedPurchases } from '../../db/operations/unfinished';
import { Workflows } from '../../gateways/temporal/workflows';
import { newBuyer } from '../support/buyer';
import { eventually } from '../support/eventually';
import { useStack } from '../support/stack';

const stack = useStack();

test('a Temporal that is down is asked once, though only refunds are open', async () => {
  const buyer = await newBuyer(stack);
  await stack.simulator.put('/behaviour', { refunds: 'pending' });
  for (const { id } of [await buyer.confirmed(), await buyer.confirmed()])
    await stack.owner.post(`/v1/purchases/${id}/refunds`, {});

  const db = connectDb(stack.environment.DATABASE_URL);
  const connection = Connection.lazy({ address: `127.0.0.1:${await freePort()}` });
  try {
    await eventually(async () => expect(await unclosedPurchases(db)).toEqual([]));
    const workflows = new Workflows(new Client({ connection }), 'unreachable');
    const ask = jest.spyOn(workflows, 'ask');
    await listStuck({ db, workflows, links: { workflowUrl: () => null } });
    expect(ask).toHaveBeenCalledTimes(1);
  } finally {
    await Promise.all([db.destroy(), connection.close()]);
  }
});
