// What a shop publishes at /.well-known/ucp, and what a buyer publishes about itself.
import { z } from 'zod';
import type { EcKey } from '../../basics/es256';
import { UCP_SHOPPING, type UcpVersion } from './protocol';

const serviceSchema = z.object({
  version: z.string().nullish(),
  transport: z.string(),
  endpoint: z.string().nullish(),
});

export const ucpProfileSchema = z.object({
  ucp: z.object({
    version: z.string(),
    supported_versions: z
      .record(z.string(), z.string())
      .nullish()
      .describe('Links to profiles for other releases.'),
    services: z
      .record(z.string(), z.unknown())
      .pipe(z.object({ [UCP_SHOPPING]: z.array(serviceSchema).optional() })),
    capabilities: z.record(z.string(), z.unknown()).nullish(),
  }),
  signing_keys: z.array(z.unknown()).catch([]),
  keys: z.array(z.unknown()).catch([]).describe('The name from 2026-08-25.'),
});
export type UcpProfile = z.infer<typeof ucpProfileSchema>;

/** A profile's entries for capabilities such as "catalog.search". */
export function ucpCapabilities(version: UcpVersion, names: string[]): Record<string, object[]> {
  const entry = (name: string): object => ({
    version,
    spec: `https://ucp.dev/${version}/specification/${name.replace('.', '/')}`,
    schema: `https://ucp.dev/${version}/schemas/shopping/${name.replace('.', '_')}.json`,
    ...(name === 'fulfillment' && { extends: `${UCP_SHOPPING}.checkout` }),
  });
  return Object.fromEntries(names.map((name) => [`${UCP_SHOPPING}.${name}`, [entry(name)]]));
}

/** A profile's entry for the shopping service. Only a shop has an endpoint. */
export function ucpService(version: UcpVersion, transport: 'mcp' | 'rest', endpoint?: string): object {
  return {
    version,
    transport,
    spec: `https://ucp.dev/${version}/specification/overview`,
    schema: `https://ucp.dev/${version}/services/shopping/${transport === 'mcp' ? 'mcp.openrpc' : 'rest.openapi'}.json`,
    ...(endpoint && { endpoint }),
  };
}

const AP2 = {
  '2026-04-08': {
    name: `${UCP_SHOPPING}.ap2_mandate`,
    spec: 'ap2-mandates',
    schema: 'shopping/ap2_mandate',
    keys: 'signing_keys',
  },
  '2026-08-25': {
    name: 'dev.ucp.common.payment.ap2_mandate',
    spec: 'payment/extensions/ap2-mandates',
    schema: 'common/payment_ap2_mandate',
    keys: 'keys',
  },
} satisfies Record<UcpVersion, object>;

export function asksForAp2({ capabilities }: UcpProfile['ucp'], version: UcpVersion): boolean {
  return AP2[version].name in (capabilities ?? {});
}

/** Countersign as a buyer. It has no payment handler, because it never holds a means of paying a shop. */
export function agentProfile(version: UcpVersion, ap2Key?: EcKey): object {
  const { name, spec, schema, keys } = AP2[version];
  const ap2 = {
    version,
    spec: `https://ucp.dev/${version}/specification/${spec}`,
    schema: `https://ucp.dev/${version}/schemas/${schema}.json`,
    extends: `${UCP_SHOPPING}.checkout`,
  };
  return {
    ...(ap2Key && { [keys]: [ap2Key] }),
    ucp: {
      version,
      services: { [UCP_SHOPPING]: [ucpService(version, 'mcp'), ucpService(version, 'rest')] },
      capabilities: {
        ...ucpCapabilities(version, ['catalog.search', 'catalog.lookup', 'checkout', 'fulfillment', 'order']),
        ...(ap2Key && { [name]: [ap2] }),
      },
      payment_handlers: {},
    },
  };
}
