import { html } from '../../domain/basics/html';
import { listLiveHolds, listMovements } from '../store/activity';
import { time } from '../web/parts';
import { showList } from './list-page';
import type { ConsoleRoute, Visit } from './visit';

const REASONS = { sale: 'Sale', cancellation: 'Cancellation', import: 'Import', adjustment: 'Adjustment' };

export const stockRoutes: ConsoleRoute[] = [
  { method: 'get', path: '/holds', handle: showHolds },
  { method: 'get', path: '/movements', handle: showMovements },
];

function showHolds(visit: Visit): Promise<void> {
  return showList(visit, {
    section: 'holds',
    title: 'Stock holds',
    about: 'Stock set aside, at a locked price, while a buyer pays. An unpaid hold lapses by itself.',
    searches: 'Product or purchase',
    empty: 'No stock is held right now.',
    read: listLiveHolds,
    columns: [
      {
        heading: 'Product',
        cell: ({ sku, title }) =>
          html`<a href="${visit.path('products', sku)}">${title}</a><small>${sku}</small>`,
      },
      { heading: 'Quantity', numeric: true, cell: ({ quantity }) => quantity },
      { heading: 'Purchase', cell: ({ purchaseId }) => html`<code>${purchaseId}</code>` },
      { heading: 'Lapses', cell: ({ expiresAt }) => time(expiresAt) },
    ],
  });
}

function showMovements(visit: Visit): Promise<void> {
  return showList(visit, {
    section: 'movements',
    title: 'Stock movements',
    about: 'Each change to the stock on hand, newest first.',
    searches: 'SKU or order',
    filters: REASONS,
    empty: 'No stock has moved yet.',
    read: listMovements,
    columns: [
      { heading: 'SKU', cell: ({ sku }) => html`<a href="${visit.path('products', sku)}">${sku}</a>` },
      { heading: 'Change', numeric: true, cell: ({ change }) => (change > 0 ? `+${change}` : `−${-change}`) },
      {
        heading: 'Reason',
        cell: ({ reason, orderId }) =>
          orderId ? html`<a href="${visit.path('orders', orderId)}">${REASONS[reason]}</a>` : REASONS[reason],
      },
      { heading: 'When', cell: ({ createdAt }) => time(createdAt) },
    ],
  });
}
