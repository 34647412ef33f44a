// A connection is an assistant that a person has let shop as one of their agents, by OAuth.
import { z } from 'zod';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../basics/duration';
import { id, isStorable, text } from '../basics/fields';

export const CODE_LIFETIME_MS = 10 * MINUTE_MS;
export const ACCESS_LIFETIME_MS = HOUR_MS;
export const REFRESH_LIFETIME_MS = 30 * DAY_MS;

const LOOPBACK = ['localhost', '127.0.0.1', '[::1]'];
const BROWSER_SCHEMES = /^(about|blob|data|file|filesystem|ftp|javascript|vbscript|view-source|wss?):$/;

/** HTTPS, this computer, or a native app's own scheme: nowhere that a code could be overheard or run. */
function isSafeRedirect(uri: string): boolean {
  if (!URL.canParse(uri) || uri.includes('#')) return false;
  const { protocol, hostname, username, password } = new URL(uri);
  if (username || password) return false;
  return protocol === 'http:' ? LOOPBACK.includes(hostname) : !BROWSER_SCHEMES.test(protocol);
}

const redirectUri = text(2_000).refine(
  isSafeRedirect,
  "must be HTTPS, loopback HTTP or an app's own scheme, with no fragment or password",
);

/** The part of a registration (RFC 7591) that is kept. */
export const registrationSchema = z.object({
  client_name: text(120)
    .regex(/^[^\p{Cc}\p{Bidi_Control}]*$/u, 'must be one line of plain text')
    .default('An unnamed app'),
  redirect_uris: z.array(redirectUri).min(1).max(10),
});

/** Who gets the code. An app chooses its own name, but cannot choose this. */
export function destinationOf(uri: string): string {
  const { protocol, hostname } = new URL(uri);
  if (!protocol.startsWith('http')) return `the app on this device that opens ${protocol} links`;
  return LOOPBACK.includes(hostname) ? 'an app on this device' : hostname;
}

export const consentRequestSchema = z.strictObject({
  clientId: id,
  redirectUri,
  codeChallenge: z.string().regex(/^[\w-]{43}$/, 'must be a SHA-256 hash in base64url'),
  state: z.string().max(4_000).refine(isStorable).optional(),
});
export type ConsentRequest = z.infer<typeof consentRequestSchema>;

export const consentSchema = z.object({
  clientName: z.string(),
  destination: z.string(),
  agents: z.array(z.object({ id: z.string(), name: z.string() })).describe('Those the caller may lend.'),
  denyUrl: z.string(),
});
export type Consent = z.infer<typeof consentSchema>;

export const newConnectionSchema = consentRequestSchema.extend({ agentId: id });
export type NewConnection = z.infer<typeof newConnectionSchema>;

/** Where the browser takes the person's answer. */
export function answerUrl({ redirectUri, state }: ConsentRequest, answer: Record<string, string>): string {
  const url = new URL(redirectUri);
  for (const [name, value] of Object.entries({ ...answer, ...(state && { state }) }))
    url.searchParams.set(name, value);
  return url.href;
}

export const connectionSchema = z
  .object({
    id: z.string(),
    clientName: z.string().describe('As the client registered itself.'),
    destination: z.string(),
    personId: z.string(),
    personName: z.string(),
    agentId: z.string(),
    agentName: z.string(),
    createdAt: z.string(),
    renewedAt: z.string().nullable().describe('When it last got tokens: hourly, while it is in use.'),
    revokedAt: z.string().nullable(),
  })
  .meta({ id: 'Connection' });
export type Connection = z.infer<typeof connectionSchema>;
