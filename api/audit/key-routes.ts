import { z } from 'zod';
import { sequenceLog } from '../../db/audit/log/sequence';
import { recordedKeys, revokeKey, rotateKey } from '../../db/audit/signing-keys';
import { type SigningKey, signingKeySchema } from '../../domain/audit/signing-key';
import { ecKeySchema } from '../../domain/basics/es256';
import { type Page, pageOf, text } from '../../domain/basics/fields';
import { publicKeySchema } from '../../domain/basics/jws';
import type { ApiContext } from '../basics/context';
import { route } from '../basics/route';

async function listKeys({ db, keyring }: ApiContext): Promise<Page<SigningKey>> {
  const items = (await recordedKeys(db)).map(({ kid, createdAt }): SigningKey => ({
    kid,
    status: kid === keyring.kid ? 'active' : 'retired',
    createdAt: createdAt.toISOString(),
    revokedFrom: keyring.publicKeys.find((key) => key.kid === kid)?.revokedFrom,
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
  route({
    method: 'post',
    path: '/v1/keys/revoke',
    summary: 'Stop trusting a retired key for anything that the log did not hold by a checkpoint',
    permission: 'manage',
    body: z.strictObject({
      kid: text(64),
      from: z
        .int()
        .min(0)
        .describe('The size of the last checkpoint from before the leak; 0 for all it ever signed.'),
    }),
    reply: pageOf(signingKeySchema),
    async handle(context, { caller, body }) {
      // The log can grow only from a checkpoint by a good key, so the new key signs one first.
      await sequenceLog(context.db, context.keyring);
      await revokeKey(context.db, caller.id, context.keyring, body);
      return listKeys(context);
    },
  }),
  route({
    method: 'get',
    path: '/.well-known/ap2-jwks.json',
    summary: 'The public key that signs AP2 mandates',
    permission: 'anyone',
    reply: z.object({ keys: z.array(ecKeySchema) }),
    handle: ({ keyring }) => ({ keys: [keyring.ap2Key.jwk] }),
  }),
];
