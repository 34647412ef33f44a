// Pages that say where things are: the list of shops, and the way in for agents.
import { html } from '../../domain/basics/html';
import type { Shop, ShopSummary } from '../store/shops';
import type { Page } from '../web/layout';
import { count, facts } from '../web/parts';
import { shopPath } from '../web/paths';
import type { Site } from '../web/settings';

export function shopsPage(shops: ShopSummary[]): Page {
  const cards = shops.map(
    ({ id, name, onSale }) =>
      html`<li class="card">
        <a href="${shopPath(id)}">${name}</a><small>${count(onSale, 'product')}</small>
      </li>`,
  );
  return {
    title: 'Shops',
    content: html`<h1>Shops that agents can buy from</h1>
      ${
        shops.length > 0
          ? html`<ul class="goods">
              ${cards}
            </ul>`
          : html`<p class="card empty">
              There is no shop yet. Make one with
              <code>npx countersign catalog import FILE --merchant ID</code>
            </p>`
      }
      <p><a href="/agents">For agents</a> · <a href="/console">Merchant console</a></p>`,
  };
}

/** For one shop, or with none for all of them. */
export function agentsPage({ mcpUrl }: Site, shop?: Shop): Page {
  const server = { type: 'http', url: mcpUrl, headers: { Authorization: 'Bearer AGENT_TOKEN' } };
  return {
    title: 'For agents',
    content: html`<article class="card prose">
      <h1>Buy ${shop && `from ${shop.name} `}through an agent</h1>
      <p>
        An agent can search, compare, negotiate and start a purchase over MCP. It cannot authorize the
        spending: a person does, or a limit that a person set beforehand.
      </p>
      ${facts([
        ['MCP endpoint', html`<code>${mcpUrl}</code>`],
        ['Transport', 'Streamable HTTP'],
        ['Credential', "An agent's token, which a Countersign owner issues"],
        [
          'First tool to call',
          html`<code>search_catalog</code>${shop && html`, with the merchant id <code>${shop.id}</code>`}`,
        ],
      ])}
      <h2>Client configuration</h2>
      <pre>${JSON.stringify({ mcpServers: { countersign: server } }, null, 2)}</pre>
      <h2>Without a token</h2>
      <p>
        Each product page carries schema.org JSON-LD with the live price and availability, and the
        <a href="/sitemap.xml">sitemap</a> lists them all.
        ${shop && html`The whole catalog is in <a href="${shopPath(shop.id, 'catalog.jsonld')}">one JSON-LD file</a>.`}
      </p>
    </article>`,
  };
}

/** The same directions in the llms.txt format. Shops go by their ids, since a name could be read as Markdown. */
export function llmsText({ mcpUrl, publicUrl }: Site, shops: ShopSummary[]): string {
  return [
    '# Shops that agents can buy from',
    '',
    `> Search and buy over MCP (Streamable HTTP) at ${mcpUrl}, with an agent's token as a Bearer credential.`,
    '',
    '## Catalogs as JSON-LD',
    '',
    ...shops.map(({ id }) => `- [${id}](${publicUrl}${shopPath(id, 'catalog.jsonld')})`),
    '',
  ].join('\n');
}
