// Reads a shop's profile, and chooses the release and the transport to speak.
import { type EcKey, ecKeySchema } from '../../../domain/basics/es256';
import { asksForAp2, type UcpProfile, ucpProfileSchema } from '../../../domain/merchants/ucp/profile';
import { UCP_SHOPPING, UCP_VERSIONS, type UcpVersion } from '../../../domain/merchants/ucp/protocol';
import type { Outbound } from '../../outbound';
import { exchange, Unusable } from './http';

const WELL_KNOWN = '/.well-known/ucp';
const MOST_KEYS = 10;

export interface Service {
  version: UcpVersion;
  transport: 'mcp' | 'rest';
  endpoint: string;
  /** Such as "catalog.search". */
  capabilities: string[];
  /** What it signs checkouts with. Empty unless it asks for AP2 mandates. */
  ap2Keys: EcKey[];
}

/** The address under which a shop publishes its profile. People paste that of any of its pages. */
export async function locateShop(outbound: Outbound, given: string): Promise<string> {
  const flaw = outbound.flawOf(given);
  if (flaw) throw new Unusable(flaw);
  const { origin, pathname } = new URL(given);
  const url = origin + pathname.replace(/\/+$/, '').replace(WELL_KNOWN, '');
  return discover(outbound, url).then(
    () => url,
    async (error: unknown) => {
      if (url === origin || !(error instanceof Unusable)) throw error;
      return discover(outbound, origin).then(
        () => origin,
        () => Promise.reject(error),
      );
    },
  );
}

export async function discover(outbound: Outbound, url: string): Promise<Service> {
  const newest = await readProfile(outbound, url + WELL_KNOWN);
  const older = UCP_VERSIONS.map((version) => newest.supported_versions?.[version]).find(Boolean);
  const profile = older && !versionOf(newest) ? await readProfile(outbound, older) : newest;
  const version = versionOf(profile);
  if (!version) throw new Unusable(`speaks neither UCP ${UCP_VERSIONS.join(' nor ')}`);

  const services = (profile.services[UCP_SHOPPING] ?? []).toSorted(
    (a, b) => Number(b.version === version) - Number(a.version === version),
  );
  const [service] = services.flatMap(({ transport, endpoint }) =>
    endpoint && (transport === 'mcp' || transport === 'rest') ? ({ transport, endpoint } as const) : [],
  );
  if (!service) throw new Unusable('offers shopping over neither MCP nor REST');
  const flaw = outbound.flawOf(service.endpoint);
  if (flaw) throw new Unusable(`has an endpoint that ${flaw}`);

  const capabilities = Object.keys(profile.capabilities ?? {}).map((name) =>
    name.replace(`${UCP_SHOPPING}.`, ''),
  );
  if (!capabilities.includes('checkout')) throw new Unusable('offers no checkout');
  return { version, ...service, capabilities, ap2Keys: asksForAp2(profile, version) ? profile.keys : [] };
}

function versionOf(profile: UcpProfile['ucp']): UcpVersion | undefined {
  return UCP_VERSIONS.find((version) => version === profile.version);
}

async function readProfile(outbound: Outbound, url: string): Promise<UcpProfile['ucp'] & { keys: EcKey[] }> {
  const { status, json } = await exchange(outbound, url, { method: 'GET' });
  const profile = status === 200 && ucpProfileSchema.safeParse(json).data;
  if (!profile) throw new Unusable(`publishes no UCP profile at ${WELL_KNOWN}`);
  const keys = [...profile.keys, ...profile.signing_keys].flatMap(
    (key) => ecKeySchema.safeParse(key).data ?? [],
  );
  return { ...profile.ucp, keys: keys.slice(0, MOST_KEYS) };
}
