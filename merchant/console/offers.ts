import { html, type Html } from '../../domain/basics/html';
import { formatRupees } from '../../domain/basics/money';
import type { OfferLine } from '../../domain/merchants/offer';
import { listOffers } from '../store/activity';
import { badge, time } from '../web/parts';
import { showList } from './list-page';
import type { ConsoleRoute, Visit } from './visit';

const KINDS = { accepted: 'Bid accepted', counter: 'Counter', bundle: 'Bundle' };
const STATUSES = { open: 'Open', used: 'Used', expired: 'Expired' };
const TONES = { open: 'warning', used: 'good', expired: 'plain' } as const;

export const offerRoutes: ConsoleRoute[] = [{ method: 'get', path: '/offers', handle: showOffers }];

function showOffers(visit: Visit): Promise<void> {
  return showList(visit, {
    section: 'offers',
    title: 'Offers',
    about:
      "What the shop answered when agents asked for a quote. Each product's cost and margin set how far it goes.",
    searches: 'Product or buyer',
    filters: STATUSES,
    empty: 'No agent has asked for a quote yet.',
    read: listOffers,
    columns: [
      { heading: 'Lines', cell: ({ terms }) => html`${terms.lines.map(describeLine)}` },
      { heading: 'List', numeric: true, cell: ({ terms }) => formatRupees(terms.listTotalPaise) },
      { heading: 'Offered', numeric: true, cell: ({ terms }) => formatRupees(terms.totalPaise) },
      { heading: 'Answer', cell: ({ terms }) => KINDS[terms.kind] },
      { heading: 'Made', cell: ({ createdAt }) => time(createdAt) },
      { heading: 'Status', cell: ({ status }) => badge(STATUSES[status], TONES[status]) },
    ],
  });
}

function describeLine({ quantity, title, bidUnitPricePaise: bid, unitPricePaise }: OfferLine): Html {
  return html`${quantity} × ${title}<small
      >${bid === null ? 'No bid' : `Bid ${formatRupees(bid)}`}, offered ${formatRupees(unitPricePaise)}
      each</small
    >`;
}
