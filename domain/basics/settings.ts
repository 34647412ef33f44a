// Settings come from the environment, and are checked before anything starts.
import { z } from 'zod';
import { DAY_MS, parseDuration } from './duration';

export type Environment = Record<string, string | undefined>;

/** A problem that whoever runs Countersign must mend. It is printed without a stack trace. */
export class SetupError extends Error {
  override name = 'SetupError';
}

export function readSettings<T>(schema: z.ZodType<T>, environment: Environment): T {
  const given = Object.fromEntries(Object.entries(environment).filter(([, value]) => value));
  const result = schema.safeParse(given, {
    error: (issue) => (issue.input === undefined ? 'is required' : undefined),
  });
  if (result.success) return result.data;
  throw new SetupError(
    result.error.issues.map((issue) => `${issue.path.join('.')} ${issue.message}`).join('\n'),
  );
}

export function durationSetting(fallback: string): z.ZodType<number, string | undefined> {
  const message = 'must be a duration of up to a year, such as 3s, 15m or 24h';
  return z
    .string()
    .default(fallback)
    .transform(parseDuration)
    .pipe(z.number(message).max(365 * DAY_MS, message));
}

export function portSetting(fallback: number): z.ZodType<number> {
  const message = 'must be a port number';
  return z.coerce.number(message).int(message).min(0, message).max(65_535, message).default(fallback);
}

export const httpUrlSetting = z
  .url({ protocol: /^https?$/, error: 'must be an http or https URL' })
  .transform((url) => url.replace(/\/+$/, ''));

