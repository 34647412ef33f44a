import { type Command, InvalidArgumentError } from 'commander';
import { path } from '../../client/api-client';
import { invalidField } from '../../domain/basics/refusal';
import type { Merchant } from '../../domain/merchants/catalog';
import { type ConsoleLink, parseMargin, type VariantsChanged } from '../../domain/merchants/merchant-admin';
import { rupees, wholeNumber } from '../basics/arguments';
import { clientOf } from '../basics/client';
import { show, showList } from '../basics/output';

interface SetOptions {
  price?: number;
  cost?: number;
  margin?: number;
  stock?: number;
}

export function shopCommands(program: Command): void {
  const shops = program
    .command('shops')
    .description("list merchants, open a merchant's console, set prices and costs");

  shops
    .command('list', { isDefault: true })
    .description('list merchants')
    .action(async (_options: object, command: Command) => {
      showList(command, await clientOf(command).all<Merchant>('/v1/merchants'), {
        ID: ({ id }) => id,
        NAME: ({ name }) => name,
      });
    });

  shops
    .command('login-link <merchant>')
    .description("print a single-use sign-in URL for a merchant's console")
    .action(async (merchant: string, _options: object, command: Command) => {
      const link = await clientOf(command).post<ConsoleLink>(path`/v1/merchants/${merchant}/console-links`);
      show(command, link, ({ url }) => url);
    });

  shops
    .command('set <merchant> <sku>')
    .description("change a product's price, cost, margin or stock")
    .option('--price <rupees>', 'the list price', rupees)
    .option('--cost <rupees>', 'what it costs the merchant; without one it is never discounted', rupees)
    .option('--margin <percent>', 'the least margin that an offer keeps', margin)
    .option('--stock <count>', 'the stock on hand', wholeNumber)
    .action(async (merchant: string, sku: string, options: SetOptions, command: Command) => {
      if (Object.keys(options).length === 0)
        throw invalidField('options', 'give --price, --cost, --margin or --stock');
      const { price: pricePaise, cost: costPaise, margin: marginBasisPoints, stock: onHand } = options;
      const reply = await clientOf(command).post<VariantsChanged>(
        path`/v1/merchants/${merchant}/product-changes`,
        {
          changes: [{ sku, pricePaise, costPaise, marginBasisPoints, onHand }],
        },
      );
      show(command, reply, () => `Changed ${sku} at ${merchant}.`);
    });
}

function margin(text: string): number {
  const basisPoints = parseMargin(text);
  if (basisPoints === null) throw new InvalidArgumentError('Give a percentage from 0 to 99, such as 15.');
  return basisPoints;
}
