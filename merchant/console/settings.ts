import { z } from 'zod';
import { text } from '../../domain/basics/fields';
import { html } from '../../domain/basics/html';
import { changeShop, lockShop, type Shop } from '../store/shops';
import { field, notice } from '../web/parts';
import { type Boxes, readEdit, shownInputs } from './edits';
import { asTyped, marginBox, marginText, type Mistakes } from './forms';
import type { ConsoleRoute, Visit } from './visit';

const settingsForm = z.object({
  name: z.string().trim().min(1, 'Give the shop a name.').pipe(text(120)),
  address: z
    .string()
    .trim()
    .pipe(text(300).or(z.literal(''))),
  margin: marginBox,
});

export const settingsRoutes: ConsoleRoute[] = [
  { method: 'get', path: '/settings', handle: showSettings },
  { method: 'post', path: '/settings', handle: saveSettings },
];

const boxesOf = ({ name, address, marginBasisPoints }: Shop): Boxes => ({
  name,
  address: address ?? '',
  margin: marginText(marginBasisPoints),
});

function showSettings(visit: Visit, mistakes?: Mistakes, shown = boxesOf(visit.shop)): void {
  const margin = {
    name: 'margin',
    label: 'Least margin (%)',
    value: shown.margin,
    hint: 'The share of a negotiated price that stays above the cost, for products with no margin of their own.',
  };
  visit.show({
    title: 'Settings',
    content: html`${mistakes && notice('Nothing was saved. See the marked box.', 'bad')}
      <h1>Settings</h1>
      <div class="columns">
        <form class="card" method="post" action="${visit.path('settings')}">
          ${shownInputs(shown)}
          ${field(asTyped({ name: 'name', label: 'Shop name', value: shown.name }, mistakes))}
          ${field(asTyped({ name: 'address', label: 'Address', hint: 'GST invoices must show it.', value: shown.address }, mistakes))}
          ${field(asTyped({ ...margin, inputMode: 'decimal' }, mistakes))}
          <button class="primary">Save</button>
        </form>
      </div>`,
  });
}

async function saveSettings(visit: Visit): Promise<void> {
  const refused = await visit.store.transaction().execute(async (transaction) => {
    const shown = boxesOf(await lockShop(transaction, visit.shop.id));
    const form = readEdit(visit, settingsForm, shown);
    if ('errors' in form) return { ...form, shown };
    await changeShop(transaction, visit.shop.id, {
      name: form.values.name,
      address: form.values.address || null,
      marginBasisPoints: form.values.margin,
    });
    return undefined;
  });
  return refused ? showSettings(visit, refused, refused.shown) : visit.finish('saved', 'settings');
}
