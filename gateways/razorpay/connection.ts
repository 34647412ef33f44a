// Wraps the Razorpay SDK. Its errors can carry the key secret, so none of them leaves this file.
import Razorpay from 'razorpay';
import { z } from 'zod';
import { Outage } from '../../domain/basics/outage';
import type { RazorpaySettings } from '../../domain/basics/settings';
import type { ProviderRefusal } from '../../domain/payments/payment';
import { providerText } from './entities';

/** The SDK's axios instance. It is untyped there, which is why the SDK's version is pinned. */
interface Transport {
  defaults: { baseURL: string; maxRedirects: number; proxy?: false };
  interceptors: { request: { use(adjust: (config: { signal?: AbortSignal }) => unknown): void } };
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
  transport.interceptors.request.use((config) =>
    Object.assign(config, { signal: AbortSignal.timeout(timeoutMs) }),
  );
  return { sdk, transport, payoutAccount };
}

/** Any member of an error may be absent, null or "NA". */
const member = providerText.transform((words) => (words === 'NA' ? '' : words)).catch('');
const errorBody = z.object({ code: member, description: member }).catch({ code: '', description: '' });

/** A 429 that waiting does not clear: a test account may create only so many Payment Links. */
const OVER_QUOTA = 'RATE_LIMIT_EXCEEDED';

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
    reply = await call();
  } catch (thrown) {
    const failure = httpError.safeParse(thrown).data;
    if (!failure) throw new Outage('razorpay', `Razorpay did not answer when asked to ${action}.`);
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
