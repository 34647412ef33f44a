import type { Command } from 'commander';
import { path } from '../../client/api-client';
import type { Briefing } from '../../domain/authority/approvals/briefing';
import { limitText } from '../../domain/authority/budget';
import { formatRupees } from '../../domain/basics/money';
import { invalidField } from '../../domain/basics/refusal';
import type { Purchase } from '../../domain/purchases/purchase';
import type { Requisition } from '../../domain/requisitions/requisition';
import { isRequisitionId } from '../../domain/requisitions/states';
import { clientOf } from '../basics/client';
import { show } from '../basics/output';
import { cartText, statusText } from './purchase-text';
import { lowerRequisition } from './requisitions/commands';
import { proposalText } from './requisitions/text';

const urlOf = (id: string): string =>
  isRequisitionId(id) ? path`/v1/requisitions/${id}` : path`/v1/purchases/${id}`;

export function reviewCommands(purchases: Command): void {
  purchases
    .command('review <id>')
    .description(
      'show what an approver needs: who is asked, the budget left, the last prices and any questions',
    )
    .action(async (id: string, _options: object, command: Command) => {
      const client = clientOf(command);
      const asked = await client.get<Purchase | Requisition>(urlOf(id));
      const briefing = await client.get<Briefing>(`${urlOf(id)}/approval`);
      show(command, briefing, () => [
        ...('carts' in asked ? proposalText(asked) : cartText(asked)),
        ...(asked.note ? [`Note: ${asked.note}`] : []),
        ...briefing.lastPrices.map(
          ({ sku, unitPricePaise }) => `${sku} last cost ${formatRupees(unitPricePaise)}.`,
        ),
        ...briefing.budgets.map(limitText),
        ...briefing.steps.map(
          ({ who, approvedBy }, index) =>
            `Step ${index + 1}, ${who}: ${approvedBy ? `${approvedBy} approved` : 'open'}.`,
        ),
        ...messagesText(briefing),
        `It is waiting for ${briefing.asked.map(({ name }) => name).join(' or ') || 'nobody'}.`,
      ]);
    });

  purchases
    .command('say <id> <text>')
    .description("ask the requester a question, or answer an approver's")
    .action(async (id: string, text: string, _options: object, command: Command) => {
      show(command, await clientOf(command).post<Briefing>(`${urlOf(id)}/messages`, { text }), messagesText);
    });

  purchases
    .command('lower <id> <sku=quantity...>')
    .description("buy less of what waits for you; 0 drops a line, and a requisition's lines go by number")
    .option('--cart-hash <hash>', 'only if the cart is still this one (default: the current cart)')
    .action(async (id: string, lines: string[], options: { cartHash?: string }, command: Command) => {
      if (isRequisitionId(id)) return lowerRequisition(command, id, lines, options.cartHash);
      const client = clientOf(command);
      const items = lines.map((line) => {
        const [, sku, quantity] = /^(.+)=(\d{1,4})$/s.exec(line) ?? [];
        if (!sku) throw invalidField(line, 'must be written as SKU=QUANTITY');
        return { sku, quantity: Number(quantity) };
      });
      const cartHash =
        options.cartHash ?? (await client.get<Purchase>(path`/v1/purchases/${id}`)).cart?.hash ?? 'none';
      show(
        command,
        await client.post<Purchase>(path`/v1/purchases/${id}/quantities`, { cartHash, items }),
        statusText,
      );
    });
}

function messagesText({ messages }: Briefing): string[] {
  return messages.map(({ from, text }) => `${from}: ${text}`);
}
