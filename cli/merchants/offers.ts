import { type Command, InvalidArgumentError } from 'commander';
import { randomUUID } from 'node:crypto';
import { path } from '../../client/api-client';
import { withLocalTimes } from '../../domain/basics/field-words';
import { formatRupees } from '../../domain/basics/money';
import type { Bid, Offer } from '../../domain/merchants/offer';
import type { Purchase } from '../../domain/purchases/purchase';
import { findAgent, rupees } from '../basics/arguments';
import { clientOf } from '../basics/client';
import { show, table } from '../basics/output';

export function offerCommands(merchants: Command): void {
  const offers = merchants.command('offers').description('negotiate with a merchant');

  offers
    .command('request')
    .description('ask for a quote')
    .argument(
      '<lines...>',
      'each as SKU:QUANTITY, or SKU:QUANTITY@RUPEES with a bid for one unit',
      addBid,
      [],
    )
    .requiredOption('--merchant <id>', 'the merchant')
    .option('--agent <name>', 'the agent that may use the offer')
    .action(async (items: Bid[], options: { merchant: string; agent?: string }, command: Command) => {
      const client = clientOf(command);
      const body = {
        merchantId: options.merchant,
        agentId: (await findAgent(client, options.agent)).id,
        items,
      };
      show(command, await client.post<Offer>('/v1/offers', body, randomUUID()), offerText);
    });

  offers
    .command('show <id>')
    .description('show an offer')
    .action(async (id: string, _options: object, command: Command) => {
      show(command, await clientOf(command).get<Offer>(path`/v1/offers/${id}`), offerText);
    });

  offers
    .command('accept <id>')
    .description('start the purchase of an offer')
    .action(async (offerId: string, _options: object, command: Command) => {
      const client = clientOf(command);
      const { agentId } = await client.get<Offer>(path`/v1/offers/${offerId}`);
      const purchase = await client.post<Purchase>('/v1/purchases', { offerId, agentId }, offerId);
      show(command, purchase, ({ id }) => `Its purchase is ${id}.`);
    });
}

function addBid(text: string, earlier: Bid[]): Bid[] {
  const [, sku, quantity, bid] = /^(.+):(\d{1,9})(?:@(.+))?$/.exec(text) ?? [];
  if (!sku) throw new InvalidArgumentError('Give SKU:QUANTITY or SKU:QUANTITY@RUPEES, such as PK-001:20@40.');
  return [...earlier, { sku, quantity: Number(quantity), bidUnitPricePaise: bid ? rupees(bid) : undefined }];
}

function offerText({ id, summary, lines, status, expiresAt, purchaseId, withdrawn }: Offer): string[] {
  const rows = lines.map((line) => [
    `  ${line.quantity} × ${line.title}`,
    `${formatRupees(line.unitPricePaise)} each`,
    `list ${formatRupees(line.listUnitPricePaise)}`,
  ]);
  const next = {
    open: `Until ${withLocalTimes(expiresAt)}, accept it with: countersign merchants offers accept ${id}`,
    used: `Purchase ${purchaseId} used it.`,
    expired: withdrawn ? 'The merchant has withdrawn it.' : `It expired at ${withLocalTimes(expiresAt)}.`,
  };
  return [summary, ...table(rows), next[status]];
}
