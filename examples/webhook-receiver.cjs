// A webhook receiver. An owner registers its URL with POST /v1/webhook-endpoints, which gives the secret.
// A loopback URL needs COUNTERSIGN_TRUSTED_HOSTS=127.0.0.1 on the server.
//
//   WEBHOOK_SECRET=whsec_… PORT=4500 node examples/webhook-receiver.cjs
const { createServer } = require('node:http');
const { buffer } = require('node:stream/consumers');
const { verifyWebhook } = require('countersign');

const { WEBHOOK_SECRET: secret, PORT: port = '4500' } = process.env;
if (!secret) throw new Error('Set WEBHOOK_SECRET.');

// A delivery can come twice. A real receiver stores the id in the transaction that acts on the event.
const seen = new Set();

createServer(async (request, response) => {
  try {
    const { id, type, data } = verifyWebhook(await buffer(request), request.headers, secret);
    if (!seen.has(id)) console.log(`${type} ${data.purchaseId ?? ''} ${data.summary}`);
    seen.add(id);
    response.writeHead(204).end();
  } catch (error) {
    console.error(error.message);
    response.writeHead(400).end();
  }
}).listen(Number(port), '127.0.0.1', () => console.log(`Listening at http://127.0.0.1:${port}`));
