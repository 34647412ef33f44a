// A month's worth of buying, really made through the API and so all dated today. Only the demo's teams buy,
// so nothing counts against another agent, or sways what the planner picks for it.
import { randomUUID } from 'node:crypto';
import { ApiClient, path } from '../../../../client/api-client';
import type { Page } from '../../../../domain/basics/fields';
import { SetupError } from '../../../../domain/basics/settings';
import type { Payable } from '../../../../domain/payments/payables/payable';
import type { Agent, Caller, Person } from '../../../../domain/people/access';
import type { Purchase } from '../../../../domain/purchases/purchase';
import { isOpen } from '../../../../domain/purchases/states';
import { findNamed } from '../../../basics/arguments';
import { answering } from '../../../basics/terminal';
import { walkThrough } from '../../../purchases/walkthrough';
import { STORIES, type Story } from './stories';
import { namesIn } from './teams';

const TOKENS_LAST_MS = 5 * 60_000;

interface Actor {
  client: ApiClient;
  caller: Caller;
}

/** Leaves no purchase open. */
export async function makeHistory(client: ApiClient): Promise<void> {
  const owner = { client, caller: await client.get<Caller>('/v1/me') };
  const [people, agents] = [await client.all<Person>('/v1/people'), await client.all<Agent>('/v1/agents')];
  const actAs = async (name: string): Promise<Actor> => {
    const expiresAt = new Date(Date.now() + TOKENS_LAST_MS).toISOString();
    const body = { holderId: findNamed('person', people, name).id, expiresAt };
    const { token } = await client.post<{ token: string }>('/v1/tokens', body);
    const theirs = new ApiClient(client.url, { token });
    return { client: theirs, caller: await theirs.get<Caller>('/v1/me') };
  };

  await Promise.all(
    Object.entries(STORIES).map(async ([team, stories]) => {
      const names = namesIn(team);
      const cast = { member: await actAs(names.member), manager: await actAs(names.manager), owner };
      const agentId = findNamed('agent', agents, names.agent).id;
      await Promise.all(stories.map((story) => tell(story, agentId, cast)));
    }),
  );
}

async function tell(
  { items, then = [], isRejected, ...asked }: Story,
  agentId: string,
  { member, manager, owner }: Record<'member' | 'manager' | 'owner', Actor>,
): Promise<void> {
  const lines = items && Object.entries(items).map(([sku, quantity]) => ({ sku, quantity }));
  const body = { ...asked, agentId, items: lines };
  let purchase = await member.client.post<Purchase>('/v1/purchases', body, randomUUID());
  const { id } = purchase;
  const base = path`/v1/purchases/${id}`;

  for (const actor of [member, manager, owner]) {
    const terminal = answering(actor === member || !isRejected);
    if (isOpen(purchase.state)) purchase = await walkThrough(actor.client, actor.caller, terminal, id);
  }
  if (purchase.shop && purchase.payment) {
    await fetch(purchase.payment.url, { method: 'POST' });
    await member.client.post(`${base}/outcome`, { placed: true, cartHash: purchase.cart?.hash });
    purchase = await member.client.get<Purchase>(`${base}?until=confirmed`);
  }
  if (purchase.state !== (isRejected ? 'rejected' : 'confirmed'))
    throw new SetupError(`"${asked.note}" is ${purchase.state}.`);

  const steps = {
    receive: () => member.client.post(`${base}/deliveries`, { lines }),
    invoice: () =>
      owner.client.post(`${base}/invoices`, {
        number: `DEMO/${id.slice(-6)}`,
        date: new Date().toLocaleDateString('en-CA', { timeZone: 'Asia/Kolkata' }),
        totalPaise: purchase.cart?.totalPaise,
      }),
    return: () =>
      owner.client.post(`${base}/returns`, { lines: [{ ...lines?.[0], quantity: 1 }], reason: 'Faulty' }),
    async release() {
      const { items: payables } = await owner.client.get<Page<Payable>>(path`/v1/payables?purchaseId=${id}`);
      for (const { id: payableId, hash } of payables)
        await owner.client.post(path`/v1/payables/${payableId}/release`, { hash });
    },
  };
  for (const step of then) await steps[step]();
}
