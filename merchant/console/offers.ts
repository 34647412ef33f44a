import { html, type Html } from '../../domain/basics/html';
import { formatRupees } from '../../domain/basics/money';
import type { OfferLine } from '../../domain/merchants/offer';
import { listOffers, OFFER_KINDS, OFFER_STATUSES, type OfferRecord } from '../store/activity';
import { withdrawOffer } from '../store/offers';
import { badge, notice, time } from '../web/parts';
import { showList } from './list-page';
import type { ConsoleRoute, Visit } from './visit';

const TONES = { open: 'warning', used: 'good', expired: 'plain', withdrawn: 'plain' } as const;

export const offerRoutes: ConsoleRoute[] = [
  { method: 'get', path: '/offers', handle: showOffers },
  { method: 'post', path: '/offers/:id/withdrawal', handle: withdraw },
];

function showOffers(visit: Visit, before?: Html): Promise<void> {
  return showList(visit, {
    section: 'offers',
    title: 'Offers',
    about:
      "What the shop answered when agents asked for a quote. Each product's cost and margin set how far it goes, and an offer lapses if they rise past it.",
    searches: 'Product or buyer',
    filters: OFFER_STATUSES,
    before,
    empty: 'No agent has asked for a quote yet.',
    read: listOffers,
    columns: [
      { heading: 'Lines', cell: ({ terms }) => html`${terms.lines.map(describeLine)}` },
      { heading: 'List', numeric: true, cell: ({ terms }) => formatRupees(terms.listTotalPaise) },
      { heading: 'Offered', numeric: true, cell: ({ terms }) => formatRupees(terms.totalPaise) },
      { heading: 'Answer', cell: ({ terms }) => OFFER_KINDS[terms.kind] },
      { heading: 'Made', cell: ({ createdAt }) => time(createdAt) },
      { heading: 'Status', cell: (offer) => statusCell(visit, offer) },
    ],
  });
}

function statusCell(visit: Visit, { id, status, terms }: OfferRecord): Html {
  return html`${badge(OFFER_STATUSES[status], TONES[status])}
  ${
    status === 'open' &&
    html`<form method="post" action="${visit.path('offers', id, 'withdrawal')}">
      <button class="danger" aria-label="Withdraw the offer of ${formatRupees(terms.totalPaise)}">
        Withdraw
      </button>
    </form>`
  }`;
}

async function withdraw(visit: Visit): Promise<void> {
  if (await withdrawOffer(visit.store, visit.shop.id, visit.id)) return visit.finish('withdrawn', 'offers');
  visit.response.status(409);
  return showOffers(visit, notice('The offer is not open: a purchase has used it meanwhile.', 'bad'));
}

function describeLine({ quantity, title, bidUnitPricePaise: bid, unitPricePaise }: OfferLine): Html {
  return html`${quantity} × ${title}<small
      >${bid === null ? 'No bid' : `Bid ${formatRupees(bid)}`}, offered ${formatRupees(unitPricePaise)}
      each</small
    >`;
}
