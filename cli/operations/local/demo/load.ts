// The demo's merchants, brands, address and GSTINs are fictional.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type ApiClient, path } from '../../../../client/api-client';
import { uploadCatalog } from '../../../../client/upload-catalog';
import type { Envelope } from '../../../../domain/authority/envelope';
import type { Policy } from '../../../../domain/authority/policy/schema';
import type { MerchantChange } from '../../../../domain/merchants/register';
import type { Merchant } from '../../../../domain/merchants/catalog';
import type { Agent } from '../../../../domain/people/access';
import type { NewAddress } from '../../../../domain/people/address';
import { loadDemoTeams, namesIn, STUDIO, WORKSHOP } from './teams';

export const OFFICE_AGENT = 'Office buyer';
export const IT_AGENT = 'IT buyer';

const DEMO_MERCHANTS = { paperkite: 'Paperkite Office Supplies', voltyard: 'Voltyard Electronics' };

/** One is in the office's own state and one is not, so that both ways of splitting GST show. */
const TERMS: Record<string, MerchantChange> = {
  paperkite: { gstin: '29ZZZCP0001Z1Z6' },
  voltyard: { gstin: '27ZZZCV0002Z1Z3', shipping: { flatPaise: 4_000, freeFromPaise: 25_000 } },
};
const DEMO_SHOP = { id: 'fernway', kind: 'ucp', name: 'Fernway Plants', category: 'office' };

const DEMO_PAYEE = {
  id: 'cloudmoor',
  kind: 'payee',
  name: 'Cloudmoor Hosting',
  category: 'it',
  payment: {
    rail: 'payout',
    bankAccount: { name: 'Cloudmoor Hosting', ifsc: 'DEMO0000001', accountNumber: '000000004821' },
  },
};

const TEAM_NAMES = [STUDIO, WORKSHOP].map(namesIn);

/** Anything else in a demo's folder is somebody's own. */
export const DEMO_HAS = {
  agents: [OFFICE_AGENT, IT_AGENT, ...TEAM_NAMES.map(({ agent }) => agent)],
  people: TEAM_NAMES.flatMap(({ manager, member }) => [manager, member]),
  merchants: [...Object.keys(DEMO_MERCHANTS), DEMO_SHOP.id, DEMO_PAYEE.id],
};

const IT_POLICY: Policy = {
  maxBasketPaise: 25_000_000,
  hourlySpendPaise: 50_000_000,
  checkoutsPerHour: 10,
  allowedCategories: ['it', 'laptop'],
  approvalAbovePaise: 1_000_000,
};

const ADDRESS: NewAddress = {
  label: 'Demo office',
  recipient: 'Front desk',
  line1: '1 Example Road',
  city: 'Bengaluru',
  state: 'Karnataka',
  postalCode: '560001',
  gstin: '29ZZZCD0003Z1ZG',
};

/** Goes through the API like any owner. Each step looks first, so a load that was interrupted can run again. */
export async function loadDemo(
  client: ApiClient,
  simulatorUrl: string | null,
): Promise<{ agentToken: string }> {
  for (const [id, name] of Object.entries(DEMO_MERCHANTS)) {
    await uploadCatalog(client, id, new Blob([await readFile(join(__dirname, `${id}.csv`))]), { name });
    await client.patch(path`/v1/merchants/${id}`, TERMS[id] ?? {});
  }
  await client.patch('/v1/organization', { name: 'Demo Company', email: 'purchasing@example.com' });
  const merchants = await client.all<Merchant>('/v1/merchants');
  if (simulatorUrl && !merchants.some(({ id }) => id === DEMO_SHOP.id))
    await client.post('/v1/merchants', { ...DEMO_SHOP, url: `${simulatorUrl}/shops/${DEMO_SHOP.id}` });
  if (!merchants.some(({ id }) => id === DEMO_PAYEE.id)) await client.post('/v1/merchants', DEMO_PAYEE);
  if ((await client.all('/v1/addresses')).length === 0) await client.post('/v1/addresses', ADDRESS);

  const agents = await client.all<Agent>('/v1/agents');
  const ensureAgent = async (name: string): Promise<Agent> =>
    agents.find((agent) => agent.name === name) ?? client.post<Agent>('/v1/agents', { name });
  const office = await ensureAgent(OFFICE_AGENT);
  await client.put(path`/v1/agents/${(await ensureAgent(IT_AGENT)).id}/policy`, IT_POLICY);
  if (!(await client.all<Envelope>('/v1/envelopes')).some(({ agentId }) => agentId === office.id)) {
    await client.post('/v1/envelopes', {
      agentId: office.id,
      merchantId: 'paperkite',
      limitPaise: 1_000_000,
    });
  }
  await loadDemoTeams(client);
  const { token } = await client.post<{ token: string }>('/v1/tokens', { holderId: office.id });
  return { agentToken: token };
}
