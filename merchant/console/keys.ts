import { createHmac, randomUUID } from 'node:crypto';
import { z } from 'zod';
import { text } from '../../domain/basics/fields';
import { html, type Html } from '../../domain/basics/html';
import { addKey, type KeyRecord, listKeys, revokeKey } from '../store/api-keys';
import type { Scope } from '../store/scopes';
import { badge, field, notice, time } from '../web/parts';
import { asTyped, type Mistakes, readForm } from './forms';
import { showList } from './list-page';
import { sessionOf } from './sign-in';
import type { ConsoleRoute, Visit } from './visit';

/** A key made here cannot open the console, or it could outlive its own revocation by making another. */
const GRANTABLE: Record<Exclude<Scope, 'console:sign-in'>, string> = {
  'catalog:read': 'Search products and get quotes',
  'catalog:write': 'Import catalogs; change prices, costs and stock',
  'offers:write': 'Ask for negotiated offers',
  'orders:read': 'Read orders and holds',
  'orders:write': 'Redeem offers, hold stock, place and cancel orders',
  'orders:ship': 'Mark orders as shipped, or decline them',
};

const keyForm = z.object({
  formId: text(100).default(randomUUID),
  name: z.string().trim().min(1, 'Give the key a name.').pipe(text(80)),
  scopes: z.preprocess(
    (ticked) => [ticked ?? []].flat(),
    z.array(z.enum(Object.keys(GRANTABLE) as Scope[])).min(1, 'Choose at least one scope.'),
  ),
});

export const keyRoutes: ConsoleRoute[] = [
  { method: 'get', path: '/keys', handle: showKeys },
  { method: 'post', path: '/keys', handle: create },
  { method: 'post', path: '/keys/:id/revocation', handle: revoke },
];

function showKeys(visit: Visit, before?: Html, mistakes?: Mistakes): Promise<void> {
  return showList(visit, {
    section: 'keys',
    title: 'API keys',
    about:
      "Keys for this shop alone. Countersign's own keys come from the service's environment, and are not listed.",
    searches: 'Name or scope',
    filters: { active: 'Active', revoked: 'Revoked' },
    empty: 'This shop has no keys of its own yet.',
    read: listKeys,
    before,
    after: newKeyForm(visit, mistakes),
    columns: [
      { heading: 'Name', cell: ({ name }) => name },
      {
        heading: 'Scopes',
        cell: ({ scopes }) => html`${scopes.map((scope) => html`<code>${scope}</code> `)}`,
      },
      { heading: 'Created', cell: ({ createdAt }) => time(createdAt) },
      {
        heading: 'Access',
        cell: (key) => (key.revokedAt ? badge('Revoked', 'plain') : revokeButton(visit, key)),
      },
    ],
  });
}

function revokeButton(visit: Visit, { id, name }: KeyRecord): Html {
  return html`<form method="post" action="${visit.path('keys', id, 'revocation')}">
    <button class="danger" aria-label="Revoke ${name}">Revoke</button>
  </form>`;
}

function newKeyForm(visit: Visit, mistakes?: Mistakes): Html {
  const ticked = [mistakes?.typed.scopes].flat();
  const choices = Object.entries(GRANTABLE).map(
    ([scope, meaning]) =>
      html`<label class="choice">
        <input type="checkbox" name="scopes" value="${scope}" ${ticked.includes(scope) && 'checked'} />
        <span><code>${scope}</code> ${meaning}</span>
      </label>`,
  );
  return html`<form class="card" method="post" action="${visit.path('keys')}">
    <h2>New key</h2>
    <input type="hidden" name="formId" value="${randomUUID()}" />
    ${field(asTyped({ name: 'name', label: 'Key name', hint: 'What will use it, such as "Warehouse".' }, mistakes))}
    <fieldset>
      <legend>Scopes</legend>
      ${choices} ${mistakes?.errors.scopes && html`<small class="error">${mistakes.errors.scopes}</small>`}
    </fieldset>
    <button class="primary">Create the key</button>
  </form>`;
}

async function create(visit: Visit): Promise<void> {
  const form = readForm(visit, keyForm);
  if ('errors' in form) return showKeys(visit, notice(Object.values(form.errors).join(' '), 'bad'), form);
  // Drawn from the session's secret and the form, so a double click or a reload shows the same key and makes no other.
  const key = `shop_key_${createHmac('sha256', sessionOf(visit.request) ?? randomUUID())
    .update(JSON.stringify(form.values))
    .digest('base64url')}`;
  if (!(await addKey(visit.store, visit.shop.id, key, form.values.name, [...new Set(form.values.scopes)])))
    return visit.finish('revoked', 'keys');
  return showKeys(
    visit,
    notice(html`Copy this key now; it is not shown again. <code class="secret">${key}</code>`, 'good'),
  );
}

async function revoke(visit: Visit): Promise<void> {
  await revokeKey(visit.store, visit.shop.id, visit.id);
  visit.finish('revoked', 'keys');
}
