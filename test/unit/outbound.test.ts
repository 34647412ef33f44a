// Nothing here resolves or connects to anything but this file's own loopback server.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { isPublicAddress, Outbound, outboundFrom } from '../../gateways/outbound';

let connections = 0;
const server = createServer((request, response) => {
  const { pathname, searchParams } = new URL(request.url, 'http://127.0.0.1');
  if (pathname === '/to') response.writeHead(302, { location: searchParams.get('url') }).end();
  else if (pathname === '/loop') response.writeHead(302, { location: '/loop' }).end();
  else if (pathname === '/huge') response.end('x'.repeat(5 * 1024 * 1024));
  else if (pathname === '/drip') response.write('x');
  else if (pathname === '/cut') request.socket.destroy();
  else response.end('hello');
}).on('connection', () => connections++);
let port;
beforeAll(async () => {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  port = server.address().port;
});
afterAll(() => server.close().closeAllConnections());

const toLoopback = (_name, _options, done) => done(null, [{ address: '127.0.0.1', family: 4 }]);
const send = (url, { trusted = ['127.0.0.1'], method = 'GET', timeoutMs = 20_000 } = {}) =>
  new Outbound(trusted, toLoopback)
    .send(url, { method, timeoutMs }, async ({ status, body }) => `${status} ${await text(body)}`)
    .catch((error) => error.kind);
const local = (path) => `http://127.0.0.1:${port}${path}`;

test('only global unicast addresses are public', () => {
  const others =
    `0.0.0.0 10.1.2.3 100.64.0.1 127.0.0.2 169.254.1.1 172.16.0.1 192.168.1.1 198.18.0.1 224.0.0.1
    :: ::1 ::7f00:1 ::ffff:10.0.0.1 64:ff9b::a00:1 2002:a00:1:: fc00::1 fe80::1 fec0::1`.split(/\s+/);
  expect(others.filter(isPublicAddress)).toEqual([]);
  expect(['93.184.216.34', '2606:2800:220:1::1'].every(isPublicAddress)).toBe(true);
});

test('a URL is judged as it is written', () => {
  const outbound = outboundFrom({ COUNTERSIGN_TRUSTED_HOSTS: 'Shop.internal, 10.0.0.5:8080' });
  const good = ['https://shop.example/a', 'http://shop.internal:81', 'http://10.0.0.5:8080'];
  const bad =
    `shop.example http://shop.example ftp://shop.internal https://a:b@shop.example https://localhost.
    https://a.localhost https://2130706433 https://0x7f.1 https://[::1] http://10.0.0.5`.split(/\s+/);
  expect([...good, ...bad].filter((url) => !outbound.flawOf(url))).toEqual(good);
  expect(() => outboundFrom({ COUNTERSIGN_TRUSTED_HOSTS: 'http://a' })).toThrow('COUNTERSIGN_TRUSTED_HOSTS');
});

test('a name that resolves to a private address is never connected to, unless it is trusted', async () => {
  const before = connections;
  expect(await send(`https://shop.example:${port}/`)).toBe('forbidden');
  expect(await send(local('/'), { trusted: [] })).toBe('forbidden');
  expect(connections).toBe(before);
  expect(await send(`http://shop.example:${port}/`, { trusted: ['shop.example'] })).toBe('200 hello');
});

test('each redirect is judged, and only a GET follows one', async () => {
  expect(await send(local('/to?url=/'))).toBe('200 hello');
  expect(await send(local(`/to?url=https://shop.example:${port}/`))).toBe('forbidden');
  expect(await send(local('/to?url=/'), { method: 'POST' })).toBe('302 ');
  expect(await send(local('/loop'))).toBe('broken');
});

test('a reply is bounded in size and time', async () => {
  expect(await send(local('/huge'))).toBe('too_large');
  expect(await send(local('/drip'), { timeoutMs: 100 })).toBe('timeout');
  expect(await send(local('/cut'))).toBe('broken');
});
