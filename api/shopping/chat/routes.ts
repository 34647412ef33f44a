import { z } from 'zod';
import {
  createChat,
  deleteChat,
  listChats,
  purchasesOfChat,
  readChat,
  readMessages,
} from '../../../db/shopping/chats';
import { id, pageOf, pageQuery, text } from '../../../domain/basics/fields';
import { purchaseSchema } from '../../../domain/purchases/purchase';
import { requisitionSchema } from '../../../domain/requisitions/requisition';
import { type ChatEvent, chatSchema, chatViewSchema } from '../../../domain/shopping/chat';
import { chatCartSchema, draftLinesSchema } from '../../../domain/shopping/draft-cart';
import { toRefusal } from '../../basics/problems';
import { route } from '../../basics/route';
import { viewPurchase } from '../../purchases/purchasing';
import { updateDraft, viewDraft } from '../draft-carts';
import { pressPay, sendMessage, usableAgent } from './chat';
import { asChatCart, checkOutChat, requisitionChat } from './checkout';

const JSON_LINES = 'application/x-ndjson';

export const chatRoutes = [
  route({
    method: 'post',
    path: '/v1/chats',
    summary: 'Begin a chat with an agent',
    permission: 'shopInPerson',
    body: z.strictObject({ agentId: id }),
    status: 201,
    reply: chatSchema,
    handle: async (context, { caller, body }) =>
      createChat(context.db, caller.id, (await usableAgent(context, caller, body.agentId)).id),
  }),
  route({
    method: 'get',
    path: '/v1/chats',
    summary: 'List your chats, newest first',
    permission: 'shopInPerson',
    query: pageQuery,
    reply: pageOf(chatSchema),
    handle: ({ db }, { caller, query }) => listChats(db, caller.id, query),
  }),
  route({
    method: 'get',
    path: '/v1/chats/:id',
    summary: 'Read a chat and its messages',
    permission: 'shopInPerson',
    reply: chatViewSchema,
    handle: async ({ db }, { caller, id }) => ({
      ...(await readChat(db, caller.id, id)),
      messages: await readMessages(db, id),
    }),
  }),
  route({
    method: 'delete',
    path: '/v1/chats/:id',
    summary: 'Delete a chat and its cart, and keep its purchases',
    permission: 'shopInPerson',
    reply: chatSchema,
    async handle({ db }, { caller, id }) {
      const chat = await readChat(db, caller.id, id);
      await deleteChat(db, id);
      return chat;
    },
  }),
  route({
    method: 'post',
    path: '/v1/chats/:id/messages',
    summary: `Send a message and get the reply; with "Accept: ${JSON_LINES}", as it is written`,
    permission: 'shopInPerson',
    body: z.strictObject({ text: text(2_000) }),
    async handle(context, { caller, id, body, request, response }) {
      const chat = await readChat(context.db, caller.id, id);
      if (request.accepts('json', JSON_LINES) !== JSON_LINES)
        return void response.json(await sendMessage(context, caller, chat, body.text, () => undefined));

      const write = (event: ChatEvent): void => {
        if (!response.headersSent) response.type(JSON_LINES).set('x-accel-buffering', 'no');
        response.write(`${JSON.stringify(event)}\n`);
      };
      try {
        write({ message: await sendMessage(context, caller, chat, body.text, write) });
      } catch (error) {
        if (!response.headersSent) throw error;
        write({ problem: toRefusal(error, context.log).toProblem() });
      }
      response.end();
    },
  }),
  route({
    method: 'get',
    path: '/v1/chats/:id/cart',
    summary: "Read a chat's cart at today's prices",
    permission: 'shopInPerson',
    reply: chatCartSchema,
    async handle(context, { caller, id }) {
      const chat = await readChat(context.db, caller.id, id);
      return asChatCart(context, caller, chat, await viewDraft(context, chat.id));
    },
  }),
  route({
    method: 'patch',
    path: '/v1/chats/:id/cart',
    summary: "Set quantities in a chat's cart, or its address",
    permission: 'shopInPerson',
    body: z.strictObject({ items: draftLinesSchema.optional(), addressId: id.optional() }),
    reply: chatCartSchema,
    async handle(context, { caller, id, body }) {
      const chat = await readChat(context.db, caller.id, id);
      return asChatCart(context, caller, chat, await updateDraft(context, chat.id, body));
    },
  }),
  route({
    method: 'post',
    path: '/v1/chats/:id/checkout',
    summary: "Start one purchase for each merchant in a chat's cart",
    permission: 'shopInPerson',
    idempotent: true,
    body: z.strictObject({
      cartHash: text(128)
        .optional()
        .describe("The cart's `hash`. If the cart has changed since, nothing is bought."),
    }),
    status: 202,
    reply: pageOf(purchaseSchema),
    async handle(context, { caller, id, idempotencyKey, body }) {
      const chat = await readChat(context.db, caller.id, id);
      return {
        items: await checkOutChat(context, caller, chat, { idempotencyKey, ...body }),
        nextCursor: null,
      };
    },
  }),
  route({
    method: 'post',
    path: '/v1/chats/:id/requisition',
    summary: "Have every merchant quote for a chat's cart, as one requisition",
    permission: 'shopInPerson',
    idempotent: true,
    status: 202,
    reply: requisitionSchema,
    handle: async (context, { caller, id, idempotencyKey }) =>
      requisitionChat(context, caller, await readChat(context.db, caller.id, id), idempotencyKey),
  }),
  route({
    method: 'get',
    path: '/v1/chats/:id/purchases',
    summary: 'List the latest purchases that a chat started',
    permission: 'shopInPerson',
    reply: pageOf(purchaseSchema),
    async handle(context, { caller, id }) {
      const chat = await readChat(context.db, caller.id, id);
      const ids = await purchasesOfChat(context.db, caller.id, `${chat.id} `);
      return {
        items: await Promise.all(ids.map((purchaseId) => viewPurchase(context, caller, purchaseId))),
        nextCursor: null,
      };
    },
  }),
  route({
    method: 'post',
    path: '/v1/purchases/:id/pay-intent',
    summary: 'Record that you pressed Pay, and get the purchase with its pay URL; never an approval',
    permission: 'shopInPerson',
    reply: purchaseSchema,
    handle: (context, { caller, id }) => pressPay(context, caller, id),
  }),
];
