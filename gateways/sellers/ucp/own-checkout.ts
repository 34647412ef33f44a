// The part of a UCP shop's checkout that comes after the mandate.
import { CURRENCY } from '../../../domain/basics/money';
import type { OwnCheckout, Standing } from '../../../domain/merchants/seller';
import type { UcpCheckout } from '../../../domain/merchants/ucp/checkout';
import { complaintOf, pricingOfCheckout } from '../../../domain/merchants/ucp/pricing';
import { isSoldByPiece, shopText } from '../../../domain/merchants/ucp/protocol';
import { goesElsewhere } from '../../../domain/merchants/ucp/requests';
import type { Delivery } from '../../../domain/people/address';
import type { Checkouts } from './checkouts';
import type { Answer, Connection } from './connection';

const LONGEST_URL = 4_000;

export function ownCheckout(connection: Connection, checkouts: () => Promise<Checkouts>): OwnCheckout {
  /** A person will open it, so it is held to the same rules as a URL that we would call. */
  const linkOf = (url: string | null | undefined): string | null =>
    url && url.length <= LONGEST_URL && !connection.outbound.flawOf(url) ? new URL(url).href : null;

  function standingOf(answer: Answer<UcpCheckout>, delivery: Delivery | null): Standing {
    if (!answer.value)
      return {
        status: 'unknown',
        detail: `The shop no longer shows the checkout. ${complaintOf(answer.messages)}`,
      };
    const { id, status, currency, order, messages, line_items: lines, continue_url: url } = answer.value;
    if (status === 'canceled') return { status: 'cancelled' };
    if (status === 'complete_in_progress') return { status: 'working' };
    const report = {
      pricing: currency === CURRENCY ? pricingOfCheckout(answer.value) : null,
      isByPiece: lines.every(({ item }) => isSoldByPiece(item.quantity_unit)),
      goesElsewhere: delivery !== null && goesElsewhere(answer.value, delivery),
    };
    if (status === 'completed')
      return {
        status: 'placed',
        orderId: shopText(order?.id ?? id, 2_000),
        url: linkOf(order?.permalink_url),
        report,
      };
    const detail = complaintOf(messages?.filter(({ type }) => type === 'error') ?? []);
    return {
      status: 'open',
      needsPerson: status === 'requires_escalation',
      url: linkOf(url),
      detail,
      report,
    };
  }

  return {
    look: (deal, delivery) =>
      connection.inTurn(async () => standingOf(await (await checkouts()).read(deal), delivery)),

    complete: (deal, delivery, ap2Mandate) =>
      connection.inTurn(async () => {
        const answer = await (await checkouts()).complete(deal, ap2Mandate);
        if (answer.value) return standingOf(answer, delivery);
        // A refusal may only mean that an earlier try got through.
        const standing = standingOf(await (await checkouts()).read(deal), delivery);
        return standing.status === 'open'
          ? {
              ...standing,
              url: linkOf(answer.continueUrl) ?? standing.url,
              detail: complaintOf(answer.messages),
            }
          : standing;
      }),

    abandon: (deal, delivery) =>
      connection.inTurn(async () => {
        const answer = await (await checkouts()).cancel(deal);
        return standingOf(answer.value ? answer : await (await checkouts()).read(deal), delivery);
      }),
  };
}
