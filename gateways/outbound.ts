// The one way to call a URL that a user, a shop's profile or a redirect has named. It must be public HTTPS, unless
// its host is in COUNTERSIGN_TRUSTED_HOSTS.
import { lookup as systemLookup } from 'node:dns';
import { once } from 'node:events';
import type { LookupFunction } from 'node:net';
import { Agent, request, type Dispatcher } from 'undici';
import ipaddr from 'ipaddr.js';
import { z } from 'zod';
import { readSettings, type Environment } from '../domain/basics/settings';

const REDIRECTS = [301, 302, 303, 307, 308];
const MOST_REDIRECTS = 3;
const MOST_BYTES = 4 * 1024 * 1024;
const NEVER_CONNECTED = ['ECONNREFUSED', 'ENOTFOUND', 'EAI_AGAIN', 'UND_ERR_CONNECT_TIMEOUT'];
const NOT_PUBLIC = 'names a private address, and its host is not in COUNTERSIGN_TRUSTED_HOSTS';

/** After `forbidden` and `unreachable` nothing was sent. The message follows a name, and never quotes the URL. */
export class OutboundFailure extends Error {
  override name = 'OutboundFailure';

  constructor(
    readonly kind: 'forbidden' | 'unreachable' | 'timeout' | 'too_large' | 'broken',
    detail: string,
  ) {
    super(detail);
  }
}

export interface OutboundRequest {
  method: 'GET' | 'POST' | 'PUT';
  headers?: Record<string, string>;
  body?: string;
  /** For all of it: connecting, redirects and reading. */
  timeoutMs: number;
}

export interface OutboundReply {
  status: number;
  header(name: string): string | undefined;
  /** What is not read is dropped. */
  body: AsyncIterable<Uint8Array>;
}

export function isPublicAddress(address: string): boolean {
  const parsed = ipaddr.process(address);
  return (
    parsed.range() === 'unicast' && (parsed.kind() === 'ipv4' || parsed.match(ipaddr.parseCIDR('2000::/3')))
  );
}

const trustedHostsSettings = z.object({
  COUNTERSIGN_TRUSTED_HOSTS: z
    .string()
    .default('')
    .transform((hosts) => hosts.split(',').flatMap((host) => host.trim() || []))
    .refine(
      (hosts) => hosts.every((host) => /^[^/@?#*]+$/.test(host) && URL.canParse(`http://${host}`)),
      'must be hosts with commas between, such as 127.0.0.1,shop.internal:8080',
    ),
});

export function outboundFrom(environment: Environment): Outbound {
  return new Outbound(readSettings(trustedHostsSettings, environment).COUNTERSIGN_TRUSTED_HOSTS);
}

export class Outbound {
  private readonly trusted: Dispatcher;
  private readonly guarded: Dispatcher;

  /** A trusted host that names a port is trusted on that port alone. */
  constructor(
    private readonly trustedHosts: string[],
    lookup: LookupFunction = systemLookup,
  ) {
    this.trusted = new Agent({ maxResponseSize: MOST_BYTES, connect: { lookup } });
    this.guarded = new Agent({ maxResponseSize: MOST_BYTES, connect: { lookup: publicOnly(lookup) } });
  }

  /** What is wrong with a URL as it is written, in words that follow its name. A host's name is judged on connecting. */
  flawOf(url: string): string | null {
    if (!URL.canParse(url)) return 'is not a URL';
    const parsed = new URL(url);
    if (!['http:', 'https:'].includes(parsed.protocol)) return 'must be an https URL';
    if (parsed.username || parsed.password) return 'must not hold a name or password';
    if (this.trusts(parsed)) return null;
    const host = parsed.hostname.replace(/^\[|\]$|\.$/g, '');
    if (ipaddr.isValid(host) ? !isPublicAddress(host) : /(^|\.)localhost$/.test(host)) return NOT_PUBLIC;
    return parsed.protocol === 'https:'
      ? null
      : 'must be https, unless its host is in COUNTERSIGN_TRUSTED_HOSTS';
  }

  /** Only a GET follows redirects, each judged afresh. A failure in transit is an `OutboundFailure`. */
  async send<T>(
    url: string,
    { timeoutMs, ...call }: OutboundRequest,
    read: (reply: OutboundReply) => T | Promise<T>,
  ): Promise<T> {
    const signal = AbortSignal.timeout(timeoutMs);
    const fail = (error: unknown): never => {
      throw failureOf(error, signal.aborted);
    };
    for (let hops = 0; hops <= MOST_REDIRECTS; hops++) {
      const flaw = this.flawOf(url);
      if (flaw) throw new OutboundFailure('forbidden', hops ? `redirects to a URL that ${flaw}` : flaw);
      const dispatcher = this.trusts(new URL(url)) ? this.trusted : this.guarded;
      // A request that is still connecting does not heed its signal.
      const { statusCode, headers, body } = await Promise.race([
        request(url, { ...call, signal, dispatcher }),
        once(signal, 'abort').then(fail),
      ]).catch(fail);
      const header = (name: string): string | undefined => [headers[name]].flat()[0];
      const location = call.method === 'GET' && REDIRECTS.includes(statusCode) && header('location');
      async function* chunks(): AsyncIterable<Uint8Array> {
        try {
          yield* body;
        } catch (error) {
          fail(error);
        }
      }
      body.on('error', () => undefined);
      try {
        if (!location) return await read({ status: statusCode, header, body: chunks() });
        url = URL.canParse(location, url) ? new URL(location, url).href : location;
      } finally {
        body.destroy();
      }
    }
    throw new OutboundFailure('broken', 'redirects too often');
  }

  private trusts({ protocol, hostname, port }: URL): boolean {
    const withPort = `${hostname}:${port || (protocol === 'https:' ? 443 : 80)}`;
    return this.trustedHosts.some((host) => [hostname, withPort].includes(host.toLowerCase()));
  }
}

/** The socket connects to the very addresses that are judged here, so a name cannot change its answer in between. */
function publicOnly(lookup: LookupFunction): LookupFunction {
  return (hostname, options, done) =>
    lookup(hostname, options, (error, found, family) => {
      if (error) return done(error, []);
      const addresses = typeof found === 'string' ? [found] : found.map(({ address }) => address);
      if (addresses.every(isPublicAddress)) done(null, found, family);
      else done(new OutboundFailure('forbidden', NOT_PUBLIC), []);
    });
}

function failureOf(error: unknown, timedOut: boolean): OutboundFailure {
  if (error instanceof OutboundFailure) return error;
  if (timedOut) return new OutboundFailure('timeout', 'did not answer in time');
  const { code = '' } = error as NodeJS.ErrnoException;
  if (code === 'UND_ERR_RES_EXCEEDED_MAX_SIZE')
    return new OutboundFailure('too_large', 'sent more than 4 MB');
  return NEVER_CONNECTED.includes(code)
    ? new OutboundFailure('unreachable', 'could not be reached')
    : new OutboundFailure('broken', 'broke off the connection');
}
