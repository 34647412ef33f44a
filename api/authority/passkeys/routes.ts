import { z } from 'zod';
import { listPasskeys, revokePasskey, vouchForPasskey } from '../../../db/authority/passkeys/register';
import {
  accountSigningSchema,
  newPasskeySchema,
  type PasskeyList,
  passkeyListSchema,
  vouchSchema,
} from '../../../domain/authority/passkeys/enrolment';
import { proofSchema } from '../../../domain/authority/passkeys/statement';
import type { Caller } from '../../../domain/people/access';
import type { ApiContext } from '../../basics/context';
import { route } from '../../basics/route';
import { readMerchant } from '../../merchants/register';
import { readAccountSigning, signAccount } from './accounts';
import { enrol, enrolmentOptions } from './ceremonies';

async function list({ db, trust }: ApiContext, reader: Caller): Promise<PasskeyList> {
  return { items: await listPasskeys(db, trust, reader), linePaise: trust.linePaise, origin: trust.origin };
}

export const passkeyRoutes = [
  route({
    method: 'get',
    path: '/v1/passkeys',
    summary: "List your passkeys, or everyone's for an owner, with the line above which they are needed",
    permission: 'readAsPerson',
    reply: passkeyListSchema,
    handle: (context, { caller }) => list(context, caller),
  }),
  route({
    method: 'post',
    path: '/v1/passkeys/options',
    summary: 'Get the options for making a passkey in a browser',
    permission: 'readAsPerson',
    reply: z.object({ options: z.unknown() }),
    handle: async (context, { caller }) => ({ options: await enrolmentOptions(context, caller) }),
  }),
  route({
    method: 'post',
    path: '/v1/passkeys',
    summary: 'Enrol a passkey; it does nothing until it is pinned or vouched for by its code',
    permission: 'readAsPerson',
    body: newPasskeySchema,
    status: 201,
    reply: z.object({ id: z.string(), code: z.string() }),
    handle: (context, { caller, body }) => enrol(context, caller, body),
  }),
  route({
    method: 'post',
    path: '/v1/passkeys/:id/vouch',
    summary: "Vouch for a passkey, with a signature by an owner's",
    permission: 'manage',
    body: vouchSchema,
    reply: passkeyListSchema,
    async handle(context, { caller, id, body }) {
      await vouchForPasskey(context.db, context.trust, caller, id, body);
      return list(context, caller);
    },
  }),
  route({
    method: 'delete',
    path: '/v1/passkeys/:id',
    summary: 'Revoke a passkey for good, and sign its holder out everywhere',
    permission: 'readAsPerson',
    reply: passkeyListSchema,
    async handle(context, { caller, id }) {
      await revokePasskey(context.db, context.trust, caller, id);
      return list(context, caller);
    },
  }),
  route({
    method: 'get',
    path: '/v1/merchants/:id/signature',
    summary: "Say whether a merchant's payment details need, and have, a passkey's signature",
    permission: 'pay',
    reply: accountSigningSchema,
    handle: async (context, { id }) => readAccountSigning(context, (await readMerchant(context, id)).id),
  }),
  route({
    method: 'post',
    path: '/v1/merchants/:id/signature',
    summary: "Sign a merchant's payment details with a passkey",
    permission: 'pay',
    body: z.strictObject({ passkey: proofSchema.optional() }),
    reply: accountSigningSchema,
    async handle(context, { caller, id, body }) {
      await readMerchant(context, id);
      const signing = { merchantId: id, proof: body.passkey, page: `/merchants/${id}` };
      await context.db
        .transaction()
        .execute((transaction) => signAccount(context, transaction, caller, signing));
      return readAccountSigning(context, id);
    },
  }),
];
