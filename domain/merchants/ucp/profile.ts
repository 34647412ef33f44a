// What a shop publishes at /.well-known/ucp, and what a buyer publishes about itself.
import { z } from 'zod';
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

/** Countersign as a buyer. It has no payment handler, because it never holds a means of paying a shop. */
export function agentProfile(version: UcpVersion): object {
  return {
    ucp: {
      version,
      services: { [UCP_SHOPPING]: [ucpService(version, 'mcp'), ucpService(version, 'rest')] },
      capabilities: ucpCapabilities(version, [
        'catalog.search',
        'catalog.lookup',
        'checkout',
        'fulfillment',
        'order',
      ]),
      payment_handlers: {},
    },
  };
}
