// Wraps the Razorpay SDK. Its errors can carry the key secret, so none of them leaves this file.
import { setTimeout as sleep } from 'node:timers/promises';
import Razorpay from 'razorpay';
import { z } from 'zod';
import { Outage } from '../../domain/basics/outage';
import type { RazorpaySettings } from '../../domain/basics/settings';
import type { ProviderRefusal } from '../../domain/payments/payment';
import { traceCall } from '../tracing';
import { providerText } from './entities';
import { throttleOf } from './throttle';

/** The SDK's axios instance. It is untyped there, which is why the SDK's version is pinned. */
interface Transport {
  defaults: { baseURL: string; maxRedirects: number; proxy?: false };
  interceptors: {
    request: { use(adjust: (config: { url: string; signal?: AbortSignal }) => unknown): void };
    response: { use(onReply: (reply: unknown) => unknown, onFailure: (thrown: unknown) => never): void };
  };
  post(url: string, body: object, config: { headers: Record<string, string> }): Promise<{ data: unknown }>;
  get(url: string): Promise<{ data: unknown }>;
  put(url: string): Promise<{ data: unknown }>;
}

export interface Connection {
  sdk: Razorpay;
  transport: Transport;
  payoutAccount: string | null;
}

export interface Rejection extends ProviderRefusal {
  status: number;
}

export function connectRazorpay(settings: RazorpaySettings): Connection {
  const { keyId, keySecret, baseUrl, timeoutMs, payoutAccount } = settings;
  const sdk = new Razorpay({ key_id: keyId, key_secret: keySecret });
  // The constructor ignores a base URL and has no timeout. A followed redirect would repeat a POST.
  const transport = (sdk.api as unknown as { rq: Transport }).rq;
  transport.defaults.baseURL = baseUrl;
  transport.defaults.maxRedirects = 0;
  if (['127.0.0.1', 'localhost', '[::1]'].includes(new URL(baseUrl).hostname))
    transport.defaults.proxy = false;
  const throttle = throttleOf(`${baseUrl} ${keyId}`);
  transport.interceptors.request.use(async (config) => {
    const waitMs = throttle.waitMs(config.url);
    if (waitMs > SHORT_WAIT_MS) throw heldBack(waitMs);
    if (waitMs > 0) await sleep(waitMs);
    return Object.assign(config, { signal: AbortSignal.timeout(timeoutMs) });
  });
  transport.interceptors.response.use(
    (reply) => {
      throttle.noteSuccess();
      return reply;
    },
    (thrown) => {
      const { config, response } = tooManyRequests.safeParse(thrown).data ?? {};
      if (!config || !response) throw thrown;
      if (config.url.endsWith('/payment_links') && overQuota.safeParse(response.data).success) throw thrown;
      throttle.noteRefusal(response.headers['retry-after']);
      throw heldBack(throttle.waitMs(config.url));
    },
  );
  return { sdk, transport, payoutAccount };
}

/** A longer wait is left to the caller, so that it holds no worker's slot. */
const SHORT_WAIT_MS = 1_000;

const tooManyRequests = z.object({
  config: z.object({ url: z.string() }),
  response: z.object({
    status: z.literal(429),
    headers: z.object({ 'retry-after': z.string().optional() }),
    data: z.unknown(),
  }),
});

/** Shaped as a reply, because the SDK passes on nothing else. */
function heldBack(waitMs: number): Error {
  const error = new Outage('razorpay', 'Razorpay answered 429, so calls to it are paused.', waitMs);
  return Object.assign(new Error(error.message), { response: { status: 429, data: { error } } });
}

/** Any member of an error may be absent, null or "NA". */
const member = providerText.transform((words) => (words === 'NA' ? '' : words)).catch('');
const errorBody = z.object({ code: member, description: member }).catch({ code: '', description: '' });

/** A 429 that waiting does not clear: a test account may create only so many Payment Links. */
const OVER_QUOTA = 'RATE_LIMIT_EXCEEDED';
const overQuota = z.object({ error: z.object({ code: z.literal(OVER_QUOTA) }) });

/** Razorpay's docs give both 401 and 400 for these. Either way the keys are at fault, and not what was asked. */
const BAD_KEYS = /authentication failed|\bapi[ _](key|secret)\b/i;

const NO_REASON = 'it gave no reason';

/** The SDK throws `{statusCode, error}`; its transport, used directly, throws axios errors. */
const httpError = z.union([
  z.object({ statusCode: z.int(), error: z.unknown().optional() }),
  z.object({ response: z.object({ status: z.int(), data: z.unknown() }) }).transform(({ response }) => ({
    statusCode: response.status,
    error: (response.data as { error?: unknown } | null)?.error,
  })),
]);

/** Makes one call. A definite "no" comes back as a value. Anything that leaves the outcome unknown is an Outage. */
export async function attempt<T>(
  action: string,
  schema: z.ZodType<T>,
  call: () => Promise<unknown>,
  { hasQuota = false } = {},
): Promise<T | Rejection> {
  let reply: unknown;
  try {
    reply = await traceCall(`Razorpay: ${action}`, call);
  } catch (thrown) {
    const failure = httpError.safeParse(thrown).data;
    if (!failure) throw new Outage('razorpay', `Razorpay did not answer when asked to ${action}.`);
    if (failure.error instanceof Outage) throw failure.error;
    const { code, description } = errorBody.parse(failure.error);
    const status = failure.statusCode === 400 && BAD_KEYS.test(description) ? 401 : failure.statusCode;
    // With neither, the answer is some proxy's and not Razorpay's.
    if ((code || description) && ((hasQuota && code === OVER_QUOTA) || isFinal(status, description)))
      return { refused: description || `${NO_REASON} (${code}).`, status };
    throw new Outage(
      'razorpay',
      `Razorpay answered ${status} when asked to ${action}${description ? `: ${description}` : '.'}`,
    );
  }
  const parsed = schema.safeParse(reply);
  if (!parsed.success)
    throw new Outage('razorpay', `Razorpay's reply could not be read when it was asked to ${action}.`);
  return parsed.data;
}

function isFinal(status: number, description: string): boolean {
  return (
    status >= 400 &&
    status < 500 &&
    ![408, 409, 425, 429].includes(status) &&
    !/in progress|too many requests/i.test(description)
  );
}

export function isRejection(answer: unknown): answer is Rejection {
  return typeof answer === 'object' && answer !== null && 'refused' in answer;
}

/**
 * Some accounts refuse a receipt or reference that they have seen, in words that vary. On a repeated call, that
 * means that the first one worked, and a lookup will show it in time.
 */
export function mayBeDuplicate({ refused }: ProviderRefusal): boolean {
  return refused.startsWith(NO_REASON) || /receipt|reference|duplicate|already|unique/i.test(refused);
}

export function asOutage(action: string, { refused, status }: Rejection): Outage {
  return new Outage('razorpay', `Razorpay answered ${status} when asked to ${action}: ${refused}`);
}