export const postgresUrlSetting = z.string().regex(/^postgres(ql)?:\/\//, 'must be a postgres:// URL');
export const hostSetting = z.string().default('127.0.0.1');

const isProxy = (given: string): boolean =>
  z.union([z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()]).safeParse(given).success && !given.endsWith('/0');

/** Those whose X-Forwarded-For is believed. */
export const trustedProxiesSetting = z
  .string()
  .default('')
  .transform((list) => list.split(/[\s,]+/).filter(Boolean))
  .refine((list) => list.every(isProxy), 'must be addresses or subnets, such as 127.0.0.1,10.0.0.0/8');

export const merchantKeySetting = z.string().min(24, 'must be at least 24 characters');

export const temporalSettings = z.object({
  TEMPORAL_ADDRESS: z.string().default('127.0.0.1:7233'),
  TEMPORAL_NAMESPACE: z.string().default('default'),
  TEMPORAL_API_KEY: z.string().optional(),
  /** On by itself when there is an API key or a certificate. */
  TEMPORAL_TLS: z.stringbool('must be true or false').optional(),
  TEMPORAL_TLS_CA_FILE: z.string().optional(),
  TEMPORAL_TLS_CERT_FILE: z.string().optional(),
  TEMPORAL_TLS_KEY_FILE: z.string().optional(),
  COUNTERSIGN_TASK_QUEUE: z.string().default('countersign'),
});
export type TemporalSettings = z.infer<typeof temporalSettings>;

export const merchantUrlSettings = z.object({
  MERCHANT_URL: httpUrlSetting.default('http://127.0.0.1:4010'),
});

export const storageSettings = z.object({
  DATABASE_URL: postgresUrlSetting,
  /** Says that DATABASE_URL is a pooler's, and gives the way past it. */
  DATABASE_DIRECT_URL: postgresUrlSetting.optional(),
  COUNTERSIGN_DATA_DIR: z.string().default('.countersign'),
});

export const timingSettings = z.object({
  COUNTERSIGN_PAYMENT_WINDOW: durationSetting('15m'),
  COUNTERSIGN_APPROVAL_WINDOW: durationSetting('96h'),
  COUNTERSIGN_SWEEP_INTERVAL: durationSetting('30s'),
  COUNTERSIGN_RECONCILE_INTERVAL: durationSetting('6h'),
  /** Before a failed step's second try. It doubles with each one, up to twenty times as long. */
  COUNTERSIGN_RETRY_PAUSE: durationSetting('1s'),
});

/** The key id that marks a stack as simulated. */
export const SIMULATOR_KEY_ID = 'rzp_test_simulator';
const SIMULATOR_PAYOUT_ACCOUNT = '2323230000000001';

export interface RazorpaySettings {
  keyId: string;
  keySecret: string;
  /** The current secret, then the previous one while a rotation is under way. */
  webhookSecrets: string[];
  baseUrl: string;
  timeoutMs: number;
  /** The RazorpayX account that payouts leave. Null turns them off. */
  payoutAccount: string | null;
  simulated: boolean;
  /** Whether the money is real. */
  live: boolean;
}

const razorpayVariables = z.object({
  COUNTERSIGN_LIVE: z.stringbool('must be true or false').default(false),
  COUNTERSIGN_PUBLIC_URL: z.string().optional(),
  RAZORPAY_KEY_ID: z.string().optional(),
  RAZORPAY_KEY_SECRET: z.string().optional(),
  RAZORPAY_WEBHOOK_SECRET: z.string().optional(),
  RAZORPAY_PREVIOUS_WEBHOOK_SECRET: z.string().optional(),
  RAZORPAYX_ACCOUNT_NUMBER: z
    .string()
    .regex(/^[A-Za-z0-9]{1,35}$/, 'must be digits or letters')
    .optional(),
  RAZORPAY_BASE_URL: httpUrlSetting.optional(),
  /** Used only with the simulator's key, so that real keys never go there by default. */
  SIMULATOR_URL: httpUrlSetting.default('http://127.0.0.1:4020'),
  /** A debit is taken for lost after 30 s, so a call must be over well before that. */
  RAZORPAY_TIMEOUT: durationSetting('8s').refine((ms) => ms <= 10_000, 'must be at most 10s'),
});

export function readRazorpaySettings(environment: Environment): RazorpaySettings {
  const given = readSettings(razorpayVariables, environment);
  if (given.RAZORPAY_KEY_SECRET && !given.RAZORPAY_KEY_ID) {
    throw new SetupError('RAZORPAY_KEY_ID is required with RAZORPAY_KEY_SECRET');
  }
  const keyId = given.RAZORPAY_KEY_ID ?? SIMULATOR_KEY_ID;
  const live = given.COUNTERSIGN_LIVE;
  if (!live && !keyId.startsWith('rzp_test_'))
    throw new SetupError(
      'RAZORPAY_KEY_ID must be a test key (rzp_test_…); live keys are refused unless COUNTERSIGN_LIVE=true',
    );
  if (live && !keyId.startsWith('rzp_live_'))
    throw new SetupError('RAZORPAY_KEY_ID must be a live key (rzp_live_…) when COUNTERSIGN_LIVE=true');
  if (live && !given.COUNTERSIGN_PUBLIC_URL?.startsWith('https://'))
    throw new SetupError('COUNTERSIGN_PUBLIC_URL must be an https URL when COUNTERSIGN_LIVE=true');
  const simulated = keyId === SIMULATOR_KEY_ID;
  const secret = (name: 'RAZORPAY_KEY_SECRET' | 'RAZORPAY_WEBHOOK_SECRET'): string => {
    const value = given[name] ?? (simulated ? `simulated_${name.toLowerCase()}` : undefined);
    if (!value) throw new SetupError(`${name} is required with RAZORPAY_KEY_ID`);
    return value;
  };
  const previous = given.RAZORPAY_PREVIOUS_WEBHOOK_SECRET;
  return {
    keyId,
    keySecret: secret('RAZORPAY_KEY_SECRET'),
    webhookSecrets: [secret('RAZORPAY_WEBHOOK_SECRET'), ...(previous ? [previous] : [])],
    baseUrl: given.RAZORPAY_BASE_URL ?? (simulated ? given.SIMULATOR_URL : 'https://api.razorpay.com'),
    timeoutMs: given.RAZORPAY_TIMEOUT,
    payoutAccount: given.RAZORPAYX_ACCOUNT_NUMBER ?? (simulated ? SIMULATOR_PAYOUT_ACCOUNT : null),
    simulated,
    live,
  };
}
