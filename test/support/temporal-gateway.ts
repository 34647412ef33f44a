import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect, createSecureServer } from 'node:http2';
import { join } from 'node:path';

/** Puts TLS and an API key in front of the test's Temporal, as Temporal Cloud has them. */
export async function startTemporalGateway(folder, apiKey) {
  const [keyFile, caFile] = [join(folder, 'gateway.key'), join(folder, 'gateway.pem')];
  const certificate = [
    '-subj',
    '/CN=localhost',
    '-addext',
    'subjectAltName=DNS:localhost',
    '-addext',
    'basicConstraints=critical,CA:FALSE',
  ];
  execFileSync(
    'openssl',
    ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-keyout', keyFile, '-out', caFile, ...certificate],
    { stdio: 'ignore' },
  );
  const ignore = () => undefined;
  const upstream = connect(`http://${process.env.TEST_TEMPORAL_ADDRESS}`).on('error', ignore);
  const server = createSecureServer({ key: readFileSync(keyFile), cert: readFileSync(caFile) }).on(
    'sessionError',
    ignore,
  );

  server.on('stream', (stream, headers) => {
    stream.on('error', ignore);
    if (headers.authorization !== `Bearer ${apiKey}`) {
      return stream.respond(
        { ':status': 200, 'content-type': 'application/grpc', 'grpc-status': '16' },
        { endStream: true },
      );
    }
    const { authorization, ...rest } = headers;
    const call = upstream.request({ ...rest, ':scheme': 'http' }).on('error', () => stream.destroy());
    let trailers = {};
    call.on('trailers', (given) => (trailers = given));
    call.on('response', (reply) => {
      if (stream.destroyed) return;
      if ('grpc-status' in reply) return stream.respond(reply, { endStream: true });
      stream.respond(reply, { waitForTrailers: true });
      call.pipe(stream.on('wantTrailers', () => stream.sendTrailers(trailers)));
    });
    stream.on('close', () => call.close(8)).pipe(call);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    environment: {
      TEMPORAL_ADDRESS: `localhost:${server.address().port}`,
      TEMPORAL_API_KEY: apiKey,
      TEMPORAL_TLS_CA_FILE: caFile,
    },
    close() {
      upstream.destroy();
      server.close();
    },
  };
}
