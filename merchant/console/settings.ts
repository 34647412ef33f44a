import { z } from 'zod';
import { text } from '../../domain/basics/fields';
import { html } from '../../domain/basics/html';
import { changeShop } from '../store/shops';
import { field, notice } from '../web/parts';
import { asTyped, marginBox, marginText, type Mistakes, readForm } from './forms';
import type { ConsoleRoute, Visit } from './visit';

const settingsForm = z.object({
  name: z.string().trim().min(1, 'Give the shop a name.').pipe(text(120)),
  margin: marginBox,
});

export const settingsRoutes: ConsoleRoute[] = [
  { method: 'get', path: '/settings', handle: showSettings },
  { method: 'post', path: '/settings', handle: saveSettings },
];

function showSettings(visit: Visit, mistakes?: Mistakes): void {
  const { name, marginBasisPoints } = visit.shop;
  const margin = {
    name: 'margin',
    label: 'Least margin (%)',
    value: marginText(marginBasisPoints),
    hint: 'The share of a negotiated price that stays above the cost, for products with no margin of their own.',
  };
  visit.show({
    title: 'Settings',
    content: html`${mistakes && notice('Nothing was saved. See the marked box.', 'bad')}
      <h1>Settings</h1>
      <div class="columns">
        <form class="card" method="post" action="${visit.path('settings')}">
          ${field(asTyped({ name: 'name', label: 'Shop name', value: name }, mistakes))}
          ${field(asTyped({ ...margin, inputMode: 'decimal' }, mistakes))}
          <button class="primary">Save</button>
        </form>
      </div>`,
  });
}

async function saveSettings(visit: Visit): Promise<void> {
  const form = readForm(visit, settingsForm);
  if ('errors' in form) return showSettings(visit, form);
  await changeShop(visit.store, visit.shop.id, {
    name: form.values.name,
    marginBasisPoints: form.values.margin,
  });
  visit.finish('saved', 'settings');
}
