import { z } from 'zod';
import { listAddresses } from '../../../../db/people/addresses';
import { id, merchantId, pageQuery, positivePaise } from '../../../../domain/basics/fields';
import { addressSchema } from '../../../../domain/people/address';
import { draftCartSchema, draftLinesSchema } from '../../../../domain/shopping/draft-cart';
import { checkOutDraft, updateDraft, viewDraft } from '../../draft-carts';
import { progressSchema } from './progress';
import { settledProgress, startGuarded } from './purchases';
import { idempotencyKey, tool } from './session';

export const viewCart = tool({
  name: 'view_cart',
  title: 'View the cart',
  description: "Shows the cart at today's prices, by merchant. A cart holds no stock and no budget.",
  effect: 'reads',
  input: z.strictObject({}),
  output: draftCartSchema,
  run: ({ context, cartId }) => viewDraft(context, cartId),
});

export const updateCart = tool({
  name: 'update_cart',
  title: 'Add, change or remove cart lines',
  description:
    'Sets the quantity of each line given, and leaves the others alone. A quantity of 0 removes a line.',
  effect: 'changes',
  input: z.strictObject({ items: draftLinesSchema.min(1), idempotencyKey }),
  output: draftCartSchema,
  run: ({ context, cartId }, { items, idempotencyKey }) =>
    updateDraft(context, cartId, { items }, idempotencyKey),
});

export const listAddressesTool = tool({
  name: 'list_addresses',
  title: 'List saved addresses',
  description: 'Lists the delivery addresses that a person has saved. Goods go nowhere else.',
  effect: 'reads',
  input: z.strictObject({ cursor: pageQuery.shape.cursor }),
  output: z.object({
    items: z.array(
      addressSchema.pick({
        id: true,
        label: true,
        isDefault: true,
        city: true,
        state: true,
        postalCode: true,
      }),
    ),
    nextCursor: z.string().nullable(),
  }),
  run: ({ context }, { cursor }) => listAddresses(context.db, { limit: 100, cursor }),
});

export const chooseAddress = tool({
  name: 'choose_address',
  title: "Choose the cart's address",
  description: 'Sends the cart to one of the saved addresses, in place of the default.',
  effect: 'changes',
  input: z.strictObject({ addressId: id, idempotencyKey }),
  output: draftCartSchema,
  run: ({ context, cartId }, { addressId, idempotencyKey }) =>
    updateDraft(context, cartId, { addressId }, idempotencyKey),
});

export const checkOutCart = tool({
  name: 'check_out_cart',
  title: 'Check out the cart',
  description:
    "Starts a purchase of the cart's lines from one merchant, as start_purchase does, and takes them out of the cart.",
  effect: 'changes',
  input: z.strictObject({ merchantId, budgetPaise: positivePaise.optional(), idempotencyKey }),
  output: progressSchema,
  async run(session, { merchantId, budgetPaise, idempotencyKey }) {
    const { context, caller, cartId } = session;
    const purchase = await checkOutDraft(
      context,
      { caller, cartId, merchantId, idempotencyKey },
      (key, body) => startGuarded(session, key, { ...body, budgetPaise }),
    );
    return settledProgress(session, purchase);
  },
});
