import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { browserTest, button, expectAccessible, screenshots, useBrowser } from '../support/browser';
import { newBuyer, newPerson, pay } from '../support/buyer';
import { useStack } from '../support/stack';

const stack = useStack();
const browser = useBrowser(stack);

/** What an assistant keeps for the SDK's OAuth client. */
function newAssistant(redirectUrl) {
  const kept = { client: undefined, tokens: undefined, verifier: undefined, consentUrl: undefined };
  const authProvider = {
    redirectUrl,
    clientMetadata: { client_name: 'Desk assistant', redirect_uris: [redirectUrl] },
    state: () => 'a b&c',
    clientInformation: () => kept.client,
    saveClientInformation: (client) => void (kept.client = client),
    tokens: () => kept.tokens,
    saveTokens: (tokens) => void (kept.tokens = tokens),
    invalidateCredentials: () => void (kept.tokens = undefined),
    codeVerifier: () => kept.verifier,
    saveCodeVerifier: (verifier) => void (kept.verifier = verifier),
    redirectToAuthorization: (url) => void (kept.consentUrl = url.href),
  };
  const transport = () => new StreamableHTTPClientTransport(new URL(`${stack.url}/mcp`), { authProvider });
  return { kept, transport, client: new Client({ name: 'test', version: '1' }) };
}

browserTest("the SDK's client gets from a bare URL, through consent, to a confirmed purchase", async () => {
  const { agentId, merchantId } = await newBuyer(stack);
  const person = await newPerson(stack, 'requester', { agentIds: [agentId] });
  const callback = `${stack.url}/callback`;
  const { kept, transport, client } = newAssistant(callback);
  const first = transport();
  await expect(client.connect(first)).rejects.toThrow('Unauthorized');

  const page = await browser.open(kept.consentUrl, { as: person });
  await page.route('**/callback?*', (route) => route.fulfill({ body: 'Back at the assistant.' }));
  await page.getByText('Desk assistant').waitFor();
  await expectAccessible(page);
  await screenshots(page, 'consent');
  await button(page, 'Allow').click();
  await page.waitForURL('**/callback?*');
  const answer = new URL(page.url()).searchParams;
  expect(answer.get('state')).toBe('a b&c');
  await first.finishAuth(answer.get('code'));

  await client.connect(transport());
  const call = async (name, input) => (await client.callTool({ name, arguments: input })).structuredContent;
  const items = [{ sku: 'NOTE', quantity: 2 }];
  const started = await call('start_purchase', { merchantId, items, idempotencyKey: 'first' });
  await pay(stack, started);
  // An hour passes, and the client refreshes by itself.
  await stack.sql('update tokens set expires_at = now() where connection_id is not null');
  expect((await call('get_purchase', { purchaseId: started.id, until: ['confirmed'] })).state).toBe(
    'confirmed',
  );
  expect(await person.get(`/v1/purchases/${started.id}`)).toMatchObject({
    agentId,
    requestedBy: { id: person.id },
  });

  await page.goto('/connections');
  await button(page, 'Revoke').waitFor();
  await expectAccessible(page);
  await screenshots(page, 'connections');
  await button(page, 'Revoke').click();
  await button(page.getByRole('dialog'), 'Revoke').click();
  await page.getByText('No assistant is connected.').waitFor();
  await expect(call('get_budget', {})).rejects.toThrow('Unauthorized');
  await client.close();
});
