// Enrolling and signing in, by the WebAuthn library. It is slow to load, so it is loaded on first use.
import { base64urlnopad, utf8 } from '@scure/base';
import { keepChallenge, spendChallenge } from '../../../db/authority/passkeys/challenges';
import { enrolPasskey } from '../../../db/authority/passkeys/register';
import { findPerson } from '../../../db/people/people';
import { startSession } from '../../../db/people/sign-in/sessions';
import type { NewPasskey } from '../../../domain/authority/passkeys/enrolment';
import { type Assertion, codeOf } from '../../../domain/authority/passkeys/statement';
import { invalidField, unauthenticated } from '../../../domain/basics/refusal';
import type { Caller } from '../../../domain/people/access';
import type { ApiContext } from '../../basics/context';

const ES256 = -7;
const CREDENTIAL = { type: 'public-key', clientExtensionResults: {} } as const;

export async function enrolmentOptions({ db, trust }: ApiContext, person: Caller): Promise<object> {
  const { generateRegistrationOptions } = await import('@simplewebauthn/server');
  const options = await generateRegistrationOptions({
    rpName: 'Countersign',
    rpID: new URL(trust.origin).hostname,
    userName: person.name,
    userID: new Uint8Array(utf8.decode(person.id)),
    supportedAlgorithmIDs: [ES256],
    authenticatorSelection: { residentKey: 'required', userVerification: 'required' },
    excludeCredentials: trust.linksOf(person.id).map(({ passkey: { id } }) => ({ id })),
  });
  await keepChallenge(db, options.challenge, person.id);
  return options;
}

/** The code is worked out from what the authenticator sent, before any row could be swapped. */
export async function enrol(
  { db, trust }: ApiContext,
  person: Caller,
  { id, label, ...response }: NewPasskey,
): Promise<{ id: string; code: string }> {
  const { verifyRegistrationResponse } = await import('@simplewebauthn/server');
  const { convertCOSEtoPKCS } = await import('@simplewebauthn/server/helpers');
  const { origin } = trust;
  const result = await verifyRegistrationResponse({
    response: { ...CREDENTIAL, id, rawId: id, response },
    expectedChallenge: (challenge) => spendChallenge(db, challenge, person.id),
    expectedOrigin: origin,
    expectedRPID: new URL(origin).hostname,
    supportedAlgorithmIDs: [ES256],
  }).catch(() => undefined);
  if (!result?.verified)
    throw invalidField('attestationObject', `is not a new passkey for ${origin}. Try again`);
  const { credential } = result.registrationInfo;
  const publicKey = base64urlnopad.encode(convertCOSEtoPKCS(credential.publicKey));
  const passkey = { id: credential.id, personId: person.id, origin, publicKey };
  return { id: await enrolPasskey(db, trust, person, passkey, label), code: codeOf(passkey) };
}

export async function signInOptions({ db, trust }: ApiContext): Promise<{ origin: string; options: object }> {
  const { generateAuthenticationOptions } = await import('@simplewebauthn/server');
  const { origin } = trust;
  const options = await generateAuthenticationOptions({
    rpID: new URL(origin).hostname,
    userVerification: 'required',
  });
  await keepChallenge(db, options.challenge, null);
  return { origin, options };
}

/** Resolves to the session's secret. Only a trusted passkey signs in, so a stolen session cannot plant a way back. */
export async function signInWithPasskey(
  { db, trust }: ApiContext,
  { id, ...response }: Assertion,
): Promise<string> {
  const { verifyAuthenticationResponse } = await import('@simplewebauthn/server');
  const passkey = trust.chainOf(id)[0]?.passkey;
  const refusal = unauthenticated(
    'passkey_invalid',
    'That passkey is not trusted here. An owner must vouch for it first.',
  );
  if (!passkey || !(await findPerson(db, passkey.personId))?.enabled) throw refusal;
  const result = await verifyAuthenticationResponse({
    response: { ...CREDENTIAL, id, rawId: id, response },
    expectedChallenge: (challenge) => spendChallenge(db, challenge, null),
    expectedOrigin: trust.origin,
    expectedRPID: new URL(trust.origin).hostname,
    credential: { id, publicKey: await asCose(passkey.publicKey), counter: 0 },
  }).catch(() => undefined);
  if (!result?.verified) throw refusal;
  return db.transaction().execute((transaction) => startSession(transaction, passkey.personId, 'passkey'));
}

async function asCose(publicKey: string): Promise<Uint8Array<ArrayBuffer>> {
  const { cose, isoCBOR } = await import('@simplewebauthn/server/helpers');
  const { COSEKEYS: key, COSEKTY, COSECRV } = cose;
  const point = base64urlnopad.decode(publicKey);
  return isoCBOR.encode(
    new Map<number, number | Uint8Array>([
      [key.kty, COSEKTY.EC2],
      [key.alg, ES256],
      [key.crv, COSECRV.P256],
      [key.x, point.slice(1, 33)],
      [key.y, point.slice(33)],
    ]),
  );
}
