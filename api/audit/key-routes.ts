import { z } from 'zod';
import { recordedKeys, rotateKey } from '../../db/audit/signing-keys';
import { type SigningKey, signingKeySchema } from '../../domain/audit/signing-key';
import { type Page, pageOf } from '../../domain/basics/fields';
import { publicKeySchema } from '../../domain/basics/jws';
import type { ApiContext } from '../basics/context';
import { route } from '../basics/route';

async function listKeys({ db, keyring }: ApiContext): Promise<Page<SigningKey>> {
  const items = (await recordedKeys(db)).map(({ kid, createdAt }): SigningKey => ({
    kid,
    status: kid === keyring.kid ? 'active' : 'retired',
    createdAt: createdAt.toISOString(),
  }));
  return { items, nextCursor: null };
}

export const keyRoutes = [
  route({
    method: 'get',
    path: '/.well-known/jwks.json',
    summary: 'The public signing keys',
    permission: 'anyone',
    reply: z.object({ keys: z.array(publicKeySchema) }),
    handle: ({ keyring }) => ({
      keys: keyring.publicKeys.map((key) => ({ ...key, alg: 'EdDSA', use: 'sig' })),
    }),
  }),
  route({
    method: 'get',
    path: '/v1/keys',
    summary: 'List the signing keys, oldest first',
    permission: 'readAll',
    reply: pageOf(signingKeySchema),
    handle: listKeys,
  }),
  route({
    method: 'post',
    path: '/v1/keys/rotate',
    summary: 'Sign with a new key from now on; the old ones stay published',
    permission: 'manage',
    reply: pageOf(signingKeySchema),
    async handle(context, { caller }) {
      await rotateKey(context.db, caller.id, context.keyring);
      return listKeys(context);
    },
  }),
];
