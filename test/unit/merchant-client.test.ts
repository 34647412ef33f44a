import { once } from 'node:events';
import { createServer } from 'node:http';
import { Outage } from '../../domain/basics/outage';
import { notFound } from '../../domain/basics/refusal';
import { MerchantClient } from '../../gateways/sellers/merchant-service';

async function orderAnswered(status, body) {
  const server = createServer((_, response) => response.writeHead(status, { connection: 'close' }).end(body));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const client = new MerchantClient(`http://127.0.0.1:${server.address().port}`, 'key');
  return client.placeOrder({}).finally(() => server.close());
}

const problem = JSON.stringify(notFound('shop').toProblem());

test.each([400, 404])("the merchant's own %i to an order is a refusal", async (status) => {
  expect(await orderAnswered(status, problem)).toMatchObject({ outcome: 'refused', code: 'order_refused' });
});

test.each([
  [404, '<h1>No such upstream</h1>'],
  [503, problem],
])("a proxy's page or a %i decides nothing", async (status, body) => {
  await expect(orderAnswered(status, body)).rejects.toThrow(Outage);
});
