import { startAuthentication } from '@simplewebauthn/browser';
import {
  type Assertion,
  challengeOf,
  shownCart,
  type Statement,
  toSignSchema,
} from '../../../domain/authority/passkeys/statement';
import { canonicalJson } from '../../../domain/basics/canonical';
import { conflict, Refusal } from '../../../domain/basics/refusal';
import { api } from './client';

type Options = Parameters<typeof startAuthentication>[0]['optionsJSON'];

/** Runs a WebAuthn prompt, and words its failures. */
export async function prompt<T>(origin: string, ask: () => Promise<T>): Promise<T> {
  if (location.origin !== origin)
    throw conflict('wrong_origin', `Passkeys work only at ${origin}. Open ${origin}${location.pathname}`);
  return ask().catch((error: Error) => {
    const isDuplicate = error.name === 'InvalidStateError';
    const detail = isDuplicate
      ? 'This device already has your passkey.'
      : 'The passkey was not used. Try again.';
    throw conflict('passkey_declined', detail);
  });
}

async function assert(origin: string, optionsJSON: Options): Promise<Assertion> {
  const { id, response } = await prompt(origin, () => startAuthentication({ optionsJSON }));
  const { authenticatorData, clientDataJSON, signature } = response;
  return { id, authenticatorData, clientDataJSON, signature };
}

export async function signInWithPasskey(): Promise<void> {
  const { origin, options } = await api.post<{ origin: string; options: Options }>(
    '/v1/session/passkey/options',
  );
  await api.post('/v1/session/passkey', await assert(origin, options));
}

/** A write that may need a passkey. A device does not show what it signs, so the statement must match the screen. */
export async function postSigned<T>(
  path: string,
  body: object,
  isShown: (statement: Statement) => boolean,
): Promise<T> {
  try {
    return await api.post<T>(path, body);
  } catch (error) {
    const toSign = toSignSchema.safeParse(error instanceof Refusal && error.toSign).data;
    if (!toSign?.passkeyIds.length) throw error;
    const { statement, origin, passkeyIds } = toSign;
    if (!isShown(statement))
      throw conflict(
        'not_as_shown',
        'What you were asked to sign is not what is on screen, so nothing was signed.',
      );
    const assertion = await assert(origin, {
      challenge: challengeOf(statement),
      allowCredentials: passkeyIds.map((id) => ({ id, type: 'public-key' })),
      userVerification: 'required',
    });
    return api.post<T>(path, { ...body, passkey: { ...assertion, at: statement.at } });
  }
}

export function approves(
  subjectId: string,
  hash: string,
  carts: Parameters<typeof shownCart>[0][],
): (statement: Statement) => boolean {
  return (said) =>
    said.type === 'approval' &&
    canonicalJson([said.subjectId, said.hash, said.carts]) ===
      canonicalJson([subjectId, hash, carts.map(shownCart)]);
}
