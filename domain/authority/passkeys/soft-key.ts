// An authenticator made of software, with real signatures: what an intruder would bring to the safety lab.
import { p256 } from '@noble/curves/nist';
import { sha256 } from '@noble/hashes/sha2';
import { concatBytes, randomBytes } from '@noble/hashes/utils';
import { base64urlnopad, utf8 } from '@scure/base';
import { type Assertion, challengeOf, type Passkey, type Signature, type Statement } from './statement';

export class SoftKey {
  readonly passkey: Passkey;
  private readonly secret = p256.utils.randomSecretKey();

  constructor(personId: string, origin: string) {
    const publicKey = base64urlnopad.encode(p256.getPublicKey(this.secret, false));
    this.passkey = { id: base64urlnopad.encode(randomBytes(16)), personId, origin, publicKey };
  }

  sign(statement: Statement): Signature {
    return { statement, assertion: this.assert(challengeOf(statement)) };
  }

  /** The flags say that the user was present and verified. */
  assert(challenge: string, { origin = this.passkey.origin, flags = 0b101 } = {}): Assertion {
    const clientData = utf8.decode(JSON.stringify({ type: 'webauthn.get', challenge, origin }));
    const data = concatBytes(sha256(utf8.decode(new URL(origin).hostname)), Uint8Array.of(flags, 0, 0, 0, 0));
    const signature = p256.sign(sha256(concatBytes(data, sha256(clientData))), this.secret).toBytes('der');
    return {
      id: this.passkey.id,
      authenticatorData: base64urlnopad.encode(data),
      clientDataJSON: base64urlnopad.encode(clientData),
      signature: base64urlnopad.encode(signature),
    };
  }
}
