// The server signs with node:crypto. Verifying with tweetnacl works in a browser, and is a second implementation.
import { base64urlnopad } from '@scure/base';
import nacl from 'tweetnacl';
import { isGoodAt, type PublicKey, type TrustedKeys } from '../../basics/jws';

const GROUP_ORDER = 2n ** 252n + 27742317777372353535851937790883648493n;

export function verifyEd25519(message: Uint8Array, signature: Uint8Array, publicKey: Uint8Array): boolean {
  if (signature.length !== nacl.sign.signatureLength || publicKey.length !== nacl.sign.publicKeyLength)
    return false;
  // tweetnacl also accepts S plus the group order, which would let anyone respell a signature (RFC 8032, 5.1.7).
  const s = signature.subarray(32).reduceRight((sum, byte) => sum * 256n + BigInt(byte), 0n);
  return s < GROUP_ORDER && nacl.sign.detached.verify(message, signature, publicKey);
}

export function trustKeys(publicKeys: PublicKey[]): TrustedKeys {
  return {
    publicKeys,
    verify: (kid, message, signature, position) =>
      publicKeys.every((key) => key.kid !== kid || isGoodAt(key, position)) &&
      publicKeys.some(
        (key) => key.kid === kid && verifyEd25519(message, signature, base64urlnopad.decode(key.x)),
      ),
  };
}
