import { findWord, listWords, removeWord, setWord } from '../../db/shopping/words';
import { pageOf, pageQuery } from '../../domain/basics/fields';
import { listedWordSchema, wordChangeSchema } from '../../domain/shopping/words';
import { route } from '../basics/route';

export const wordRoutes = [
  route({
    method: 'get',
    path: '/v1/words',
    summary: 'List what people call things, and what the planner looks for',
    permission: 'readAsPerson',
    query: pageQuery,
    reply: pageOf(listedWordSchema),
    handle: ({ db }, { query }) => listWords(db, query),
  }),
  route({
    method: 'put',
    path: '/v1/words/:id',
    summary: 'Say what a phrase means. The id is the phrase',
    permission: 'manage',
    body: wordChangeSchema,
    reply: listedWordSchema,
    current: async ({ db }, { id }) => (await findWord(db, id)) ?? {},
    handle: ({ db }, { caller, id, body }) => setWord(db, caller.id, id, body.means),
  }),
  route({
    method: 'delete',
    path: '/v1/words/:id',
    summary: "Remove the organization's own entry for a phrase",
    permission: 'manage',
    reply: listedWordSchema,
    handle: ({ db }, { caller, id }) => removeWord(db, caller.id, id),
  }),
];
