import { Argument, type Command, InvalidArgumentError } from 'commander';
import { path } from '../../client/api-client';
import { invalidField } from '../../domain/basics/refusal';
import {
  type ConsoleLink,
  parsePercent,
  type Storefront,
  type VariantsChanged,
} from '../../domain/merchants/merchant-admin';
import { rupees, wholeNumber } from '../basics/arguments';
import { clientOf } from '../basics/client';
import { show } from '../basics/output';

interface SetOptions {
  price?: number;
  cost?: number;
  margin?: number;
  stock?: number;
}

/** What only a merchant with a price list here has. */
export function shopCommands(shops: Command): void {
  shops
    .command('login-link <merchant>')
    .description("print a single-use sign-in URL for a merchant's console")
    .action(async (merchant: string, _options: object, command: Command) => {
      const link = await clientOf(command).post<ConsoleLink>(path`/v1/merchants/${merchant}/console-links`);
      show(command, link, ({ url }) => url);
    });

  shops
    .command('storefront <merchant>')
    .description('show or set whether anyone may see its price list')
    .addArgument(new Argument('[access]').choices(['public', 'private']))
    .action(async (merchant: string, access: string | undefined, _options: object, command: Command) => {
      const [client, url] = [clientOf(command), path`/v1/merchants/${merchant}/storefront`];
      const storefront = await (access
        ? client.put<Storefront>(url, { isPublic: access === 'public' })
        : client.get<Storefront>(url));
      show(command, storefront, storefront.isPublic ? ({ url }) => `Public, at ${url}` : () => 'Private.');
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
  const basisPoints = parsePercent(text);
  if (basisPoints === null) throw new InvalidArgumentError('Give a percentage from 0 to 99, such as 15.');
  return basisPoints;
}
