import { recordedKeys, rotateKey } from '../../db/signing-keys';
import { type Page, pageOf } from '../../domain/fields';
import { type SigningKey, signingKeySchema } from '../../domain/signing-key';
import type { ApiContext } from '../context';
import { route } from '../http/route';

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
